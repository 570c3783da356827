import { clamp, distance, type Point } from "../geometry/plane";
import { circle, line, type Figure } from "../shapes";
import type { Sketch } from "../sketch";

/** The radius of a joint's sign. */
export function jointSize(sketch: Sketch): number {
  return clamp(0.85 * sketch.dot, 3, 6.5);
}

/** Thin arms from each end's centre to its anchor. */
export function anchorArms(sketch: Sketch, c: number, anchors: readonly Point[]): Figure[] {
  const style = { stroke: sketch.palette.foreground, width: 1, opacity: 0.55, dash: [1, 3] };
  return Array.from(sketch.subject.facts.endsOf(c), (node, end) => [sketch.at(node), anchors[end]])
    .filter(([centre, anchor]) => distance(centre, anchor) > 2)
    .map((arm) => line(arm, style));
}

/** Where a link is tied to a body. A particle is its own stud. */
export function anchorStuds(sketch: Sketch, c: number, anchors: readonly Point[]): Figure[] {
  const { subject, palette } = sketch;
  if (subject.topology.bodies.length === 0) return [];
  const style = { fill: palette.background, stroke: palette.foreground, width: 1.5 };
  return [
    ...anchorArms(sketch, c, anchors),
    ...anchors
      .filter((_, end) => subject.isBody(subject.facts.endsOf(c)[end]))
      .map((anchor) => circle(anchor, 0.55 * jointSize(sketch), style)),
  ];
}
