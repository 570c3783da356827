import { ball } from "./ball";
import { drawJoint } from "./joint";
import type { Mark } from "./mark";

/** A square peg in a square socket: it cannot turn. */
export const weld: Mark = {
  ...ball,
  draw(context, c) {
    const [socket, pin] = context.project(context.runFrame.anchors(c));
    return drawJoint(context, c, { socket, pin, square: true });
  },
};
