import { KINDS } from "../constraints/registry";
import { ConstraintState, STATE_NAMES, orientationAt } from "../constraints/system";
import { formatExact, formatNumber, formatVector } from "../math/format";
import { degreesAboutZ } from "../math/trig";
import { norm, vectorAt, type Vec3 } from "../math/vec3";
import { nameOfAny, type AnyItem } from "../model/contact-ids";
import type { Model } from "../model/model";
import { contactDepth, contactForce } from "../solver/contacts/shown";
import { measure, newMeasurement } from "../solver/measure";
import type { RunState } from "../solver/run-source";
import { strainOf } from "../solver/strain";
import { ExpressionError, isItem, type Value, type ValueType } from "./value";

export interface Property {
  readonly type: ValueType;
  read(state: RunState, index: number): Value;
}

const AXES = ["x", "y", "z"] as const;

function number(read: (state: RunState, index: number) => number): Property {
  return { type: "number", read };
}

/** Particles do not turn. */
function angularVelocity({ system }: RunState, node: number): Vec3 {
  const body = node - system.particleCount;
  return body < 0 ? [0, 0, 0] : vectorAt(system.velocity, system.nodeCount + body);
}

const NODE_PROPERTIES: ReadonlyMap<string, Property> = new Map([
  ...AXES.map((name, axis) => [name, number(({ system }, node) => system.pose[3 * node + axis])] as const),
  ...AXES.map(
    (name, axis) => [`v${name}`, number(({ system }, node) => system.velocity[3 * node + axis])] as const,
  ),
  ["speed", number(({ system }, node) => norm(...vectorAt(system.velocity, node)))],
  ["mass", number(({ model }, node) => model.nodes.mass[node])],
  ["w", number(({ system }, node) => system.inverseMass[node])],
  ["position", { type: "vector", read: ({ system }, node) => vectorAt(system.pose, node) }],
  ["velocity", { type: "vector", read: ({ system }, node) => vectorAt(system.velocity, node) }],
  ["angularVelocity", { type: "vector", read: angularVelocity }],
]);

/** In a flat scene with bodies a turn is one number. */
const FLAT_PROPERTIES: ReadonlyMap<string, Property> = new Map([
  ...NODE_PROPERTIES,
  ["angularVelocity", number((state, node) => angularVelocity(state, node)[2])],
  [
    "angle",
    number(({ system }, node) =>
      node < system.particleCount ? 0 : degreesAboutZ(system.pose, orientationAt(system, node)),
    ),
  ],
]);

const measurement = newMeasurement();

export const CONSTRAINT_PROPERTIES: ReadonlyMap<string, Property> = new Map([
  ["type", { type: "string", read: ({ system }, c) => KINDS[system.kind[c]].name }],
  ["state", { type: "string", read: (state, c) => STATE_NAMES[measure(state, c, measurement).state] }],
  ["error", number((state, c) => measure(state, c, measurement).error)],
  ["force", number((state, c) => measure(state, c, measurement).force)],
  ["residual", number((state, c) => measure(state, c, measurement).residual)],
  ["strain", number((state, c) => strainOf(state, c))],
  ["length", number(({ system }, c) => KINDS[system.kind[c]].traits(system, c).length ?? NaN)],
  ["motorForce", number(motorForce)],
]);

/** NaN where there is no motor. */
function motorForce({ system, life }: RunState, c: number): number {
  const force = KINDS[system.kind[c]].motor?.read(system, c).force;
  return force === undefined ? NaN : life[c] === ConstraintState.active ? force : 0;
}

/** By a contact's id. Two that are apart are slack, with no error and no force. */
export const CONTACT_PROPERTIES: ReadonlyMap<string, Property> = new Map([
  ["type", { type: "string", read: () => "contact" }],
  [
    "state",
    {
      type: "string",
      read: (state, id) => (contactForce(state, id) > 0 || contactDepth(state, id) > 0 ? "active" : "slack"),
    },
  ],
  ["error", number(contactDepth)],
  ["force", number(contactForce)],
]);

export function propertiesOf(
  sort: AnyItem["sort"],
  { dimension, nodes }: Model,
): ReadonlyMap<string, Property> {
  if (sort !== "node") return sort === "contact" ? CONTACT_PROPERTIES : CONSTRAINT_PROPERTIES;
  return dimension === 2 && nodes.bodies.length > 0 ? FLAT_PROPERTIES : NODE_PROPERTIES;
}

/** What stands for a thing that a game's world does not have at this moment. */
export const ABSENT = "not in the world";

export function isAbsent({ absent }: RunState, { sort, index }: AnyItem): boolean {
  return (sort === "node" ? absent?.nodes : absent?.constraints)?.[index] === 1;
}

/** Why a property has no value at any moment of a game, or null. */
export function whyNeverTold({ engine }: Model, name: string): string | null {
  return name === "force" && engine && !engine.hasForces ? "this game's engine does not report forces" : null;
}

/** Why a property has no value at this moment of a game, or null. */
export function whyUntold(state: RunState, item: AnyItem, name: string): string | null {
  const { model, toldForces } = state;
  if (!model.engine) return null;
  if (isAbsent(state, item)) return `${nameOfAny(model, item)} is ${ABSENT} at this moment`;
  const isUntold = name === "force" && Number.isNaN(toldForces?.[item.index]);
  return (
    whyNeverTold(model, name) ??
    (isUntold ? `the engine does not report the force in ${nameOfAny(model, item)} at this moment` : null)
  );
}

/** Throws where a property has no value, so that no expression takes it for 0. */
export function requireTold(state: RunState, item: AnyItem, name: string): void {
  const why = whyUntold(state, item, name);
  if (why) throw new ExpressionError(why);
}

const SHOWN_DIGITS = 7;

/** With `exact`, each number parses back to the same double. */
export function formatValue(value: Value, state: RunState, exact = false): string {
  const format = exact ? formatExact : (number: number): string => formatNumber(number, SHOWN_DIGITS);
  if (typeof value === "number") return format(value);
  if (typeof value !== "object") return String(value);
  if (!isItem(value)) return formatVector(value, state.model.dimension, format);
  if (isAbsent(state, value)) return ABSENT;
  if (value.sort === "node") return formatValue(vectorAt(state.system.pose, value.index), state, exact);
  const part = (name: string): string =>
    formatValue(
      propertiesOf(value.sort, state.model).get(name)?.read(state, value.index) ?? "",
      state,
      exact,
    );
  return `${part("type")}, ${part("state")}, error ${part("error")}`;
}
