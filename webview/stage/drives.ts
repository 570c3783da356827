import { ZERO, add, cross, dot, subtract, vectorAt, type Vec3 } from "../../src/math/vec3";
import { toDegrees } from "../../src/math/trig";
import type { Topology } from "../../src/protocol";
import type { RunFrame } from "./run-frame";

/** In degrees or lengths a second, and as a torque or a force on B. */
export interface MotorState {
  readonly turns: boolean;
  /** B's anchor, and the axis. */
  readonly at: Vec3;
  readonly axis: Vec3;
  readonly speed: number;
  readonly actualSpeed: number;
  readonly force: number;
  readonly maxForce: number;
  /** It gives all that it has, and hardly moves or is driven back. */
  readonly stalled: boolean;
}

export function motorOf(runFrame: RunFrame, c: number): MotorState {
  const { topology, buffers, info } = runFrame;
  const turns = topology.kinds[topology.kind[c]].mark === "hinge";
  const figure = runFrame.figure(c);
  const [[, at], axis] = [runFrame.anchors(c, figure), figure.vector()];
  const [speed, maxForce, force] = figure.rest().subarray(-3);
  const spinOf = (node: number): Vec3 =>
    runFrame.isBody(node)
      ? vectorAt(buffers.velocity, topology.nodeCount + node - topology.particleCount)
      : ZERO;
  const [a, b] = Array.from(info.endsOf(c), (node) =>
    turns
      ? spinOf(node)
      : add(vectorAt(buffers.velocity, node), cross(spinOf(node), subtract(at, runFrame.position(node)))),
  );
  const actualSpeed = dot(subtract(b, a), axis) * (turns ? toDegrees(1) : 1);
  const stalled = speed !== 0 && Math.abs(force) >= 0.99 * maxForce && actualSpeed / speed < 0.1;
  return { turns, at, axis, speed, actualSpeed, force, maxForce, stalled };
}

/** Those that act in the frame that is under way, or next. */
export function oscillationsOf({ topology, buffers: { cursor } }: RunFrame): Topology["oscillations"] {
  return topology.oscillations.filter(
    ({ frame, frames }) => frame <= cursor.frame + 1 && cursor.frame + 1 < frame + frames,
  );
}
