import type { DebugProtocol } from "@vscode/debugprotocol";
import { wordsOf, expressionFor } from "../expressions/names";
import { formatValue, isAbsent, propertiesOf, whyUntold } from "../expressions/properties";
import { isItem, type Value } from "../expressions/value";
import { formatNumber, shownParts } from "../math/format";
import { nameOfAny, type AnyItem } from "../model/contact-ids";
import { findItem } from "../model/model";
import type { Revision } from "../session/revision";
import { shownIds } from "../solver/contacts/shown";
import { Role, isInPass } from "../solver/cursor";
import type { RunState } from "../solver/run-source";
import { solvesVelocities } from "../solver/velocity-error";
import { localValues } from "./locals";
import type { Client, Paused } from "./target";

/** The numbers by which a client asks for the parts of a value. None is ever used for a second value. */
export class References<Container> {
  private readonly containers = new Map<number, { container: Container; lasting: boolean }>();
  private readonly numbers = new Map<string, number>();
  private issued = 0;

  /** A `lasting` one outlives its stop, as a result does that stays in the console. */
  to(container: Container, lasting = false): number {
    const key = JSON.stringify(container, (_, value) => (typeof value === "number" ? String(value) : value));
    const number = this.numbers.get(key) ?? ++this.issued;
    this.numbers.set(key, number);
    if (lasting || !this.containers.has(number)) this.containers.set(number, { container, lasting });
    return number;
  }

  get(number: number): Container | undefined {
    return this.containers.get(number)?.container;
  }

  expire(): void {
    for (const [key, number] of this.numbers) {
      if (this.containers.get(number)?.lasting) continue;
      this.containers.delete(number);
      this.numbers.delete(key);
    }
  }
}

/** The title of the first scope, by what the next work changes, unless that has a name of its own. */
const WORK_NAMES = {
  pose: "Projection",
  pending: "Projection",
  velocity: "Impulse",
  forces: "Force",
  multipliers: "Multiplier",
};

function workTitle(state: RunState): string {
  const work = state.tryNext();
  const name = work ? work.sweep : isInPass(state.at) && state.describeNext()?.name;
  if (name) return name[0].toUpperCase() + name.slice(1);
  return work ? WORK_NAMES[work.changes] : "Phase";
}

type ListName = "particles" | "bodies" | "constraints" | "contacts";

/** What a `variablesReference` stands for. It is read anew each time, so it follows edits. */
type Container =
  | { readonly type: "locals" | "solver" }
  | { readonly type: "list"; readonly name: ListName; readonly range?: readonly [first: number, end: number] }
  | { readonly type: "item"; readonly key: string }
  | { readonly type: "vector"; readonly parts: readonly number[]; readonly expression: string };

/** A longer list is not worth fetching at every stop, and a client that does not page gets it in ranges. */
const LONG_LIST = 1000;
const READ_ONLY: DebugProtocol.VariablePresentationHint = { attributes: ["readOnly"] };

export class Variables {
  private readonly references = new References<Container>();

  expire(): void {
    this.references.expire();
  }

  /** Null if the reference is to something else, or its item has been deleted. */
  itemOf({ keys }: Revision, reference: number): AnyItem | null {
    const container = this.references.get(reference);
    return container?.type === "item" ? keys.anyItemOf(container.key) : null;
  }

  scopes(state: RunState): DebugProtocol.Scope[] {
    const work = workTitle(state);
    const scope = (name: string, container: Container, expensive = false): DebugProtocol.Scope => ({
      name,
      variablesReference: this.references.to(container, true),
      expensive,
    });
    const lists = (["Particles", "Bodies", "Constraints", "Contacts"] as const).flatMap((title) => {
      const name = title.toLowerCase() as ListName;
      const { count } = listOf(state, name);
      return count > 0
        ? [{ ...scope(title, { type: "list", name }, count > LONG_LIST), indexedVariables: count }]
        : [];
    });
    return [
      ...(state.at.role === Role.done || state.hidesWork
        ? []
        : [{ ...scope(work, { type: "locals" }), presentationHint: "locals" }]),
      ...lists,
      scope("Solver", { type: "solver" }),
    ];
  }

  list(
    paused: Paused,
    { variablesReference, filter, start: asked = 0, count }: DebugProtocol.VariablesArguments,
    { supportsVariablePaging }: Client,
  ): DebugProtocol.Variable[] {
    const container = this.references.get(variablesReference);
    const start = Math.max(0, Math.floor(asked) || 0);
    if (!container || filter === (container.type === "list" ? "named" : "indexed")) return [];
    if (container.type !== "list")
      return this.named(paused, container).slice(start, count ? start + count : undefined);

    const { itemAt, count: total } = listOf(paused.state, container.name);
    const [from, to] = container.range ?? [0, total];
    const [first, end] = [from + start, Math.min(to, total, count ? from + start + count : Infinity)];
    const idAt = (place: number): string => nameOfAny(paused.state.model, itemAt(place));
    let stride = 1;
    if (!supportsVariablePaging && !count) while (end - first > stride * LONG_LIST) stride *= LONG_LIST;
    return Array.from({ length: Math.ceil((end - first) / stride) }, (_, row) => {
      const place = first + row * stride;
      if (stride === 1) return this.variable(paused, idAt(place), itemAt(place), expressionFor(idAt(place)));
      const last = Math.min(place + stride, end) - 1;
      return {
        name: `[${place}..${last}]`,
        value: `${idAt(place)} to ${idAt(last)}`,
        variablesReference: this.references.to({ ...container, range: [place, last + 1] }),
      };
    });
  }

  /** 0 for a value with no parts. */
  referenceOf({ revision, state }: Paused, value: Value, expression: string, lasting = false): number {
    if (typeof value !== "object" || (isItem(value) && isAbsent(state, value))) return 0;
    return this.references.to(
      isItem(value)
        ? { type: "item", key: revision.keys.keyOf(value) }
        : { type: "vector", parts: shownParts(value, state.model.dimension), expression },
      lasting,
    );
  }

  private named(paused: Paused, container: Container): DebugProtocol.Variable[] {
    const { revision, state } = paused;
    switch (container.type) {
      case "locals":
        return [...localValues(state)].map(([name, value]) =>
          this.variable(paused, name, value, findItem(state.model, name) ? undefined : name),
        );
      case "vector":
        return container.parts.map((part, axis) =>
          this.variable(paused, "xyz"[axis], part, `${container.expression}.${"xyz"[axis]}`),
        );
      case "item":
        return this.properties(paused, revision.keys.anyItemOf(container.key));
      default: {
        const { method, order, omega } = state.model.solver;
        const counters = [...wordsOf(state.model)]
          .filter(([, { ofMotion }]) => state.system.moving || !ofMotion)
          .filter(([, { ofVelocityPasses }]) => !ofVelocityPasses || solvesVelocities(state))
          .map(([name, { evaluate }]) =>
            this.variable(paused, name, evaluate({ state, constraint: -1 }), name),
          );
        const { engine } = state.model;
        const settings = engine
          ? { engine: engine.title }
          : { method, order: typeof order === "string" ? order : "a list", omega: formatNumber(omega) };
        return [
          ...counters,
          ...Object.entries(settings).map(([name, value]) => this.variable(paused, name, value)),
        ];
      }
    }
  }

  private properties(paused: Paused, item: AnyItem | null): DebugProtocol.Variable[] {
    if (!item) return [];
    const { state } = paused;
    const { model, system } = state;
    const hidden = ["position", "velocity"];
    if (model.dimension === 2) hidden.push("z", "vz");
    if (!model.world) hidden.push("vx", "vy", "vz", "speed");
    if (item.index < system.particleCount) hidden.push("angle", "angularVelocity");
    const owner = expressionFor(nameOfAny(model, item));
    return [...propertiesOf(item.sort, model)].flatMap(([name, { read }]) => {
      const value = whyUntold(state, item, name) ?? read(state, item.index);
      const lacking = ["length", "motorForce"].includes(name) && Number.isNaN(value);
      return hidden.includes(name) || lacking ? [] : [this.variable(paused, name, value, `${owner}.${name}`)];
    });
  }

  private variable(
    paused: Paused,
    name: string,
    value: Value,
    evaluateName?: string,
  ): DebugProtocol.Variable {
    return {
      name,
      value: formatValue(value, paused.state),
      evaluateName,
      variablesReference: this.referenceOf(paused, value, evaluateName ?? name),
      presentationHint: READ_ONLY,
    };
  }
}

function listOf(state: RunState, type: ListName): { count: number; itemAt: (place: number) => AnyItem } {
  const { count, particleCount, nodeCount } = state.system;
  if (type === "constraints") return { count, itemAt: (index) => ({ sort: "constraint", index }) };
  if (type === "particles") return { count: particleCount, itemAt: (index) => ({ sort: "node", index }) };
  if (type === "bodies")
    return {
      count: nodeCount - particleCount,
      itemAt: (place) => ({ sort: "node", index: particleCount + place }),
    };
  const ids = shownIds(state);
  return { count: ids.length, itemAt: (place) => ({ sort: "contact", index: ids[place] }) };
}
