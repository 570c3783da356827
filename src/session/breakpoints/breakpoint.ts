import type { Entry, Scene } from "../../compile/scene";
import { KINDS } from "../../constraints/registry";
import { compileExpression } from "../../expressions/compile";
import { OWN_CONSTRAINT, whyNoContact } from "../../expressions/names";
import { asCondition } from "../../expressions/operators";
import { propertiesOf, formatValue, whyNeverTold } from "../../expressions/properties";
import { ExpressionError, type Scope } from "../../expressions/value";
import { writtenItem, type AnyItem } from "../../model/contact-ids";
import type { Item, Model } from "../../model/model";
import { traceLine } from "../game-lines";
import type { Revision } from "../revision";
import { gameTrigger, madeBy, whyNothingMade } from "./game-targets";
import { changeTrigger, constraintTrigger, contactTrigger, nodeTrigger, type Trigger } from "./triggers";

export interface BreakpointOptions {
  /** What a debugger knows it by. */
  readonly breakpointId?: number;
  readonly condition?: string;
  readonly hitCondition?: string;
  readonly logMessage?: string;
}

/** Lines and columns count from 0. */
export type SourceRequest = BreakpointOptions & {
  readonly line: number;
  readonly column?: number;
  /** In a game: which of its files the line is in, and that file's text at the time. */
  readonly of?: { readonly file: string; readonly text: string };
};
/** For what has no line of its own, such as one link of a chain. */
export type NamedRequest = BreakpointOptions & { readonly id: string };
export type DataRequest = NamedRequest & { readonly property: string };

/** A breakpoint holds the key of what it is on, so it stays there through edits. */
export interface Breakpoint<Request extends BreakpointOptions = SourceRequest | NamedRequest | DataRequest> {
  readonly id: number;
  readonly request: Request;
  /** An entry's key for a line, else an item's. Null until it has found something to be on. */
  key: string | null;
  /** What it is on in the current revision. */
  binding: Binding | null;
  /** Why it cannot stop. */
  problem: string | null;
}

export interface Binding {
  readonly entry: Entry;
  /** The first of them, for a builder. */
  readonly item: AnyItem;
  readonly count: number;
  readonly makeTrigger: () => Trigger;
  readonly condition?: (scope: Scope) => boolean;
  readonly hitCondition?: (hits: number) => boolean;
  readonly logMessage?: (scope: Scope) => string;
}

/** Finds a breakpoint's item in a revision, and compiles its expressions there. */
export function bind(breakpoint: Breakpoint, revision: Revision | null): void {
  const { request, key } = breakpoint;
  const target =
    revision?.scene.game && "line" in request
      ? lineTarget(revision.scene, request)
      : revision && key !== null
        ? targetOf(revision, key, "line" in request)
        : null;
  breakpoint.binding = null;
  breakpoint.problem = null;
  if (!revision || !target) {
    breakpoint.problem = whyUnbound(breakpoint, revision);
    return;
  }
  const { model } = revision.scene;
  const { item, count } = target;
  const makeTrigger = (): Trigger => {
    if ("property" in request) return changeTrigger(item, request.property);
    if (item.sort === "contact") return contactTrigger(item.index);
    if (model.engine) return gameTrigger(model, target.items ?? [item]);
    return item.sort === "node" ? nodeTrigger(item.index) : constraintTrigger(item.index, count);
  };
  breakpoint.binding = { ...target, makeTrigger };
  try {
    breakpoint.binding = { ...breakpoint.binding, ...compileOptions(request, model) };
    breakpoint.problem =
      "property" in request ? whyUnknown(request, item, model) : whyNeverReached(revision, target);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    breakpoint.problem = error.message;
  }
}

type Target = Pick<Binding, "entry" | "item" | "count"> & { readonly items?: readonly Item[] };

function lineTarget({ game, model, source }: Scene, { line, of }: SourceRequest): Target | null {
  if (!game || !of) return null;
  const items = madeBy(game, model, of.file, traceLine(of.text, game.sources.files[of.file] ?? "", line + 1));
  const [item] = items;
  return item ? { entry: source.entries[source.entryOf(item)], item, count: items.length, items } : null;
}

function targetOf({ keys, scene: { source, model } }: Revision, key: string, onLine: boolean): Target | null {
  if (!onLine) {
    const item = keys.anyItemOf(key);
    return item && { entry: source.entries[source.entryOf(writtenItem(model, item))], item, count: 1 };
  }
  const entry: Entry | undefined = source.entries[keys.placeOf(key)];
  if (!entry) return null;
  if (entry.sort === "particle" || entry.sort === "body") {
    return { entry, item: { sort: "node", index: entry.firstNode }, count: 1 };
  }
  return { entry, item: { sort: "constraint", index: entry.firstConstraint }, count: entry.constraintCount };
}

function whyUnbound({ key, request }: Breakpoint, revision: Revision | null): string {
  if (!revision) return "the scene has errors";
  if (revision.scene.game && "line" in request)
    return whyNothingMade(revision.scene.game, revision.scene.model);
  if ("id" in request && request.id.includes("~"))
    return `there is no contact ${request.id}: ${whyNoContact(revision.scene.model)}`;
  if (key !== null) return "what it was on has been deleted";
  return "id" in request
    ? `nothing is called ${request.id}`
    : "put it on a constraint, a particle, a body or a builder";
}

function whyUnknown({ id, property }: DataRequest, { sort }: AnyItem, model: Model): string | null {
  return propertiesOf(sort, model).has(property)
    ? whyNeverTold(model, property)
    : `${id} has no .${property}`;
}

function whyNeverReached({ scene: { model }, runs }: Revision, { item, count }: Target): string | null {
  if (model.engine) return null;
  if (runs.main.end) return "a recording has no projections to stop before; use Break on Value Change";
  if (count === 0) return "this builder makes no constraint";
  if (item.sort === "node" || model.world || runs.main.source.schedule.positional.length === 0) return null;
  const kinds = model.constraints.kind.subarray(item.index, item.index + count);
  return kinds.some((kind) => KINDS[kind].project)
    ? null
    : 'a still solve never applies a spring; add "world": {}';
}

function compileOptions(
  { condition, hitCondition, logMessage }: BreakpointOptions,
  model: Model,
): Partial<Binding> {
  const labelled = <Result>(
    label: string,
    text: string | undefined,
    compile: (text: string) => Result,
  ): Result | undefined => {
    try {
      return String(text ?? "").trim() ? compile(String(text)) : undefined;
    } catch (error) {
      throw error instanceof ExpressionError ? new ExpressionError(`${label}: ${error.message}`) : error;
    }
  };
  return {
    condition: labelled("condition", condition, (text) =>
      asCondition(compileExpression(text, model, OWN_CONSTRAINT), "it"),
    ),
    hitCondition: labelled("hit count", hitCondition, compileHitCondition),
    logMessage: labelled("log message", logMessage, (text) => compileLogMessage(text, model)),
  };
}

const HIT_CONDITION = /^\s*(===?|=|>=|<=|>|<|%)?\s*(\d+)\s*$/;

/** "5" is the fifth hit alone, ">= 5" the fifth and later, "% 5" every fifth. Hits count from the run's start. */
function compileHitCondition(text: string): (hits: number) => boolean {
  const match = HIT_CONDITION.exec(text);
  const count = Number(match?.[2]);
  if (!match || (count === 0 && match[1] !== ">" && match[1] !== ">=")) {
    throw new ExpressionError('write a hit count from 1 up, such as "5", ">= 5" or "% 5"');
  }
  switch (match[1]) {
    case ">":
      return (hits) => hits > count;
    case ">=":
      return (hits) => hits >= count;
    case "<":
      return (hits) => hits < count;
    case "<=":
      return (hits) => hits <= count;
    case "%":
      return (hits) => hits % count === 0;
    default:
      return (hits) => hits === count;
  }
}

export const IN_BRACES = /\{([^{}]*)\}/g;

/** Text with expressions in braces: "pass {pass}: {error}". */
function compileLogMessage(text: string, model: Model): (scope: Scope) => string {
  const parts = text
    .split(IN_BRACES)
    .map((part, place) => (place % 2 === 0 ? part : compileExpression(part, model, OWN_CONSTRAINT)));
  return (scope) =>
    parts
      .map((part) => (typeof part === "string" ? part : formatValue(part.evaluate(scope), scope.state)))
      .join("");
}
