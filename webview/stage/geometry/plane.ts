import { polygonHull } from "d3";

/** A place or a direction on the screen, in CSS pixels, with y down. */
export type Point = readonly [x: number, y: number];

export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

export function between(a: Point, b: Point, fraction: number): Point {
  return [a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction];
}

/** The unit vector from a to b, or to the right if they coincide. */
export function direction(a: Point, b: Point): Point {
  const length = distance(a, b);
  return length > 0 ? [(b[0] - a[0]) / length, (b[1] - a[1]) / length] : [1, 0];
}

/** Goes `along` a unit direction, and `across` it: clockwise on the screen. */
export function offset(from: Point, [ux, uy]: Point, along: number, across = 0): Point {
  return [from[0] + ux * along - uy * across, from[1] + uy * along + ux * across];
}

export function isFinitePoint(point: Point): boolean {
  return Number.isFinite(point[0] + point[1]);
}

export function contains(rect: Rect, [x, y]: Point, margin = 0): boolean {
  return (
    x >= rect.x - margin &&
    x <= rect.x + rect.width + margin &&
    y >= rect.y - margin &&
    y <= rect.y + rect.height + margin
  );
}

export function centreOf(rect: Rect): Point {
  return [rect.x + rect.width / 2, rect.y + rect.height / 2];
}

/** From the origin to the segment from (ax, ay) to (bx, by). It takes numbers, so that a scan allocates nothing. */
export function squaredDistanceToSegment(ax: number, ay: number, bx: number, by: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  const fraction = clamp(-(ax * dx + ay * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return (ax + fraction * dx) ** 2 + (ay + fraction * dy) ** 2;
}

export function distanceToLine(line: readonly Point[], [x, y]: Point): number {
  let least = Infinity;
  line.forEach((from, i) => {
    const to = line[i + 1] ?? from;
    least = Math.min(least, squaredDistanceToSegment(from[0] - x, from[1] - y, to[0] - x, to[1] - y));
  });
  return Math.sqrt(least);
}

export function middleOf(line: readonly Point[]): Point {
  const last = line.length - 1;
  return between(line[Math.floor(last / 2)], line[Math.ceil(last / 2)], 0.5);
}

/** The part of a segment that lies in a rectangle, or null (Liang and Barsky's method). */
export function clipSegment(a: Point, b: Point, rect: Rect): [Point, Point] | null {
  let enter = 0;
  let leave = 1;
  for (const axis of [0, 1]) {
    const low = (axis === 0 ? rect.x : rect.y) - a[axis];
    const high = low + (axis === 0 ? rect.width : rect.height);
    const run = b[axis] - a[axis];
    if (run === 0) {
      if (low > 0 || high < 0) return null;
      continue;
    }
    enter = Math.max(enter, Math.min(low / run, high / run));
    leave = Math.min(leave, Math.max(low / run, high / run));
  }
  return enter <= leave ? [between(a, b, enter), between(a, b, leave)] : null;
}

/** The convex outline of some points. */
export function hullOf(points: readonly Point[]): readonly Point[] {
  return polygonHull(points.map(([x, y]) => [x, y])) ?? points;
}
