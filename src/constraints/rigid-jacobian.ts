/**
 * Equations that hold just when a group of particles has its rest shape.
 *
 * Written about the centre of mass they would be dense and redundant. Instead up to three far-apart members
 * make a frame whose sides keep their lengths, and every other member keeps its place in that frame:
 *
 *   p = origin + α e1 + β e2 + γ e1 × e2        e1 and e2 run from the origin to the other two
 *
 * In the plane e2 is e1 turned by a right angle. A shape that may not turn keeps its offsets from the origin.
 */
import {
  AXES,
  ZERO,
  scaled,
  vectorAt,
  add,
  addScaled,
  cross,
  dot,
  magnitude,
  normalised,
  subtract,
  type Vec3,
} from "../math/vec3";
import type { JacobianRows } from "./kind";
import type { System } from "./system";

/** A shape this much thinner than it is long is a line. */
const THIN = 1e-9;

function farthest(points: readonly Vec3[], distance: (point: Vec3) => number): number {
  const distances = points.map(distance);
  return distances.reduce((best, value, place) => (value > distances[best] ? place : best), 0);
}

/** The members that make the frame: 1 for a point or a shape that may not turn, 2 for a line or in the plane. */
function chooseFrame(rest: readonly Vec3[], rotates: boolean, dimension: number): number[] {
  const first = farthest(rest, (point) => magnitude(subtract(point, rest[0])));
  const second = farthest(rest, (point) => magnitude(subtract(point, rest[first])));
  const side = subtract(rest[second], rest[first]);
  if (!rotates || magnitude(side) === 0) return [first];
  const area = (point: Vec3): number => magnitude(cross(side, subtract(point, rest[first])));
  const third = farthest(rest, area);
  return dimension === 2 || area(rest[third]) <= THIN * dot(side, side)
    ? [first, second]
    : [first, second, third];
}

/** `rest` holds a position for each end of constraint c. */
export function rigidJacobian(
  system: System,
  c: number,
  rest: readonly Vec3[],
  rotates: boolean,
  rows: JacobianRows,
): void {
  const nodes = system.ends.subarray(system.endStart[c], system.endStart[c + 1]);
  const now = Array.from(nodes, (node) => vectorAt(system.pose, node));
  const frame = chooseFrame(rest, rotates, system.dimension);
  const derive = (member: number, gradient: Vec3, factor = 1): void =>
    gradient.forEach((part, axis) => rows.derivative(3 * nodes[member] + axis, factor * part));

  frame.forEach((a, place) => {
    for (const b of frame.slice(place + 1)) {
      const side = subtract(now[b], now[a]);
      rows.row(magnitude(side) - magnitude(subtract(rest[b], rest[a])), 0, false);
      derive(b, normalised(side));
      derive(a, normalised(side), -1);
    }
  });

  const [origin, second = origin, third] = frame;
  const up: Vec3 = system.dimension === 2 ? [0, 0, 1] : ZERO;
  const sides = (points: readonly Vec3[]): [Vec3, Vec3, Vec3] => {
    const e1 = subtract(points[second], points[origin]);
    const e2 = third === undefined ? cross(up, e1) : subtract(points[third], points[origin]);
    return [e1, e2, cross(e1, e2)];
  };
  const [e1, e2, normal] = sides(now);
  const [r1, r2, restNormal] = sides(rest);
  const area = dot(restNormal, restNormal);

  rest.forEach((point, member) => {
    if (frame.includes(member)) return;
    const r = subtract(point, rest[origin]);
    const alpha = area > 0 ? dot(cross(r, r2), restNormal) / area : dot(r, r1) / (dot(r1, r1) || 1);
    const beta = area > 0 ? dot(cross(r1, r), restNormal) / area : 0;
    const gamma = third === undefined ? 0 : dot(r, restNormal) / area;
    const mix = (a: Vec3, b: Vec3, c: Vec3): Vec3 =>
      addScaled(addScaled(scaled(a, alpha), b, beta), c, gamma);
    const error = subtract(subtract(now[member], now[origin]), frame.length === 1 ? r : mix(e1, e2, normal));
    AXES.slice(0, system.dimension).forEach((n, axis) => {
      const byE1 = mix(n, cross(n, up), cross(e2, n));
      const byE2 = third === undefined ? ZERO : mix(ZERO, n, cross(n, e1));
      rows.row(error[axis], 0, false);
      derive(member, n);
      derive(origin, subtract(add(byE1, byE2), n));
      if (second !== origin) derive(second, byE1, -1);
      if (third !== undefined) derive(third, byE2, -1);
    });
  });
}
