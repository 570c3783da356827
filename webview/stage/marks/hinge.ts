import { ZERO, cross, dot, subtract, type Vec3 } from "../../../src/math/vec3";
import type { Point } from "../geometry/plane";
import type { RunFrame } from "../run-frame";
import { line, polygon } from "../shapes";
import {
  ball,
  arcPoints,
  axisLine,
  drawJoint,
  guideLength,
  limitStyle,
  needle,
  type JointFigure,
} from "./joint";
import type { Mark } from "./mark";

interface HingeFigure extends JointFigure {
  readonly axisA: Vec3;
  readonly axisB: Vec3;
  /** Directions fixed in each body, which coincide at an angle of zero. */
  readonly zeroA: Vec3;
  readonly zeroB: Vec3;
  /** The limits, in radians. */
  readonly low: number;
  readonly high: number;
}

export function hingeFigure(runFrame: RunFrame, c: number): HingeFigure {
  const figure = runFrame.figure(c);
  const [a, b] = runFrame.anchors(c, figure);
  const [axisA, axisB] = [figure.vector(), figure.vector()];
  const [zeroA, zeroB] = [figure.vector(), figure.vector()];
  return { a, b, axisA, axisB, zeroA, zeroB, low: figure.number(), high: figure.number() };
}

const ALIGNED = Math.cos(0.02);

export const hinge: Mark = {
  ...ball,
  draw(context, c) {
    const { a, b, axisA, axisB, zeroA, zeroB, low, high } = hingeFigure(context.runFrame, c);
    const length = guideLength(context, c);
    const arc = (radius: number, from: number, to: number): Point[] =>
      context.project(arcPoints(a, zeroA, cross(axisA, zeroA), radius, from, to));

    const [socket, pin] = context.project([a, b]);
    // The zero angle may point anywhere. Needle and limits are turned together, until the needle points into B.
    const intoB = subtract(context.runFrame.position(context.runFrame.info.endsOf(c)[1]), b);
    const sideB = cross(axisB, zeroB);
    const [x, y] = [dot(intoB, zeroB), dot(intoB, sideB)];
    const turn = Math.hypot(x, y) > 1e-6 * length ? Math.atan2(y, x) : 0;
    const [pointing] = arcPoints(ZERO, zeroB, sideB, 1, turn, turn);
    const guides = Number.isFinite(high - low)
      ? [
          polygon([socket, ...arc(length, low + turn, high + turn)], limitStyle(context)),
          needle(context, a, pointing, length),
        ]
      : [line(arc(0.5 * length, 0, 2 * Math.PI), { ...limitStyle(context), fill: undefined })];
    guides.push(axisLine(context, a, axisA, -length, length));
    if (dot(axisA, axisB) < ALIGNED)
      guides.push({ ...axisLine(context, b, axisB, -length, length), stroke: context.errorStyle(c).color });
    return drawJoint(context, c, { socket, pin, guides });
  },
};
