// A game's outlines as the nearest shapes that a scene can have.
import type { NodeSpec } from "../engines/engine";
import type { Keys } from "../formats/document";
import { crossesItself, inwardCorner, plateOf } from "../math/polygon";
import { Quaternion } from "../math/quaternion";
import { AXES, ZERO, add, addScaled, cross, dot, magnitude, normalised } from "../math/vec3";
import { rotated, scaled, subtract, type Vec3 } from "../math/vec3";
import { LIMITS } from "../model/limits";
import type { Body, Outline } from "../model/model";

type BodySpec = NonNullable<NodeSpec["body"]>;

/** A scene's `shape`, with where it stands and how it is turned in the frame of the game's body. */
export interface Solid {
  readonly shape: Keys;
  readonly at: Vec3;
  readonly turn: readonly number[];
}

/** Two sizes that differ by less than this share are the same. Rapier's numbers have 7 digits. */
const SAME = 1e-5;
const UNTURNED = [0, 0, 0, 1];
/** The corners that stand for a round part in a hull. */
const SIDES = 12;

const isSame = (a: number, b: number): boolean => Math.abs(a - b) <= SAME * Math.abs(a + b);
const solid = (shape: Keys, at = ZERO, turn = UNTURNED): Solid => ({ shape, at, turn });
const flat = (corners: readonly Vec3[]): number[][] => corners.map(([x, y]) => [x, y]);

export function round(radius: number, dimension: 2 | 3, at = ZERO): Solid {
  return solid(dimension === 2 ? { circle: radius } : { sphere: radius }, at);
}

/** That of a body which was described as a scene's. */
export function describedSolid({ shape, outlines: [part] = [] }: Body, dimension: 2 | 3): Solid {
  if ("sphere" in shape) return round(shape.sphere, dimension);
  if (part && "line" in part) return solidsOf(part, dimension, 0)[0];
  return solid(part ? { polygon: flat(cornersOf(part)) } : { box: shape.box.slice(0, dimension) });
}

/** None if a scene has no convex shape for it. Each edge of a line is a capsule, with a radius of `thin` if it has none. */
export function solidsOf(part: Outline, dimension: 2 | 3, thin: number): Solid[] {
  if ("ball" in part) return [round(part.ball, dimension, part.at)];
  if ("line" in part)
    return part.line.slice(1).map((to, i) => {
      const way = subtract(to, part.line[i]);
      const turn = arc(AXES[1], way[1] < 0 ? scaled(way, -1) : way, AXES[2]);
      return solid({ capsule: [part.radius || thin, magnitude(way)] }, addScaled(to, way, -1 / 2), turn);
    });
  if ("corners" in part) return cuboid(part.corners);
  const { area, centroid } = plateOf(part.polygon);
  if (!(area > 0) || !isConvex(part.polygon)) return [];
  const corners = part.polygon.map((corner) => subtract(corner, centroid));
  const box = [0, 1].map((axis) => 2 * Math.abs(corners[0][axis]));
  const isBox = corners.every((corner) =>
    box.every((edge, axis) => isSame(2 * Math.abs(corner[axis]), edge)),
  );
  return [solid(isBox && corners.length === 4 ? { box } : { polygon: flat(corners) }, centroid)];
}

/** A moving body is one shape about its centre of mass. If it is not `isExact`, that is a shape around it. */
export function wholeSolid(
  parts: readonly Outline[],
  dimension: 2 | 3,
  thin: number,
): Solid & { isExact: boolean } {
  const [only, ...more] = parts.flatMap((part) => solidsOf(part, dimension, thin));
  const corners = parts.flatMap((part) => pointsAround(part, dimension, thin));
  const box = AXES.map((axis) =>
    corners.reduce((most, at) => Math.max(most, 2 * Math.abs(dot(at, axis))), thin),
  );
  const isOne = parts.length === 1 && only !== undefined && more.length === 0;
  if (isOne && magnitude(only.at) <= SAME * Math.max(...box)) return { ...only, at: ZERO, isExact: true };
  const hull = dimension === 2 ? hullOf(corners) : [];
  const shape = isConvex(hull) ? { polygon: flat(hull) } : { box: box.slice(0, dimension) };
  return { ...solid(shape), isExact: isOne && "polygon" in parts[0] };
}

function isConvex(corners: readonly Vec3[]): boolean {
  const { length } = corners;
  return length >= 3 && length <= LIMITS.corners && !crossesItself(corners) && !inwardCorner(corners);
}

/** The corners come in the order that a Rapier cuboid's are traced in. */
function cuboid(corners: readonly Vec3[]): Solid[] {
  if (corners.length !== 8) return [];
  const [x, y, z] = [
    subtract(corners[0], corners[3]),
    subtract(corners[4], corners[0]),
    subtract(corners[0], corners[1]),
  ];
  const box = [x, y, z].map(magnitude);
  const centre = addScaled(corners[3], add(add(x, y), scaled(z, -1)), 1 / 2);
  const reach = Math.hypot(...box) / 2;
  const isSquare = isSame(dot(cross(x, y), z), box[0] * box[1] * box[2]);
  if (!isSquare || !corners.every((corner) => isSame(magnitude(subtract(corner, centre)), reach))) return [];
  const up = arc(AXES[1], y, AXES[2]);
  const about = new Quaternion().read(arc(rotated(AXES[0], up, 0), x, normalised(y)));
  return [solid({ box }, centre, about.multiply(new Quaternion().read(up)).toArray())];
}

/** The shortest turn from a unit vector to a direction. Half a turn is about `axis`. */
function arc(from: Vec3, direction: Vec3, axis: Vec3): number[] {
  const to = magnitude(direction) > 0 ? normalised(direction) : from;
  const w = 1 + dot(from, to);
  return w < SAME * SAME
    ? [...axis, 0]
    : new Quaternion()
        .set(...cross(from, to), w)
        .normalise()
        .toArray();
}

/** Those of a polygon, a mesh or a chain of edges. */
export function cornersOf(part: Outline): readonly Vec3[] {
  if ("ball" in part) return [part.at];
  return "polygon" in part ? part.polygon : "corners" in part ? part.corners : part.line;
}

function pointsAround(part: Outline, dimension: 2 | 3, thin: number): readonly Vec3[] {
  const radius = "ball" in part ? part.ball : "line" in part ? part.radius || thin : 0;
  const ring = Array.from({ length: SIDES }, (_, side): Vec3 => {
    const angle = (2 * Math.PI * side) / SIDES;
    return [Math.cos(angle), Math.sin(angle), 0];
  });
  const ways =
    radius === 0 ? [ZERO] : dimension === 2 ? ring : AXES.flatMap((axis) => [axis, scaled(axis, -1)]);
  return cornersOf(part).flatMap((corner) => ways.map((way) => addScaled(corner, way, radius)));
}

/** The least convex polygon round some points, by Andrew's monotone chain. */
function hullOf(points: readonly Vec3[]): Vec3[] {
  const half = (sorted: readonly Vec3[]): Vec3[] => {
    const chain: Vec3[] = [];
    const turnsLeft = (point: Vec3, [a, b] = chain.slice(-2)): boolean =>
      cross(subtract(b, a), subtract(point, b))[2] > SAME * dot(subtract(point, a), subtract(point, a));
    for (const point of sorted) {
      while (chain.length >= 2 && !turnsLeft(point)) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(sorted), ...half(sorted.toReversed())];
}

/** Whether the engine's body has these inverse inertias. A flat one turns only about z. */
export function hasInertia({ inertia }: BodySpec, inverse: Vec3, dimension: 2 | 3): boolean {
  if (dimension === 2) return isSame(1 / inertia[2], inverse[2]);
  // An engine gives them about principal axes, in an order of its own.
  const [theirs, ours] = [inertia.map((part) => 1 / part), inverse].map((all) =>
    all.toSorted((a, b) => a - b),
  );
  return theirs.every((own, axis) => isSame(own, ours[axis]));
}
