import { vectorAt, addScaled, cross, perpendicular } from "../../../src/math/vec3";
import { hullOf } from "../geometry/plane";
import { line, polygon } from "../shapes";
import { ball, arcPoints, drawJoint, guideLength, limitStyle, needle } from "./joint";
import type { Mark } from "./mark";

// Its figure is both anchors, both axes, and the largest angle between them in radians.

export const cone: Mark = {
  ...ball,
  draw(context, c) {
    const figure = context.runFrame.figure(c);
    const [a, b, axisA, axisB] = [0, 1, 2, 3].map((i) => vectorAt(figure, i));
    const angle = Math.min(figure[12], Math.PI);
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
