import { bar } from "../geometry/figures";
import type { Point } from "../geometry/plane";
import { line, type Figure } from "../shapes";
import type { Ink } from "../sketch";
import { anchorStuds } from "./anchors";
import type { Mark } from "./mark";

/** A straight bar: solid when stretched, hollow when compressed, dashed when its error is not a number. */
export function errorBar(a: Point, b: Point, ink: Ink, background: string): Figure {
  if (ink.invalid) return line([a, b], { stroke: ink.color, width: ink.width, dash: [3, 6] });
  if (!ink.hollow) return bar(a, b, ink.width, { fill: ink.color });
  const wall = ink.width / 3.4;
  return bar(a, b, ink.width - wall / 2, { fill: background, stroke: ink.color, width: wall });
}

export const rod: Mark = {
  straight: true,
  anchors: (subject, c) => subject.anchors(c),
  draw(sketch, c) {
    const spine = sketch.project(sketch.subject.anchors(c));
    const ink = sketch.ink(c);
    const shapes = [
      errorBar(spine[0], spine[1], ink, sketch.palette.background),
      ...anchorStuds(sketch, c, spine),
    ];
    return { shapes, spine, girth: ink.width / 2 };
  },
};
