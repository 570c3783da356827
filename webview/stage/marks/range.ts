import { addScaled, normalised, subtract } from "../../../src/math/vec3";
import { ConstraintState } from "../../../src/protocol";
import { direction, offset, type Point } from "../geometry/plane";
import type { RunFrame } from "../run-frame";
import { line, segments } from "../shapes";
import { anchorStuds } from "./anchors";
import type { Mark } from "./mark";
import { rod } from "./rod";

/** A ranged rod's least and greatest length. */
export function rangeOf(runFrame: RunFrame, c: number): number[] {
  return [...runFrame.figure(c).rest().subarray(-2)];
}

/** A rod with a stop at each end of its range, measured from A. Between them it is free, and thin. */
export const range: Mark = {
  ...rod,
  draw(context, c) {
    const { runFrame, palette, viewport, lineScale } = context;
    const taut = rod.draw(context, c);
    const [a, b] = runFrame.anchors(c);
    const along = direction(taut.centreLine[0], taut.centreLine[1]);
    const stops = rangeOf(runFrame, c)
      .filter((length) => length > 0 && length < Infinity)
      .map((length) => viewport.point(addScaled(a, normalised(subtract(b, a)), length)));
    const half = 3 + 4 * lineScale;
    const across = (at: Point): [Point, Point] => [offset(at, along, 0, -half), offset(at, along, 0, half)];
    const isFree = runFrame.buffers.states[c] === ConstraintState.slack;
    const body = isFree
      ? [
          line(taut.centreLine, { stroke: palette.muted, width: 1.6 * lineScale }),
          ...anchorStuds(context, c, taut.centreLine),
        ]
      : taut.shapes;
    const guides = [
      line([taut.centreLine[1], ...stops], { stroke: palette.muted, width: 1, dash: [2, 3] }),
      segments(stops.map(across), { stroke: palette.foreground, width: 1.8 }),
    ];
    return { ...taut, shapes: context.spacing < 14 ? body : [guides[0], ...body, guides[1]] };
  },
};
