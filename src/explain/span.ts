import { KINDS } from "../constraints/registry";
import { endsOf, type System } from "../constraints/system";
import { distanceBetween, magnitude, subtract, vectorAt, type Vec3 } from "../math/vec3";
import { measure } from "../solver/measure";
import { beyondNoise, standingAt, type Assessment } from "./assessment";
import type { Solution } from "./exact/solve";
import type { Profile } from "./explanation";
import { groupsOf, isLink, lengthAcross, pathDownTo, pathsToPins, traitsOf } from "./structure";

/** A way along loaded links from one pin to another. */
export interface Span {
  readonly pins: readonly [number, number];
  readonly constraints: readonly number[];
  readonly length: number;
  /** How far apart its ends are. */
  readonly apart: number;
}

/** Goes from a node along each link, and across each body between its anchors. */
export function wayAlong(
  system: System,
  node: number,
  links: readonly number[],
): { length: number; from: Vec3; to: Vec3 } {
  const points: Vec3[] = [];
  let length = 0;
  for (const c of links) {
    const [a, b] = endsOf(system, c);
    const figure: number[] = [];
    KINDS[system.kind[c]].figure?.(system, c, figure);
    const anchors =
      figure.length > 0
        ? [0, 1].map((end) => vectorAt(figure, end))
        : [a, b].map((end) => vectorAt(system.pose, end));
    const [near, far] = node === a ? anchors : anchors.toReversed();
    length += magnitude(subtract(near, points.at(-1) ?? near)) + (traitsOf(system, c).length ?? 0);
    points.push(near, far);
    node = node === a ? b : a;
  }
  return { length, from: points[0], to: points[points.length - 1] };
}

/** Without the ropes that carry nothing. */
function loadedConstraints({ hanging, judged }: Assessment, { forces }: Solution): Int32Array {
  return hanging.constraints.filter((c) => !traitsOf(judged.system, c).oneSided || forces[c] > 0);
}

/** Of the ways between two pins that hold up what hangs lowest, that with the least length to spare. */
export function tightestSpan(assessment: Assessment, solution: Solution): Span | null {
  const { judged, hanging, depth } = assessment;
  const { system } = judged;
  const { pose } = solution;
  const loaded = loadedConstraints(assessment, solution);
  const paths = pathsToPins(system, loaded, pose);
  const links = [...loaded].filter((c) => isLink(system, c));
  // Pins that a link joins directly are one support, as along the top of a cloth.
  const rails = links
    .map((c) => endsOf(system, c))
    .filter((ends) => ends.every((node) => system.inverseMass[node] === 0));
  const support = groupsOf(system.nodeCount, rails);

  let best: { c: number; length: number; ratio: number } | null = null;
  for (const c of links) {
    const [a, b] = endsOf(system, c);
    const holdsLowest = depth && [a, b].some((node) => hanging.group[node] === hanging.group[depth.node]);
    if (!holdsLowest || paths.pin[a] < 0 || support[paths.pin[a]] === support[paths.pin[b]]) continue;
    const length = paths.length[a] + lengthAcross(system, c, pose, a, b) + paths.length[b];
    const ratio = length / distanceBetween(pose, paths.pin[a], paths.pin[b]);
    if (!best || ratio < best.ratio) best = { c, length, ratio };
  }
  if (!best) return null;
  const [a, b] = endsOf(system, best.c);
  const pins = [paths.pin[a], paths.pin[b]] as const;
  const constraints = [...pathDownTo(paths, a), best.c, ...pathDownTo(paths, b).reverse()];
  const hasAnchors = (c: number): boolean => isLink(system, c) && !KINDS[system.kind[c]].force;
  if (system.nodeCount === system.particleCount || !constraints.every(hasAnchors))
    return { pins, constraints, length: best.length, apart: distanceBetween(pose, ...pins) };
  const { length, from, to } = wayAlong({ ...system, pose }, pins[0], constraints);
  return { pins, constraints, length, apart: magnitude(subtract(to, from)) };
}

/** From pin to pin if what hangs lowest lies on the way, else from its pin down to it. */
export function profileOf(assessment: Assessment, solution: Solution): Profile | null {
  const { judged, depth, rest } = assessment;
  if (!depth || !rest) return null;
  const span = tightestSpan(assessment, solution)?.constraints;
  const constraints = Int32Array.from(
    span?.some((c) => endsOf(judged.system, c).includes(depth.node))
      ? span
      : pathDownTo(
          pathsToPins(judged.system, loadedConstraints(assessment, solution), solution.pose),
          depth.node,
        ),
  );
  if (constraints.length < 2) return null;
  const exact = standingAt(judged, judged);
  exact.system.pose.set(solution.pose);
  const along = (valueOf: (c: number) => number): Float64Array => Float64Array.from(constraints, valueOf);
  const stretchAt = (c: number): number =>
    (traitsOf(judged.system, c).compliance ?? 0) > 0 ? measure(exact, c).error : 0;
  return {
    constraints,
    tension: along((c) => rest.forces[c]),
    // A taut or impossible line has no finite tension.
    exactTension: along((c) => (solution.culprits.includes(c) ? NaN : solution.forces[c])),
    stretch: along((c) => beyondNoise(measure(judged, c).error, judged.model)),
    exactStretch: along(stretchAt),
  };
}
