import { addScaled, dot, subtract, type Vec3 } from "../../../src/math/vec3";
import { clamp, direction, offset, type Point } from "../geometry/plane";
import type { RunFrame } from "../run-frame";
import { segments } from "../shapes";
import { ball, axisLine, drawJoint, guideLength, type JointFigure } from "./joint";
import type { Mark } from "./mark";

interface SliderFigure extends JointFigure {
  readonly axis: Vec3;
  /** Of B's travel along the axis, from A. */
  readonly limits: readonly [low: number, high: number];
}

export function sliderFigure(runFrame: RunFrame, c: number): SliderFigure {
  const figure = runFrame.figure(c);
  const [a, b] = runFrame.anchors(c, figure);
  return { a, b, axis: figure.vector(), limits: [figure.number(), figure.number()] };
}

/** A rail with a stop at each limit. The socket is the carriage: the nearest place on it that B may take. */
export const slider: Mark = {
  ...ball,
  extent(runFrame, c) {
    const { a, b, axis, limits } = sliderFigure(runFrame, c);
    const near = limits.filter((limit) => Math.abs(limit) < 4 * runFrame.topology.size);
    return [a, b, ...near.map((limit) => addScaled(a, axis, limit))];
  },
  draw(context, c) {
    const { a, b, axis, limits } = sliderFigure(context.runFrame, c);
    const travel = clamp(dot(subtract(b, a), axis), limits[0], limits[1]);
    const along = (distance: number): Point => context.viewport.point(addScaled(a, axis, distance));
    const overrun = guideLength(context, c);
    const from = Number.isFinite(limits[0]) ? limits[0] : Math.min(0, travel) - overrun;
    const to = Number.isFinite(limits[1]) ? limits[1] : Math.max(0, travel) + overrun;

    const heading = direction(along(from), along(from + overrun));
    const across = (distance: number, by: number): Point => offset(along(distance), heading, 0, by);
    const half = 3.5 * context.lineScale;
    const rails = [-half, half].map((by): [Point, Point] => [across(from, by), across(to, by)]);
    const stops = limits
      .filter(Number.isFinite)
      .map((at): [Point, Point] => [across(at, -half - 7), across(at, half + 7)]);
    const { foreground, muted } = context.palette;
    const guides = [
      axisLine(context, a, axis, 0, clamp(0, from, to)),
      segments(rails, { stroke: muted, width: 1.2 }),
      segments(stops, { stroke: foreground, width: 2.5 }),
    ];
    return drawJoint(context, c, {
      socket: along(travel),
      pin: context.viewport.point(b),
      square: true,
      guides,
    });
  },
};
