import type { DrawContext } from "../draw-context";
import { clamp, distance, type Point } from "../geometry/plane";
import { circle, line, type Path } from "../shapes";

/** The radius of a joint's sign. */
export function jointSize(context: DrawContext): number {
  return clamp(0.85 * context.dotRadius, 3, 6.5);
}

/** Thin arms from each end's centre to its anchor. */
export function anchorArms(context: DrawContext, c: number, anchors: readonly Point[]): Path[] {
  const style = { stroke: context.palette.foreground, width: 1, opacity: 0.55, dash: [1, 3] };
  const { info } = context.runFrame;
  return Array.from(info.endsOf(c), (node, end) => [
    info.isScenery(node) ? anchors[end] : context.at(node),
    anchors[end],
  ])
    .filter(([centre, anchor]) => distance(centre, anchor) > 2)
    .map((arm) => line(arm, style));
}

/** Where a link is tied to a body. A particle is its own stud. */
export function anchorStuds(context: DrawContext, c: number, anchors: readonly Point[]): Path[] {
  const { runFrame, palette } = context;
  if (runFrame.topology.bodies.length === 0) return [];
  const style = { fill: palette.background, stroke: palette.foreground, width: 1.5 };
  return [
    ...anchorArms(context, c, anchors),
    ...anchors
      .filter((_, end) => runFrame.isBody(runFrame.info.endsOf(c)[end]))
      .map((anchor) => circle(anchor, 0.55 * jointSize(context), style)),
  ];
}
