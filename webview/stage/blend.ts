import { distanceBetween, type Vec3 } from "../../src/math/vec3";
import { ConstraintState } from "../../src/protocol";
import { markOf } from "./marks/registry";
import { Subject } from "./subject";

function blendNumbers(from: Float64Array, to: Float64Array, share: number): Float64Array {
  if (from.length !== to.length) return to;
  return to.map((value, i) =>
    Number.isFinite(value - from[i]) ? from[i] + (value - from[i]) * share : value,
  );
}

/** A run part of the way through a step. Only its geometry lags: every number that is printed is the new one. */
export function blendSubjects(from: Subject, to: Subject, share: number): Subject {
  const pose = blendNumbers(from.pose, to.pose, share);
  for (let at = 3 * to.topology.nodeCount; at < pose.length; at += 4) {
    const length = Math.hypot(...pose.subarray(at, at + 4));
    // Half way between q and -q, which are one orientation, lies zero.
    for (let i = at; i < at + 4; i++) pose[i] = length > 0.5 ? pose[i] / length : to.pose[i];
  }
  const figures = blendNumbers(from.moment.figures, to.moment.figures, share);
  return new Subject(to.topology, { ...to.moment, figures }, pose);
}

/** A run with one node held elsewhere, and the errors that this gives the links between particles on it. */
export function withNodeAt(subject: Subject, node: number, to: Vec3): Subject {
  const { topology, moment, facts } = subject;
  const pose = subject.pose.slice();
  pose.set(to, 3 * node);
  const errors = moment.errors.slice();
  const states = moment.states.slice();
  for (const c of facts.constraintsOn(node)) {
    const [a, b] = facts.endsOf(c);
    if (Number.isNaN(topology.restLength[c]) || subject.isBody(a) || subject.isBody(b) || !subject.isLive(c))
      continue;
    const stretch = distanceBetween(pose, a, b) - topology.restLength[c];
    const slack = stretch < 0 && markOf(topology, c).slackens === true;
    errors[c] = slack ? 0 : stretch;
    states[c] = slack ? ConstraintState.slack : ConstraintState.active;
  }
  return new Subject(topology, { ...moment, pose, errors, states });
}
