import type { Vec3 } from "../../../src/math/vec3";
import { clamp, distance } from "../geometry/plane";
import { coil } from "../geometry/symbols";
import { isSpacious } from "../layout";
import type { RunFrame } from "../run-frame";
import { line } from "../shapes";
import { anchorStuds } from "./anchors";
import type { Mark } from "./mark";

interface SpringFigure {
  readonly forceOnA: Vec3;
  readonly anchors: [Vec3, Vec3];
}

export function springFigure(runFrame: RunFrame, c: number): SpringFigure {
  const figure = runFrame.figure(c);
  return { forceOnA: figure.vector(), anchors: runFrame.anchors(c, figure) };
}

export const spring: Mark = {
  anchors: (runFrame, c) => springFigure(runFrame, c).anchors,
  // Not the whole figure: this is read for every spring, even of a large scene.
  force: (runFrame, c) => runFrame.figure(c).vector(),
  draw(context, c) {
    const { runFrame, viewport } = context;
    const centreLine = context.project(springFigure(runFrame, c).anchors);
    const errorStyle = context.errorStyle(c);
    // The turns follow from the rest length alone, so that stretch shows as their spread.
    const relaxed = Math.max(runFrame.topology.restLength[c], 0.5 * runFrame.info.spacing) * viewport.scale;
    const radius = clamp(0.14 * relaxed, 2, isSpacious(viewport.rect) ? 19 : 11);
    const turns = Math.round(clamp(relaxed / (1.25 * radius) - 1, 3, 13));
    const lead = Math.min(context.dotRadius + radius, distance(centreLine[0], centreLine[1]) / 5);
    const width = clamp(0.42 * errorStyle.width, 1, 0.3 * radius + 0.4);
    const wire = coil(centreLine[0], centreLine[1], turns, radius, lead);
    return {
      shapes: [line(wire, { stroke: errorStyle.color, width }), ...anchorStuds(context, c, centreLine)],
      centreLine,
      halfWidth: radius,
      wire,
    };
  },
};
