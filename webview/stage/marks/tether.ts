import { ConstraintState } from "../../../src/protocol";
import { Layer, line } from "../shapes";
import type { Mark } from "./mark";

/** More than this many fade, so that a fan of them never hides the cloth that it holds. */
const FEW = 30;

/** One of a builder's `tethers`: a hairline behind the links, and fainter still while it is slack. */
export const tether: Mark = {
  anchors: (runFrame, c) => runFrame.anchors(c),
  slackens: true,
  draw(context, c) {
    const { runFrame, palette } = context;
    const centreLine = context.project(runFrame.anchors(c));
    const taut = runFrame.buffers.states[c] === ConstraintState.active;
    const opacity = (taut ? 0.45 : 0.2) * Math.min(1, Math.sqrt(FEW / runFrame.info.tetherCount));
    const shapes = [line(centreLine, { stroke: palette.muted, width: 1, opacity })];
    return { shapes, centreLine, halfWidth: 0.5, layer: Layer.area };
  },
};
