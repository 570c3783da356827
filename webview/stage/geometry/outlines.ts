// A body's parts, in its own frame and in the world.
import { max, min } from "d3";
import {
  AXES,
  ZERO,
  add,
  addScaled,
  dot,
  rotated,
  subtract,
  vectorAt,
  type Vec3,
} from "../../../src/math/vec3";
import { orientationAt, type Body, type Outline, type Topology } from "../../../src/protocol";
import { clamp } from "./plane";

/** A point of a body, and how far the body reaches round it. */
export interface Extreme {
  readonly point: Vec3;
  readonly radius: number;
}

/** A box's corners are numbered by three bits, one for each axis. */
const BOX_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

export function outlinesOf({ shape, outlines }: Body): readonly Outline[] {
  if (outlines) return outlines;
  if ("sphere" in shape) return [{ ball: shape.sphere, at: ZERO }];
  const [x, y, z] = shape.box;
  const corner = (i: number): Vec3 => [((i & 1) - 0.5) * x, (((i >> 1) & 1) - 0.5) * y, ((i >> 2) - 0.5) * z];
  if (z === 0) return [{ polygon: [0, 1, 3, 2].map(corner) }];
  return [{ corners: [0, 1, 2, 3, 4, 5, 6, 7].map(corner), faces: BOX_FACES }];
}

/** In any pose of the run's nodes. */
export function placedOutlines(topology: Topology, node: number, pose: Float64Array): Outline[] {
  const [centre, at] = [vectorAt(pose, node), orientationAt(topology, node)];
  const place = (point: Vec3): Vec3 => add(centre, rotated(point, pose, at));
  return outlinesOf(topology.bodies[node - topology.particleCount]).map((part): Outline => {
    if ("ball" in part) return { ...part, at: place(part.at) };
    if ("polygon" in part) return { polygon: part.polygon.map(place) };
    return "line" in part
      ? { ...part, line: part.line.map(place) }
      : { ...part, corners: part.corners.map(place) };
  });
}

export function extremesOf(part: Outline): Extreme[] {
  if ("ball" in part) return [{ point: part.at, radius: part.ball }];
  if ("line" in part) return part.line.map((point) => ({ point, radius: part.radius }));
  return ("polygon" in part ? part.polygon : part.corners).map((point) => ({ point, radius: 0 }));
}

/** For each part of a body, the point nearest to `target` of the box around that part. */
export function nearestPoints(topology: Topology, node: number, pose: Float64Array, target: Vec3): Vec3[] {
  const [centre, at] = [vectorAt(pose, node), orientationAt(topology, node)];
  const axes = AXES.map((axis) => rotated(axis, pose, at));
  return outlinesOf(topology.bodies[node - topology.particleCount]).map((part) => {
    const extremes = extremesOf(part);
    return axes.reduce((point, axis, i) => {
      const low = min(extremes, ({ point, radius }) => point[i] - radius) ?? 0;
      const high = max(extremes, ({ point, radius }) => point[i] + radius) ?? 0;
      return addScaled(point, axis, clamp(dot(subtract(target, centre), axis), low, high));
    }, centre);
  });
}
