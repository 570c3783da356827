import { range } from "d3";
import { line, polygon, segments, type Path, type Style } from "../shapes";
import { between, clamp, direction, distance, offset, type Point, type Rect } from "./plane";

/** A filled arrow with a rim in the background's colour, so that it reads over other lines. */
export function arrow(from: Point, to: Point, color: string, rim: string, weight = 1): Path[] {
  const length = distance(from, to);
  const along = direction(from, to);
  const head = Math.min(8.5 * weight, 0.65 * length);
  const barb = 0.46 * head;
  const shaft = Math.min(0.95 * weight, barb / 2);
  const side: Point[] = [
    [0, shaft],
    [length - 0.85 * head, shaft],
    [length - head, barb],
  ];
  const outline = [
    ...side.map(([x, y]) => offset(from, along, x, y)),
    to,
    ...side.reverse().map(([x, y]) => offset(from, along, x, -y)),
  ];
  return [polygon(outline, { stroke: rim, width: 2, opacity: 0.75 }), polygon(outline, { fill: color })];
}

export function bar(from: Point, to: Point, width: number, style: Style): Path {
  const along = direction(from, to);
  const half = width / 2;
  return polygon(
    [
      offset(from, along, 0, half),
      offset(to, along, 0, half),
      offset(to, along, 0, -half),
      offset(from, along, 0, -half),
    ],
    style,
  );
}

/** A wall from a to b, hatched on its clockwise side: the engineer's sign for what cannot move. */
export function hatchedWall(a: Point, b: Point, depth: number, color: string): Path[] {
  const along = direction(a, b);
  const length = distance(a, b);
  const count = Math.max(1, Math.round(length / (0.8 * depth)));
  const strokes = Array.from({ length: count }, (_, i): [Point, Point] => {
    const at = (length * i) / count;
    return [offset(a, along, at), offset(a, along, at + 0.8 * depth, depth)];
  });
  return [
    segments(strokes, { stroke: color, width: 1, opacity: 0.8 }),
    line([a, b], { stroke: color, width: 1.5 }),
  ];
}

const HATCH_SPACING = 9;

/** Slanted strokes across the part of a polygon that is in a rectangle. Each lies on a line of constant x + y. */
export function hatchedPolygon(points: readonly Point[], { x, y, width, height }: Rect, color: string): Path {
  const levels = points.map(([u, v]) => u + v);
  const lowest = levels.reduce((a, b) => Math.min(a, b)) + HATCH_SPACING / 2;
  const first = lowest + HATCH_SPACING * Math.max(0, Math.floor((x + y - lowest) / HATCH_SPACING));
  const last = Math.min(
    levels.reduce((a, b) => Math.max(a, b)),
    x + y + width + height,
  );
  const strokes: [Point, Point][] = [];
  for (const level of range(first, Math.min(last, first + width + height + HATCH_SPACING), HATCH_SPACING)) {
    const crossings = points.flatMap((point, i) => {
      const next = (i + 1) % points.length;
      if (levels[i] < level === levels[next] < level) return [];
      return [between(point, points[next], (level - levels[i]) / (levels[next] - levels[i]))];
    });
    crossings.sort((a, b) => a[0] - b[0]);
    for (let i = 1; i < crossings.length; i += 2) strokes.push([crossings[i - 1], crossings[i]]);
  }
  return segments(strokes, { stroke: color, width: 1, opacity: 0.4 });
}

export function hatchedDisc(at: Point, radius: number, color: string): Path {
  const spacing = clamp(radius / 2.5, 4, Math.max(7, radius / 20));
  const slant: Point = [Math.SQRT1_2, -Math.SQRT1_2];
  const strokes: [Point, Point][] = [];
  for (let across = spacing / 2 - radius; across < radius; across += spacing) {
    const half = Math.sqrt(radius * radius - across * across);
    strokes.push([offset(at, slant, -half, across), offset(at, slant, half, across)]);
  }
  return segments(strokes, { stroke: color, width: 1, opacity: 0.55 });
}

export function cross([x, y]: Point, arm: number, style: Style): Path {
  return segments(
    [
      [
        [x - arm, y - arm],
        [x + arm, y + arm],
      ],
      [
        [x - arm, y + arm],
        [x + arm, y - arm],
      ],
    ],
    style,
  );
}

/** With a corner at the top, or for a `turn` of a half, a side. */
export function regularPolygon([x, y]: Point, radius: number, corners: number, style: Style, turn = 0): Path {
  const points = Array.from({ length: corners }, (_, i): Point => {
    const angle = (2 * Math.PI * (i + turn)) / corners;
    return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
  });
  return polygon(points, style);
}

const POINTS_PER_TURN = 16;

/** A helix seen a little from one end, between straight leads. Its turns spread as it stretches. */
export function coil(from: Point, to: Point, turns: number, radius: number, lead: number): Point[] {
  const along = direction(from, to);
  const length = distance(from, to);
  const start = Math.min(lead, length / 4);
  const body = length - 2 * start;
  // Enough slant for each turn to loop, however far it is from the next.
  const slant = Math.min(clamp((0.26 * body) / turns, 0.5 * radius, 1.2 * radius), body / 4);
  const steps = (turns + 0.5) * POINTS_PER_TURN;
  const wire = Array.from({ length: steps + 1 }, (_, i) => {
    const angle = (2 * Math.PI * i) / POINTS_PER_TURN;
    const advance = ((body - 2 * slant) * i) / steps + slant * (1 - Math.cos(angle));
    return offset(from, along, start + advance, -radius * Math.sin(angle));
  });
  return [from, ...wire, to];
}

/** A line of any course, with a head at its end. */
export function bentArrow(points: readonly Point[], color: string, rim: string): Path[] {
  const [before, end] = points.slice(-2);
  const heading = direction(before, end);
  return [
    ...arrow(offset(end, heading, -5), offset(end, heading, 6), color, rim),
    line(points, { stroke: color, width: 1.8 }),
  ];
}
