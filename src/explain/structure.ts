import type { Traits } from "../constraints/kind";
import { LENGTH } from "../constraints/link";
import { KINDS } from "../constraints/registry";
import { COMPLIANCE, rod } from "../constraints/rod";
import { Rows } from "../constraints/rows";
import { endsOf, ConstraintState, type System } from "../constraints/system";
import { largest } from "../math/dense";
import { DisjointSets } from "../math/disjoint-sets";
import { distanceBetween, dot, norm, subtract, vectorAt } from "../math/vec3";
import type { Item, Model } from "../model/model";
import { measure } from "../solver/measure";
import { incidence } from "../solver/orders";
import type { Solver } from "../solver/solver";
import { gaugesOf } from "../solver/strain";

export function traitsOf(system: System, c: number): Traits {
  return KINDS[system.kind[c]].traits(system, c);
}

/** Whether it joins two ends, as against a soft body's many. */
export function isLink({ endStart }: System, c: number): boolean {
  return endStart[c + 1] - endStart[c] === 2;
}

export function isAngle(system: System, c: number): boolean {
  return KINDS[system.kind[c]].name === "angle";
}

/** Whether it is meant to lose its shape. */
export function isSoftBody(system: System, c: number): boolean {
  return traitsOf(system, c).size === Infinity && !isAngle(system, c);
}

/** False for an angle, and for a rod with a `minLength` alone, whose one equation pushes its ends apart. */
export function keepsTogether(system: System, c: number): boolean {
  if (!KINDS[system.kind[c]].gauge) return !isAngle(system, c);
  const [a, b] = endsOf(system, c);
  const outwards = subtract(vectorAt(system.pose, b), vectorAt(system.pose, a));
  return dot(new Rows().readOne(system, c).gradientAt(0, b), outwards) >= 0;
}

const ROD = KINDS.indexOf(rod);

/** Each rigid rod's error, which is also its residual, and NaN for any other. A large scene is mostly these, and `measure` takes five times as long. */
export function readRigidRodErrors(system: System, errors: Float64Array): void {
  const { kind, params, paramStart, ends, endStart, pose } = system;
  for (let c = 0; c < errors.length; c++) {
    const p = paramStart[c];
    const a = 3 * ends[endStart[c]];
    const b = 3 * ends[endStart[c] + 1];
    errors[c] = NaN;
    if (kind[c] !== ROD || params[p + COMPLIANCE] !== 0) continue;
    errors[c] =
      norm(pose[b] - pose[a], pose[b + 1] - pose[a + 1], pose[b + 2] - pose[a + 2]) - params[p + LENGTH];
  }
}

export function isPositional(system: System, c: number): boolean {
  return KINDS[system.kind[c]].project !== undefined;
}

/** False for a stiffness of 0. */
export function canHold(system: System, c: number): boolean {
  const { stiffness, compliance } = traitsOf(system, c);
  return stiffness !== 0 && compliance !== Infinity;
}

export function holdingConstraints({ system, life }: Solver): Int32Array {
  return Int32Array.from(life.keys()).filter((c) => life[c] === ConstraintState.active && canHold(system, c));
}

/** The longest side of the box around these nodes, or the mean link if that is longer. */
export function extentOf(model: Model, pose: Float64Array, nodes: Iterable<number>): number {
  const [low, high] = [Infinity, -Infinity].map((bound) => [bound, bound, bound]);
  for (const node of nodes) {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], pose[3 * node + axis]);
      high[axis] = Math.max(high[axis], pose[3 * node + axis]);
    }
  }
  return Math.max(gaugesOf(model).meanLink, ...high.map((bound, axis) => bound - low[axis]));
}

/** Unlike `model.size`, which is at least 1, this scales with the scene. */
export function sizeOf(model: Model): number {
  return extentOf(model, model.nodes.pose, model.nodes.mass.keys());
}

/** A length under this is lost in the rounding of the scene's coordinates. */
export function roundingOf({ nodes }: Model): number {
  return 100 * Number.EPSILON * largest(nodes.pose.subarray(0, 3 * nodes.count));
}

/** For each node, the shortest way along constraints to a pin. */
export interface Paths {
  /** -1 for a node that is tied to none. A pin is its own. */
  readonly pin: Int32Array;
  readonly length: Float64Array;
  /** The first constraint on the way, and the node that it leads to. */
  readonly through: Int32Array;
  readonly towards: Int32Array;
}

/** A constraint counts as its rest length, or where it has none as the distance between its ends in `pose`. */
export function pathsToPins(system: System, constraints: Int32Array, pose: Float64Array): Paths {
  const { nodeCount, inverseMass } = system;
  const { start, items } = incidence(
    system,
    nodeCount,
    constraints.filter((c) => keepsTogether(system, c)),
  );
  const pin = Int32Array.from(inverseMass, (w, node) => (w === 0 ? node : -1));
  const length = Float64Array.from(pin, (own) => (own < 0 ? Infinity : 0));
  const through = new Int32Array(nodeCount).fill(-1);
  const towards = through.slice();
  const queue = [...pin].filter((own) => own >= 0);
  const waiting = new Uint8Array(nodeCount);
  for (const node of queue) {
    waiting[node] = 0;
    for (const c of items.subarray(start[node], start[node + 1])) {
      for (const other of endsOf(system, c)) {
        const way = length[node] + lengthAcross(system, c, pose, node, other);
        if (!(way < length[other] * (1 - 1e-12))) continue;
        [pin[other], length[other], through[other], towards[other]] = [pin[node], way, c, node];
        if (!waiting[other]) queue.push(other);
        waiting[other] = 1;
      }
    }
  }
  return { pin, length, through, towards };
}

export function lengthAcross(system: System, c: number, pose: Float64Array, a: number, b: number): number {
  const betweenCentres = a < system.particleCount && b < system.particleCount;
  return (betweenCentres ? traitsOf(system, c).length : undefined) ?? distanceBetween(pose, a, b);
}

/** The constraints from a node's pin down to the node. */
export function pathDownTo({ through, towards }: Paths, node: number): number[] {
  const path: number[] = [];
  for (let at = node; through[at] >= 0; at = towards[at]) path.push(through[at]);
  return path.reverse();
}

export function freeEndsOf(system: System, c: number): Int32Array {
  return endsOf(system, c).filter((node) => system.inverseMass[node] > 0);
}

/** Labels each node with one member of its group. Each tie joins its nodes. */
export function groupsOf(nodeCount: number, ties: Iterable<ArrayLike<number>>): Int32Array {
  const groups = new DisjointSets(nodeCount);
  for (const tie of ties) for (let i = 1; i < tie.length; i++) groups.union(tie[0], tie[i]);
  return Int32Array.from({ length: nodeCount }, (_, node) => groups.find(node));
}

/** A node itself, or a constraint's ends. */
export function nodesOf(system: System, { sort, index }: Item): number[] {
  return sort === "node" ? [index] : [...endsOf(system, index)];
}

export function membersBy(nodes: Iterable<number>, groupOf: (node: number) => number): Map<number, number[]> {
  const members = new Map<number, number[]>();
  for (const node of nodes) {
    if (!members.get(groupOf(node))?.push(node)) members.set(groupOf(node), [node]);
  }
  return members;
}

/** Whether no projection can do anything about it: its ends are pinned, or meet where they should not. */
export function isStuck(solver: Solver, c: number): boolean {
  const { state, error } = measure(solver, c);
  return state === ConstraintState.pinned || (state === ConstraintState.coincident && error !== 0);
}
