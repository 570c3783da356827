import { mean } from "d3";
import type { Point } from "../geometry/plane";
import { segments } from "../shapes";
import type { Mark } from "./mark";

/** Lines from the middle to each end: how a kind looks until it has a mark of its own. */
export const spokes: Mark = {
  straight: true,
  draw(context, c) {
    const ends = Array.from(context.runFrame.info.endsOf(c), (node) => context.at(node));
    const hub: Point = [mean(ends, ([x]) => x) ?? NaN, mean(ends, ([, y]) => y) ?? NaN];
    const lines = ends.map((end): [Point, Point] => [hub, end]);
    const { color, width } = context.errorStyle(c);
    return {
      shapes: [segments(lines, { stroke: color, width: 0.6 * width })],
      centreLine: lines.flat(),
      halfWidth: width / 2,
    };
  },
};
