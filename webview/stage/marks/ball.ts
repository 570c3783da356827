import { drawJoint } from "./joint";
import type { Mark } from "./mark";

// Its figure is both anchors.

export const ball: Mark = {
  anchors: (runFrame, c) => runFrame.anchors(c),
  extent: (runFrame, c) => runFrame.anchors(c),
  draw(context, c) {
    const [socket, pin] = context.project(context.runFrame.anchors(c));
    return drawJoint(context, c, { socket, pin });
  },
};
