import { ball } from "./ball";
import { drawJoint } from "./joint";
import type { Mark } from "./mark";

/** A square peg in a square socket: it cannot turn. */
export const weld: Mark = {
  ...ball,
  draw(sketch, c) {
    const [socket, pin] = sketch.project(sketch.subject.anchors(c));
    return drawJoint(sketch, c, { socket, pin, square: true });
  },
};
