import { ConstraintState } from "../../../src/protocol";
import { cross } from "../geometry/figures";
import { direction, distance, offset, type Point } from "../geometry/plane";
import { Layer, line, type Figure } from "../shapes";
import type { Sketch } from "../sketch";
import type { Drawing, Mark } from "./mark";

/** A broken constraint is two torn stubs, however far its ends have fallen apart. */
function stubs(sketch: Sketch, [a, b]: readonly Point[]): Figure[] {
  const length = Math.max(Math.min(0.4 * distance(a, b), 0.4 * sketch.spacing), sketch.dot + 6);
  const { neutral, breakpoint } = sketch.palette;
  return [
    [a, b],
    [b, a],
  ].flatMap(([from, to]) => {
    const tip = offset(from, direction(from, to), length);
    return [
      line([from, tip], { stroke: neutral, width: 2.2 * sketch.weight }),
      cross(tip, 1 + 2.4 * sketch.weight, { stroke: breakpoint, width: 1.6 }),
    ];
  });
}

/** A constraint of any kind that no longer acts. A disabled one is a faint dotted line. */
export function drawRetired(sketch: Sketch, c: number, mark: Mark): Drawing {
  const { subject, palette } = sketch;
  const anchors = mark.anchors && sketch.project(mark.anchors(subject, c));
  const spine = anchors ?? mark.draw(sketch, c).spine;
  if (anchors && subject.moment.states[c] === ConstraintState.broken) {
    const [a, b] = anchors;
    const stub = [a, offset(a, direction(a, b), Math.min(distance(a, b), 0.4 * sketch.spacing))];
    return { shapes: stubs(sketch, anchors), spine: stub, girth: 2 };
  }
  const dotted = line(spine, { stroke: palette.neutral, width: 1.4, dash: [0.5, 5] });
  return { shapes: [dotted], spine, girth: 1, layer: Layer.area };
}
