/**
 * Finds a shape that has collapsed. A shape is a set of particles that closed loops of rods or springs join, or a
 * soft body. Its bulk is √det of the covariance of its positions, which goes with its volume, or with its area if
 * it starts flat. A chain has no loops, and a sheet that drapes out of its plane, or gathers where it
 * hangs, is doing what cloth does.
 */
import type { Scene } from "../../compile/scene";
import { KINDS } from "../../constraints/registry";
import { endsOf } from "../../constraints/system";
import { DisjointSets } from "../../math/disjoint-sets";
import { AXES, addScaled, cross, dot, magnitude, subtract, vectorAt, ZERO, type Vec3 } from "../../math/vec3";
import type { Solver } from "../../solver/solver";
import type { Hanging } from "../hanging";
import { isAngle, isLink, membersBy, traitsOf } from "../structure";

export interface Collapse {
  readonly nodes: readonly number[];
  /** The share of its bulk that is left at rest. */
  readonly kept: number;
  readonly isFlat: boolean;
  readonly hangs: boolean;
}

/** A loop of more links that hangs from a pin is a necklace, and is meant to close up. */
const LONGEST_FRAME = 6;

/** The shape that keeps least of what it has in the pose `start`. */
export function findCollapse(
  { source }: Scene,
  judged: Solver,
  hanging: Hanging,
  start: Float64Array,
): Collapse | null {
  let worst: Collapse | null = null;
  for (const { nodes, links } of shapesOf(judged, hanging)) {
    const hangs = nodes.some((node) => hanging.has(node));
    const isWoven = source.entries[source.entryOf({ sort: "node", index: nodes[0] })].sort === "builder";
    if (hangs && links > 0 && (isWoven || (links === nodes.length && links > LONGEST_FRAME))) continue;
    const [before, after] = [start, judged.system.pose].map((pose) => spreadOf(pose, nodes));
    const isFlat = before.volume < 1e-6 * before.length * before.area;
    const { normal } = before;
    const offPlane =
      after.rows.reduce((sum, row, axis) => sum + normal[axis] * dot(row, normal), 0) / dot(normal, normal);
    if (before.area < 1e-4 * before.length ** 2 || (isFlat && offPlane > 1e-3 * before.length)) continue;
    const kept = Math.sqrt(Math.max(0, isFlat ? after.area / before.area : after.volume / before.volume));
    if (!worst || kept < worst.kept) worst = { nodes, kept, isFlat, hangs };
  }
  return worst;
}

function shapesOf({ system }: Solver, { constraints }: Hanging): { nodes: number[]; links: number }[] {
  const { nodeCount, particleCount } = system;
  const neighbours = Array.from({ length: particleCount }, (): number[] => []);
  const shapes = new DisjointSets(nodeCount);
  const inflated: number[] = [];
  for (const c of constraints) {
    const [a, ...others] = endsOf(system, c);
    const { length, oneSided } = traitsOf(system, c);
    if (KINDS[system.kind[c]].name === "volume") inflated.push(a);
    else if (isAngle(system, c)) continue;
    else if (!isLink(system, c)) others.forEach((other) => shapes.union(a, other));
    else if (length && !oneSided && Math.max(a, others[0]) < particleCount) {
      neighbours[a].push(others[0]);
      neighbours[others[0]].push(a);
    }
  }
  joinLoops(neighbours, shapes);
  const skipped = new Set(inflated.map((node) => shapes.find(node)));
  return [...membersBy(neighbours.keys(), (node) => shapes.find(node))]
    .filter(([shape, nodes]) => nodes.length > 3 && !skipped.has(shape))
    .map(([shape, nodes]) => ({
      nodes,
      links:
        nodes.flatMap((node) => neighbours[node]).filter((node) => shapes.find(node) === shape).length / 2,
    }));
}

/** Each link that is not in a spanning tree closes a loop, with the ways from its ends up to where they meet. */
function joinLoops(neighbours: readonly number[][], shapes: DisjointSets): void {
  const parent = new Int32Array(neighbours.length).fill(-1);
  const depth = new Int32Array(neighbours.length);
  // Each set is named by its member nearest the root, so that a way up skips what is already joined.
  const loops = new DisjointSets(neighbours.length);
  for (const root of neighbours.keys()) {
    const queue = parent[root] < 0 ? [(parent[root] = root)] : [];
    for (const node of queue) {
      for (const other of neighbours[node]) {
        if (parent[other] < 0) {
          [parent[other], depth[other]] = [node, depth[node] + 1];
          queue.push(other);
        }
        if (parent[other] === node || parent[node] === other) continue;
        for (
          let [a, b] = [loops.find(node), loops.find(other)];
          a !== b;
          a = loops.find(a), b = loops.find(b)
        ) {
          const deeper = depth[a] > depth[b] ? a : b;
          loops.union(parent[deeper], deeper);
          shapes.union(parent[deeper], deeper);
        }
      }
    }
  }
}

interface Spread {
  readonly rows: readonly Vec3[];
  /** The covariance's three invariants: the squares of a length, an area and a volume. */
  readonly length: number;
  readonly area: number;
  readonly volume: number;
  /** Of its plane, if it is flat. */
  readonly normal: Vec3;
}

function spreadOf(pose: Float64Array, nodes: readonly number[]): Spread {
  const centre = nodes.reduce((sum, node) => addScaled(sum, vectorAt(pose, node), 1 / nodes.length), ZERO);
  const offsets = nodes.map((node) => subtract(vectorAt(pose, node), centre));
  const rows = AXES.map((_, axis) => offsets.reduce((sum, r) => addScaled(sum, r, r[axis]), ZERO));
  const adjugate = rows.map((_, axis) => cross(rows[(axis + 1) % 3], rows[(axis + 2) % 3]));
  const trace = (matrix: readonly Vec3[]): number => matrix[0][0] + matrix[1][1] + matrix[2][2];
  const normal = adjugate.reduce((longest, row) => (magnitude(row) > magnitude(longest) ? row : longest));
  return { rows, length: trace(rows), area: trace(adjugate), volume: dot(rows[0], adjugate[0]), normal };
}
