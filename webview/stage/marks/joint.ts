import { addScaled, type Vec3 } from "../../../src/math/vec3";
import type { DrawContext } from "../draw-context";
import { clamp, distance, type Point } from "../geometry/plane";
import { regularPolygon } from "../geometry/symbols";
import { circle, line, type Path, type Style } from "../shapes";
import { anchorArms, jointSize } from "./anchors";
import type { Mark, MarkGeometry } from "./mark";
import { errorBar } from "./rod";

// What every joint shares: a socket at A's anchor, a pin at B's, and the gap between them.
// When the joint holds, the pin sits in the socket.

/** Every joint's figure starts with its anchors, in world space. */
export interface JointFigure {
  readonly a: Vec3;
  readonly b: Vec3;
}

export const ball: Mark = {
  anchors: (runFrame, c) => runFrame.anchors(c),
  extent: (runFrame, c) => runFrame.anchors(c),
  draw(context, c) {
    const [socket, pin] = context.project(context.runFrame.anchors(c));
    return drawJoint(context, c, { socket, pin });
  },
};

/** A square peg in a square socket: it cannot turn. */
export const weld: Mark = {
  ...ball,
  draw(context, c) {
    const [socket, pin] = context.project(context.runFrame.anchors(c));
    return drawJoint(context, c, { socket, pin, square: true });
  },
};

export interface JointParts {
  readonly socket: Point;
  readonly pin: Point;
  readonly square?: boolean;
  /** Axes and limits, drawn underneath. */
  readonly guides?: readonly Path[];
}

export function drawJoint(
  context: DrawContext,
  c: number,
  { socket, pin, square, guides = [] }: JointParts,
): MarkGeometry {
  const { runFrame, palette } = context;
  const errorStyle = context.errorStyle(c);
  const ends = Array.from(runFrame.info.endsOf(c));
  const anchors = context.project(runFrame.anchors(c));
  // A socket at the very centre of a particle goes round it.
  const under = ends.filter((node) => !runFrame.isBody(node) && distance(context.at(node), socket) < 2);
  const size = Math.max(jointSize(context), ...under.map((node) => Math.min(context.radius(node), 20) + 3.5));
  const sign = (at: Point, radius: number, style: Style): Path =>
    square ? regularPolygon(at, 1.3 * radius, 4, style, 0.5) : circle(at, radius, style);

  const thin = { ...errorStyle, width: 0.7 * errorStyle.width, hollow: false };
  const shapes = [
    ...guides,
    ...anchorArms(context, c, anchors),
    ...(distance(socket, pin) > 1 ? [errorBar(socket, pin, thin, palette.background)] : []),
    sign(socket, size, {
      fill: palette.background,
      fillOpacity: 0.85,
      stroke: palette.foreground,
      width: 1.5,
    }),
    sign(pin, 0.55 * jointSize(context), { fill: errorStyle.color }),
  ];
  return { shapes, centreLine: [socket, pin], halfWidth: size };
}

/** The world length of an axis or of a limit's arm: in keeping with the smaller body, but readable at any zoom. */
export function guideLength({ runFrame, viewport }: DrawContext, c: number): number {
  const sizes = Array.from(
    runFrame.info.endsOf(c),
    (node) => runFrame.boundingRadius(node) || runFrame.info.spacing,
  );
  return clamp(0.6 * Math.min(...sizes) * viewport.scale, 11, 48) / viewport.scale;
}

/** The draughtsman's centre line. */
export function axisLine(context: DrawContext, through: Vec3, axis: Vec3, from: number, to: number): Path {
  const ends = context.project([addScaled(through, axis, from), addScaled(through, axis, to)]);
  return line(ends, {
    stroke: context.palette.foreground,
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
export function limitStyle({ palette }: DrawContext): Style {
  return { fill: palette.foreground, fillOpacity: 0.1, stroke: palette.foreground, width: 1, opacity: 0.6 };
}

/** Where B stands within a limit. */
export function needle(context: DrawContext, from: Vec3, along: Vec3, length: number): Path {
  const points = context.project([from, addScaled(from, along, 1.15 * length)]);

  return line(points, { stroke: context.palette.foreground, width: 1.5 });
}
