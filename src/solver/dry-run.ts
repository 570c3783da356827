import type { Derivation } from "../constraints/kind";
import { KINDS } from "../constraints/registry";
import { ConstraintState, angularAt, endsOf, orientationAt, type System } from "../constraints/system";
import { Quaternion } from "../math/quaternion";
import { ZERO, vectorAt, type Vec3 } from "../math/vec3";
import { Vector } from "../math/vector";
import type { Contacts } from "./contacts/contacts";
import type { ItemSweep } from "./stage";
import type { State } from "./state";

/** What a work item would do now. It is the method's own function, run on scratch. */
export interface DryRun {
  /** "c0". */
  readonly title: string;
  /** "rod". */
  readonly type: string;
  /** Its sweep's name, if that has one. */
  readonly sweep?: string;
  /** -1 for a contact or a node. */
  readonly constraint: number;
  /** Its place among this substep's contacts, or -1. */
  readonly contact: number;
  readonly changes: ItemSweep["changes"];
  readonly state: ConstraintState;
  readonly nodes: readonly number[];
  /** The correction to each of `nodes`. Empty for a force or an impulse, which moves nothing by itself. */
  readonly moves: readonly Correction[];
  /** For work on the velocities, the change to each node's velocity and spin. Else empty. */
  readonly velocityChanges: readonly Correction[];
}

export interface Correction {
  readonly node: number;
  readonly delta: Vec3;
  /** For a body, the rotation vector in radians. */
  readonly turn: Vec3 | null;
}

/** All zeros between dry runs. */
const scratchOf = new WeakMap<System, Float64Array>();

function scratchFor(system: System): Float64Array {
  const scratch = scratchOf.get(system) ?? new Float64Array(system.pose.length);
  scratchOf.set(system, scratch);
  return scratch;
}

/** Takes a node's correction out of the scratch. */
function takeMove(system: System, scratch: Float64Array, node: number): Correction {
  const delta = vectorAt(scratch, node);
  scratch.fill(0, 3 * node, 3 * node + 3);
  if (node < system.particleCount) return { node, delta, turn: null };
  const at = orientationAt(system, node);
  const before = system.pose.subarray(at, at + 4);
  const after = new Quaternion().read(before.map((part, place) => part + scratch[at + place]));
  const turned = scratch.subarray(at, at + 4).some((part) => part !== 0);
  scratch.fill(0, at, at + 4);
  const turn = turned
    ? after.multiply(new Quaternion().read(before).invert()).toRotationVector(new Vector()).toVec3()
    : ZERO;
  return { node, delta, turn };
}

/** The same from a buffer of freedoms. */
function takeChange(system: System, scratch: Float64Array, node: number): Correction {
  const take = (at: number): Vec3 => {
    const change = vectorAt(scratch, at / 3);
    scratch.fill(0, at, at + 3);
    return change;
  };
  return {
    node,
    delta: take(3 * node),
    turn: node < system.particleCount ? null : take(angularAt(system, node)),
  };
}

/** With no sweep, `item` is a constraint that nothing works on, as on a tape. */
export function tryItem(
  sweep: ItemSweep | null,
  state: State,
  item: number,
  derivation?: Derivation,
): DryRun {
  const { system } = state;
  const { own, ...identity } = identify(sweep?.over ?? "constraints", state, item);
  const [scratch, kept] = [scratchFor(system), own.map((numbers) => numbers.slice())];
  const outcome = sweep?.solve(state, item, scratch, derivation) ?? ConstraintState.active;
  own.forEach((numbers, place) => numbers.set(kept[place]));

  const changes = sweep?.changes ?? "forces";
  const isMove = changes === "pose" || changes === "pending";
  const taken = identity.nodes.map((node) => (isMove ? takeMove : takeChange)(system, scratch, node));
  return {
    ...identity,
    sweep: sweep?.name,
    changes,
    state: outcome,
    moves: isMove ? taken : [],
    velocityChanges: changes === "velocity" ? taken : [],
  };
}

/** Between substeps the solver has no contacts, so the sweep is handed those on show. */
export function tryContact(
  sweep: ItemSweep,
  state: State,
  contacts: Contacts,
  place: number,
  derivation?: Derivation,
): DryRun {
  return tryItem(sweep, Object.create(state, { contacts: { value: contacts } }) as State, place, derivation);
}

/** `own` is all that the item may change besides its buffer. */
type Identity = Omit<DryRun, "changes" | "state" | "moves" | "velocityChanges"> & {
  readonly own: readonly Float64Array[];
};

function identify(over: ItemSweep["over"], state: State, item: number): Identity {
  const { model, system, contacts } = state;
  const none = { constraint: -1, contact: -1, own: [] };
  if (over === "nodes") {
    const type = item < system.particleCount ? "particle" : "body";
    return { ...none, title: model.nodes.names.at(item), type, nodes: [item] };
  }
  if (over === "contacts") {
    return {
      ...none,
      title: contacts.titleOf(item),
      type: "contact",
      contact: item,
      nodes: contacts.nodesOf(item),
      own: [contacts.lambda.subarray(item, item + 1), contacts.keptFor(item)],
    };
  }
  return {
    ...none,
    title: model.constraints.names.at(item),
    type: KINDS[system.kind[item]].name,
    constraint: item,
    nodes: [...endsOf(system, item)],
    own: [
      system.multipliers.subarray(system.multiplierStart[item], system.multiplierStart[item + 1]),
      state.keptFor(item),
    ],
  };
}
