import type { ErrorStyle } from "../draw-context";
import type { Point } from "../geometry/plane";
import { bar } from "../geometry/symbols";
import { line, type Path } from "../shapes";
import { anchorStuds } from "./anchors";
import type { Mark } from "./mark";

/** A straight bar: solid when stretched, hollow when compressed, dashed when its error is not a number. */
export function errorBar(a: Point, b: Point, errorStyle: ErrorStyle, background: string): Path {
  if (errorStyle.invalid)
    return line([a, b], { stroke: errorStyle.color, width: errorStyle.width, dash: [3, 6] });
  if (!errorStyle.hollow) return bar(a, b, errorStyle.width, { fill: errorStyle.color });
  const wall = errorStyle.width / 3.4;
  return bar(a, b, errorStyle.width - wall / 2, { fill: background, stroke: errorStyle.color, width: wall });
}

export const rod: Mark = {
  straight: true,
  anchors: (runFrame, c) => runFrame.anchors(c),
  draw(context, c) {
    const centreLine = context.project(context.runFrame.anchors(c));
    const errorStyle = context.errorStyle(c);
    const shapes = [
      errorBar(centreLine[0], centreLine[1], errorStyle, context.palette.background),
      ...anchorStuds(context, c, centreLine),
    ];
    return { shapes, centreLine, halfWidth: errorStyle.width / 2 };
  },
};
