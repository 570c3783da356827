import type { Derivation } from "../constraints/kind";
import { orientationAt, type ConstraintState, type System } from "../constraints/system";
import { Quaternion } from "../math/quaternion";
import { ZERO, vectorAt, type Vec3 } from "../math/vec3";
import { Vector } from "../math/vector";
import { projectContact } from "./contacts/project";
import type { Solver } from "./solver";

/** What a projection or a force would do now. It is the solver's own function, run on scratch. */
export interface Trial {
  /** "c0". */
  readonly title: string;
  /** "rod". */
  readonly type: string;
  /** -1 for a contact. */
  readonly constraint: number;
  /** Its place among this substep's contacts, or -1. */
  readonly contact: number;
  readonly state: ConstraintState;
  readonly nodes: readonly number[];
  /** The correction to each of `nodes`. Empty for a force, which moves nothing by itself. */
  readonly moves: readonly TrialMove[];
}

export interface TrialMove {
  readonly node: number;
  readonly delta: Vec3;
  /** For a body, the rotation vector in radians. */
  readonly turn: Vec3 | null;
}

/** All zeros between trials. */
const scratchOf = new WeakMap<Solver, Float64Array>();

function scratchFor(solver: Solver): Float64Array {
  const scratch = scratchOf.get(solver) ?? new Float64Array(solver.system.pose.length);
  scratchOf.set(solver, scratch);
  return scratch;
}

/** Takes a node's correction out of the scratch. */
function takeMove(system: System, scratch: Float64Array, node: number): TrialMove {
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

export function tryConstraint(solver: Solver, c: number, derivation?: Derivation): Trial {
  const { system, rules, model } = solver;
  const kind = rules.kinds[system.kind[c]];
  const scratch = scratchFor(solver);
  const multipliers = system.multipliers.slice(system.multiplierStart[c], system.multiplierStart[c + 1]);
  const state =
    kind.project?.(system, c, system.pose, scratch, solver.scaleOf(c), derivation) ??
    (kind.force?.(system, c, scratch, derivation) as ConstraintState);
  system.multipliers.set(multipliers, system.multiplierStart[c]);

  const nodes = [...system.ends.subarray(system.endStart[c], system.endStart[c + 1])];
  const moves = nodes.map((node) => takeMove(system, scratch, node));
  // A force leaves its torques where the freedoms have them, which is not where a pose has quaternions.
  if (kind.force) scratch.fill(0, 3 * system.nodeCount);
  return {
    title: model.constraints.names.at(c),
    type: kind.name,
    constraint: c,
    contact: -1,
    state,
    nodes,
    moves: kind.project ? moves : [],
  };
}

/** `contact` is a place in `solver.contacts`. One that does not touch is `slack`. */
function tryContact(solver: Solver, contact: number, derivation?: Derivation): Trial {
  const { contacts, system, model } = solver;
  const scratch = scratchFor(solver);
  const lambda = contacts.lambda[contact];
  const state = projectContact(contacts, contact, scratch, model.solver.omega, derivation);
  contacts.lambda[contact] = lambda;
  const nodes = contacts.nodesOf(contact);
  const moves = nodes.map((node) => takeMove(system, scratch, node));
  return { title: contacts.titleOf(contact), type: "contact", constraint: -1, contact, state, nodes, moves };
}

/** Null where the next work is a whole phase. */
export function tryNext(solver: Solver, derivation?: Derivation): Trial | null {
  const { nextConstraint, nextContact } = solver;
  if (nextConstraint >= 0) return tryConstraint(solver, nextConstraint, derivation);
  return nextContact >= 0 ? tryContact(solver, nextContact, derivation) : null;
}
