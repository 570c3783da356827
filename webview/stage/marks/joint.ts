import { addScaled, type Vec3 } from "../../../src/math/vec3";
import { regularPolygon } from "../geometry/figures";
import { clamp, distance, type Point } from "../geometry/plane";
import { circle, line, type Figure, type Style } from "../shapes";
import type { Sketch } from "../sketch";
import { anchorArms, jointSize } from "./anchors";
import type { Drawing } from "./mark";
import { errorBar } from "./rod";

// What every joint shares: a socket at A's anchor, a pin at B's, and the gap between them.
// When the joint holds, the pin sits in the socket.

export interface JointParts {
  readonly socket: Point;
  readonly pin: Point;
  readonly square?: boolean;
  /** Axes and limits, drawn underneath. */
  readonly guides?: readonly Figure[];
}

export function drawJoint(
  sketch: Sketch,
  c: number,
  { socket, pin, square, guides = [] }: JointParts,
): Drawing {
  const { subject, palette } = sketch;
  const ink = sketch.ink(c);
  const ends = Array.from(subject.facts.endsOf(c));
  const anchors = sketch.project(subject.anchors(c));
  // A socket at the very centre of a particle goes round it.
  const under = ends.filter((node) => !subject.isBody(node) && distance(sketch.at(node), socket) < 2);
  const size = Math.max(jointSize(sketch), ...under.map((node) => Math.min(sketch.radius(node), 20) + 3.5));
  const sign = (at: Point, radius: number, style: Style): Figure =>
    square ? regularPolygon(at, 1.3 * radius, 4, style, 0.5) : circle(at, radius, style);

  const thin = { ...ink, width: 0.7 * ink.width, hollow: false };
  const shapes = [
    ...guides,
    ...anchorArms(sketch, c, anchors),
    ...(distance(socket, pin) > 1 ? [errorBar(socket, pin, thin, palette.background)] : []),
    sign(socket, size, {
      fill: palette.background,
      fillOpacity: 0.85,
      stroke: palette.foreground,
      width: 1.5,
    }),
    sign(pin, 0.55 * jointSize(sketch), { fill: ink.color }),
  ];
  return { shapes, spine: [socket, pin], girth: size };
}

/** The world length of an axis or of a limit's arm: in keeping with the smaller body, but readable at any zoom. */
export function guideLength({ subject, lens }: Sketch, c: number): number {
  const sizes = Array.from(subject.facts.endsOf(c), (node) => subject.reach(node) || subject.facts.spacing);
  return clamp(0.6 * Math.min(...sizes) * lens.scale, 11, 48) / lens.scale;
}

/** The draughtsman's centre line. */
export function axisLine(sketch: Sketch, through: Vec3, axis: Vec3, from: number, to: number): Figure {
  const ends = sketch.project([addScaled(through, axis, from), addScaled(through, axis, to)]);
  return line(ends, {
    stroke: sketch.palette.foreground,
    width: 1.1,
    opacity: 0.8,
    dash: [8, 3.5, 0.5, 3.5],
  });
}

/** Points on the circle about `centre` that starts along x and turns towards y. */
export function arcPoints(centre: Vec3, x: Vec3, y: Vec3, radius: number, from: number, to: number): Vec3[] {
  const steps = 28;
  return Array.from({ length: steps + 1 }, (_, i) => {
    const angle = from + ((to - from) * i) / steps;
    return addScaled(addScaled(centre, x, radius * Math.cos(angle)), y, radius * Math.sin(angle));
  });
}

/** The room that a limit leaves. */
export function limitStyle({ palette }: Sketch): Style {
  return { fill: palette.foreground, fillOpacity: 0.1, stroke: palette.foreground, width: 1, opacity: 0.6 };
}

/** Where B stands within a limit. */
export function needle(sketch: Sketch, from: Vec3, along: Vec3, length: number): Figure {
  const points = sketch.project([from, addScaled(from, along, 1.15 * length)]);

  return line(points, { stroke: sketch.palette.foreground, width: 1.5 });
}
