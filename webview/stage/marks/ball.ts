import { drawJoint } from "./joint";
import type { Mark } from "./mark";

// Its figure is both anchors.

export const ball: Mark = {
  anchors: (subject, c) => subject.anchors(c),
  extent: (subject, c) => subject.anchors(c),
  draw(sketch, c) {
    const [socket, pin] = sketch.project(sketch.subject.anchors(c));
    return drawJoint(sketch, c, { socket, pin });
  },
};
