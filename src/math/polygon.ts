// A polygon is its corners in order, either way round, in the plane z = 0. It need not be convex.
import { normalised, subtract, type Vec3 } from "./vec3";

type Corners = readonly Vec3[];

const edgesOf = (corners: Corners): [Vec3, Vec3][] =>
  corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);

const wedge = (a: Vec3, b: Vec3): number => a[0] * b[1] - a[1] * b[0];

/** Of a uniform plate. The inertia is about its centroid, and for a mass of 1. */
export function plateOf(corners: Corners): { area: number; centroid: Vec3; inertia: number } {
  // Sums over the triangles that each edge makes with the first corner, which keeps the digits of a far polygon.
  const [origin] = corners;
  let [area, x, y, second] = [0, 0, 0, 0];
  for (const [a, b] of edgesOf(corners.map((corner) => subtract(corner, origin)))) {
    const triangle = wedge(a, b) / 2;
    area += triangle;
    x += (triangle * (a[0] + b[0])) / 3;
    y += (triangle * (a[1] + b[1])) / 3;
    second += (triangle * (a[0] * (a[0] + b[0]) + b[0] * b[0] + a[1] * (a[1] + b[1]) + b[1] * b[1])) / 6;
  }
  [x, y] = [x / area, y / area];
  const centroid: Vec3 = [origin[0] + x, origin[1] + y, 0];
  return { area: Math.abs(area), centroid, inertia: second / area - x * x - y * y };
}

export function crossesItself(corners: Corners): boolean {
  const side = ([a, b]: Vec3[], point: Vec3): number => Math.sign(wedge(subtract(b, a), subtract(point, a)));
  const straddles = (edge: Vec3[], [a, b]: Vec3[]): boolean => side(edge, a) * side(edge, b) < 0;
  const edges = edgesOf(corners);
  return edges.some((one, i) => edges.slice(i + 2).some((two) => straddles(one, two) && straddles(two, one)));
}

/** Whether a ray from the point along x crosses an odd number of edges. */
export function encloses(corners: Corners, [x, y]: Vec3): boolean {
  const crossed = edgesOf(corners).filter(
    ([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1]),
  );
  return crossed.length % 2 === 1;
}

/** 1 if the corners go from x towards y, and -1 if the other way. */
export function windingOf(corners: Corners): number {
  const spokes = corners.map((corner) => subtract(corner, corners[0]));
  return Math.sign(edgesOf(spokes).reduce((sum, [a, b]) => sum + wedge(a, b), 0));
}

/** A corner that turns by less than this many radians is on a straight edge, to the digits that people write. */
const STRAIGHT = 1e-4;

/** One at which it is not convex, if it has one. */
export function inwardCorner(corners: Corners): Vec3 | undefined {
  const [winding, sides] = [windingOf(corners), edgesOf(corners).map(([a, b]) => normalised(subtract(b, a)))];
  return corners.find((_, i) => winding * wedge(sides.at(i - 1) ?? sides[i], sides[i]) < -STRAIGHT);
}
