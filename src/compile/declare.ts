import { clip } from "../base/words";
import { KINDS, findKind } from "../constraints/registry";
import { norm, vectorAt, type Vec3 } from "../math/vec3";
import type { Scenery } from "./compiler";
import { keysOf, type Checked } from "./constraint-keys";
import type { Fix } from "./reporter";

/** A new node keeps clear of those that are listed within so many places of its neighbour. */
const NEARBY = 200;
const DIRECTIONS: readonly Vec3[] = [
  [1, 0, 0],
  [0, -1, 0],
  [-1, 0, 0],
  [0, 1, 0],
];

/** The quick fixes that declare a missing node. `others` are the nodes that its constraint does find. */
export function declareFixes(
  scenery: Scenery,
  id: string,
  others: readonly number[],
  constraint?: Checked | null,
): Fix[] {
  const position = freeSpot(scenery, others.at(-1) ?? scenery.nodeCount - 1, constraint?.keys.length);
  const fix = (word: string, section: string): Fix => ({
    title: `Declare the ${word} ${clip(id)}`,
    changes: [{ path: [section], insert: [{ id, position: position.slice(0, scenery.dimension) }] }],
  });
  const [particle, body] = [fix("particle", "particles"), fix("body", "bodies")];
  const kind = constraint && KINDS[constraint.kind];
  if (scenery.nodeCount === scenery.particleCount || kind?.between === "particles") return [particle];
  if (others.some((node) => node >= scenery.particleCount)) return [body, particle];
  return constraint && needsBody(constraint) ? [body] : [particle, body];
}

function needsBody({ kind, keys }: Checked): boolean {
  const plain = findKind(KINDS[kind].name, "particles");
  return (
    plain < 0 ||
    Object.keys(keys).some((key) => keys[key] !== undefined && !keysOf(KINDS[plain]).keys.has(key))
  );
}

/** `length` away from a node, or else as far as its nearest neighbour is, on the side with the most room. */
function freeSpot({ pose, nodeCount }: Scenery, node: number, length: unknown): number[] {
  if (node < 0) return [0, 0, 0];
  const at = (index: number): Vec3 => vectorAt(pose, index);
  const [first, end] = [Math.max(node - NEARBY, 0), Math.min(node + NEARBY, nodeCount)];
  const nearby = Array.from({ length: end - first }, (_, place) => at(first + place));
  const gaps = (spot: readonly number[]): number[] =>
    nearby.map(([x, y, z]) => norm(x - spot[0], y - spot[1], z - spot[2]));
  const nearest = Math.min(...gaps(at(node)).filter((gap) => gap > 0));
  const reach = typeof length === "number" ? length : nearest < Infinity ? Number(nearest.toPrecision(2)) : 1;
  const room = (spot: readonly number[]): number => Math.min(...gaps(spot));
  return DIRECTIONS.map((direction) =>
    at(node).map((part, axis) => Number((part + reach * direction[axis]).toPrecision(12))),
  ).reduce((best, spot) => (room(spot) > 1.01 * room(best) ? spot : best));
}
