import { ConstraintState } from "../../../src/protocol";
import type { DrawContext } from "../draw-context";
import { direction, distance, offset, type Point } from "../geometry/plane";
import { cross } from "../geometry/symbols";
import { Layer, line, type Path } from "../shapes";
import type { MarkGeometry, Mark } from "./mark";

/** A broken constraint is two torn stubs, however far its ends have fallen apart. */
function stubs(context: DrawContext, [a, b]: readonly Point[]): Path[] {
  const length = Math.max(Math.min(0.4 * distance(a, b), 0.4 * context.spacing), context.dotRadius + 6);
  const { neutral, breakpoint } = context.palette;
  return [
    [a, b],
    [b, a],
  ].flatMap(([from, to]) => {
    const tip = offset(from, direction(from, to), length);
    return [
      line([from, tip], { stroke: neutral, width: 2.2 * context.lineScale }),
      cross(tip, 1 + 2.4 * context.lineScale, { stroke: breakpoint, width: 1.6 }),
    ];
  });
}

/** A constraint of any kind that no longer acts. A disabled one is a faint dotted line. */
export function drawInactive(context: DrawContext, c: number, mark: Mark): MarkGeometry {
  const { runFrame, palette } = context;
  const anchors = mark.anchors && context.project(mark.anchors(runFrame, c));
  const centreLine = anchors ?? mark.draw(context, c).centreLine;
  if (anchors && runFrame.buffers.states[c] === ConstraintState.broken) {
    const [a, b] = anchors;
    const stub = [a, offset(a, direction(a, b), Math.min(distance(a, b), 0.4 * context.spacing))];
    return { shapes: stubs(context, anchors), centreLine: stub, halfWidth: 2 };
  }
  const dotted = line(centreLine, { stroke: palette.neutral, width: 1.4, dash: [0.5, 5] });
  return { shapes: [dotted], centreLine, halfWidth: 1, layer: Layer.area };
}
