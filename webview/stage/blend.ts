import { distanceBetween, type Vec3 } from "../../src/math/vec3";
import { ConstraintState } from "../../src/protocol";
import { markOf } from "./marks/registry";
import { RunFrame } from "./run-frame";

function interpolateNumbers(from: Float64Array, to: Float64Array, fraction: number): Float64Array {
  if (from.length !== to.length) return to;
  return to.map((value, i) =>
    Number.isFinite(value - from[i]) ? from[i] + (value - from[i]) * fraction : value,
  );
}

/** A run part of the way through a step. Only its geometry lags: every number that is printed is the new one. */
export function interpolateRunFrames(from: RunFrame, to: RunFrame, fraction: number): RunFrame {
  const pose = interpolateNumbers(from.pose, to.pose, fraction);
  for (let at = 3 * to.topology.nodeCount; at < pose.length; at += 4) {
    const length = Math.hypot(...pose.subarray(at, at + 4));
    // Half way between q and -q, which are one orientation, lies zero.
    for (let i = at; i < at + 4; i++) pose[i] = length > 0.5 ? pose[i] / length : to.pose[i];
  }
  const figures = interpolateNumbers(from.buffers.figures, to.buffers.figures, fraction);
  return new RunFrame(to.topology, { ...to.buffers, figures }, pose);
}

/** A run with one node held elsewhere, and the errors that this gives the links between particles on it. */
export function withNodeAt(runFrame: RunFrame, node: number, to: Vec3): RunFrame {
  const { topology, buffers, info } = runFrame;
  const pose = runFrame.pose.slice();
  pose.set(to, 3 * node);
  const errors = buffers.errors.slice();
  const states = buffers.states.slice();
  for (const c of info.constraintsOn(node)) {
    const [a, b] = info.endsOf(c);
    if (
      Number.isNaN(topology.restLength[c]) ||
      runFrame.isBody(a) ||
      runFrame.isBody(b) ||
      !runFrame.isLive(c)
    )
      continue;
    const stretch = distanceBetween(pose, a, b) - topology.restLength[c];
    const slack = stretch < 0 && markOf(topology, c).slackens === true;
    errors[c] = slack ? 0 : stretch;
    states[c] = slack ? ConstraintState.slack : ConstraintState.active;
  }
  return new RunFrame(topology, { ...buffers, pose, errors, states });
}
