import { addScaled, cross, perpendicular, type Vec3 } from "../../../src/math/vec3";
import { hullOf } from "../geometry/plane";
import type { RunFrame } from "../run-frame";
import { line, polygon } from "../shapes";
import { ball, arcPoints, drawJoint, guideLength, limitStyle, needle, type JointFigure } from "./joint";
import type { Mark } from "./mark";

interface ConeFigure extends JointFigure {
  readonly axisA: Vec3;
  readonly axisB: Vec3;
  /** Between the axes, in radians. */
  readonly maxAngle: number;
}

export function coneFigure(runFrame: RunFrame, c: number): ConeFigure {
  const figure = runFrame.figure(c);
  const [a, b] = runFrame.anchors(c, figure);
  return { a, b, axisA: figure.vector(), axisB: figure.vector(), maxAngle: figure.number() };
}

export const cone: Mark = {
  ...ball,
  draw(context, c) {
    const { a, b, axisA, axisB, maxAngle } = coneFigure(context.runFrame, c);
    const angle = Math.min(maxAngle, Math.PI);
    const length = guideLength(context, c);
    const across = perpendicular(axisA);
    const mouth = addScaled(a, axisA, length * Math.cos(angle));
    const rim = context.project(
      arcPoints(mouth, across, cross(axisA, across), length * Math.sin(angle), 0, 2 * Math.PI),
    );

    const [socket, pin] = context.project([a, b]);
    const outline = hullOf([socket, ...rim]);
    const style = limitStyle(context);
    const guides = [
      polygon(outline, style),
      line(rim, { ...style, fill: undefined }),
      needle(context, a, axisB, length),
    ];
    return drawJoint(context, c, { socket, pin, guides });
  },
};
