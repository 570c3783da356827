import { fold, quote } from "../base/words";
import type { Reference } from "../constraints/keys";
import type { Kind } from "../constraints/kind";
import { REFUSED_TYPES, refusalOf, KINDS, findKind, refineKind } from "../constraints/registry";
import { isKeys, DEFAULT_TYPE, type Keys, type Path } from "../formats/document";
import type { Checker } from "./checker";
import { definitionsOf, typesOf, type CommonKeys } from "./definitions/constraint";
import { shapeOf, type Shape } from "./definitions/shape";
import { describeValue } from "./describe";
import { peekKey } from "./overrides";
import type { Reporter } from "./reporter";
import { TypeNames } from "./types";

/** A constraint whose keys have been checked. */
export interface Checked {
  /** Its place in the registry. */
  readonly kind: number;
  readonly keys: Keys & CommonKeys;
  /** False if a key was bad, and has been left out. */
  readonly sound: boolean;
}

interface Tools {
  readonly report: Reporter;
  readonly checker: Checker;
}

/** Whether a reference names a body. Undefined if it names nothing. */
export type IsBody = (reference: Reference) => boolean | undefined;

/** The kinds that a type may mean: places in the registry, or -1. */
interface Meaning extends Record<Kind["between"], number> {
  readonly type: string;
  explainKey(key: string): string | undefined;
}

const TYPES = new TypeNames(
  "constraint",
  new Set(KINDS.flatMap(typesOf)),
  KINDS.flatMap(({ name, aliases = [] }) => aliases.map((alias) => [alias, name] as const)),
);

const MEANINGS = new Map([...TYPES.names, ...REFUSED_TYPES].map((type) => [type, meaningOf(type)]));

function meaningOf(type: string): Meaning {
  const [particles, bodies] = [findKind(type, "particles"), findKind(type, "bodies")];
  return {
    type,
    particles,
    bodies,
    explainKey(key) {
      const onBodies = bodies >= 0 && keysOf(KINDS[bodies]).spellings.has(fold(key));
      return onBodies
        ? `${quote(key)} needs a body at one end of the ${type}; between particles leave it out`
        : undefined;
    },
  };
}

export function keysOf(kind: Kind): Shape {
  return shapeOf(definitionsOf(kind).whole);
}

/** `isBody` is null in a scene without bodies. Null if not even the constraint's kind is clear. */
export function checkConstraint(
  tools: Tools,
  written: unknown,
  path: (string | number)[],
  isBody: IsBody | null,
): Checked | null {
  if (!isKeys(written)) {
    tools.report.error(
      path,
      `a constraint cannot be ${describeValue(written)}; write an object, such as { "a": "P0", "b": "P1" }`,
    );
    return null;
  }
  const meaning = resolveType(tools, written, path);
  if (!meaning) return null;
  const between = isBody ? sortOfEnds(meaning, written, isBody) : "particles";
  return checkKeys(tools, meaning, between, written, path, "whole");
}

/** The keys that a builder gives to each of its links. */
export function checkLink(tools: Tools, written: Keys, path: (string | number)[]): Checked | null {
  const meaning = resolveType(tools, written, path);
  return meaning ? checkKeys(tools, meaning, "particles", written, path, "link") : null;
}

function resolveType({ report }: Tools, written: Keys, path: Path): Meaning | undefined {
  let type = written.type;
  if (type === undefined) {
    const { keys } = keysOf(KINDS[0]);
    for (const key in written) if (!keys.has(key)) type ??= peekKey(written, "type");
  }
  const exact = MEANINGS.get((type ?? DEFAULT_TYPE) as string);
  if (exact) return exact;
  if (typeof type === "string" && REFUSED_TYPES.includes(fold(type))) return MEANINGS.get(fold(type));
  const name = TYPES.resolve(type, path, report);
  return name === undefined ? undefined : MEANINGS.get(name);
}

/** An end that names nothing counts as a body, whose kinds have more keys: one error is then enough. */
function sortOfEnds(meaning: Meaning, written: Keys, isBody: IsBody): Kind["between"] {
  let between: Kind["between"] = "particles";
  for (const [key, shape] of keysOf(KINDS[Math.max(meaning.particles, meaning.bodies, 0)]).keys) {
    if (!holdsReferences(shape)) continue;
    forEachReference(shape, peekKey(written, key), [key], (reference) => {
      if (isBody(reference) ?? meaning.bodies >= 0) between = "bodies";
    });
  }
  return between;
}

function checkKeys(
  { report, checker }: Tools,
  meaning: Meaning,
  between: Kind["between"],
  written: Keys,
  path: (string | number)[],
  part: "whole" | "link",
): Checked | null {
  const kind = meaning[between];
  const definition = kind >= 0 ? definitionsOf(KINDS[kind])[part] : null;
  if (!definition) {
    const message =
      refusalOf(meaning.type, between) ??
      `a "${meaning.type}" constraint does not join two ends, so it cannot be a link`;
    report.error([...path, "type"], message);
    return null;
  }
  const errors = report.errorCount;
  checker.explainKey = between === "particles" && part === "whole" ? meaning.explainKey : null;
  const keys = checker.keys(definition, written, path) as Checked["keys"];
  checker.explainKey = null;
  return { kind: refineKind(kind, keys), keys, sound: report.errorCount === errors };
}

export function holdsReferences(shape: Shape): boolean {
  return shape.role === "reference" || shape.elements.some(holdsReferences);
}

export function forEachReference(
  shape: Shape,
  value: unknown,
  path: Path,
  visit: (reference: Reference, path: Path) => void,
): void {
  if (shape.role === "reference") {
    if (typeof value === "string" || typeof value === "number") visit(value, path);
  } else if (Array.isArray(value) && holdsReferences(shape)) {
    value.forEach((element, place) => forEachReference(shape.elements[0], element, [...path, place], visit));
  } else if (isKeys(value)) {
    for (const [key, inner] of shape.keys) forEachReference(inner, value[key], [...path, key], visit);
  }
}
