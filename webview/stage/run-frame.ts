import { vectorAt, type Vec3 } from "../../src/math/vec3";
import {
  orientationAt,
  ConstraintState,
  type AnyItem,
  type RunSnapshot,
  type Topology,
} from "../../src/protocol";
import { placeOfContact } from "../contacts";
import { motionOf } from "../names";
import { TopologyInfo } from "./topology-info";

/** The part of a run's snapshot that is drawn. */
export type RunBuffers = Pick<
  RunSnapshot,
  | "cursor"
  | "next"
  | "order"
  | "pose"
  | "velocity"
  | "absent"
  | "current"
  | "deltas"
  | "pending"
  | "errors"
  | "forces"
  | "states"
  | "figureStart"
  | "figures"
  | "contacts"
  | "h"
>;

/** Reads the numbers that a kind's `figure` wrote for one constraint, in the order that it wrote them. */
class FigureReader {
  private at = 0;

  constructor(private readonly numbers: Float64Array) {}

  get done(): boolean {
    return this.at >= this.numbers.length;
  }

  number(): number {
    return this.numbers[this.at++];
  }

  vector(): Vec3 {
    return [this.number(), this.number(), this.number()];
  }

  rest(): Float64Array {
    return this.numbers.subarray(this.at);
  }
}

/** One run at one cursor, in world space. */
export class RunFrame {
  readonly info: TopologyInfo;

  constructor(
    readonly topology: Topology,
    readonly buffers: RunBuffers,
    /** The pose to draw. It is not the snapshot's own during an animation or a drag, or where that holds a NaN. */
    readonly pose: Float64Array = buffers.pose,
  ) {
    this.info = TopologyInfo.of(topology);
  }

  position(node: number): Vec3 {
    return vectorAt(this.pose, node);
  }

  /** Where a body's quaternion starts in a pose. */
  orientationAt(node: number): number {
    return orientationAt(this.topology, node);
  }

  isBody(node: number): boolean {
    return node >= this.topology.particleCount;
  }

  /** True for a body that is drawn behind the rest: by the depth of its centre, a floor would hide what stands on it. */
  isBehind(node: number): boolean {
    const { topology, buffers } = this;
    return (
      this.info.isScenery(node) ||
      (topology.engine !== null && this.isBody(node) && motionOf(topology, buffers, node) === "static")
    );
  }

  restLength(c: number): number {
    return (this.buffers.current ?? this.topology).restLength[c];
  }

  /** False for what a game's world does not have at this moment, and for two that are far apart. */
  has({ sort, index }: AnyItem): boolean {
    if (sort === "contact") return placeOfContact(this.buffers, index) >= 0;
    return !this.buffers.absent?.[sort === "node" ? index : this.topology.nodeCount + index];
  }

  /** True for a node whose position is NaN or infinite. */
  isNonFinite(node: number): boolean {
    const { pose } = this.buffers;
    return !Number.isFinite(pose[3 * node] + pose[3 * node + 1] + pose[3 * node + 2]);
  }

  /** False for a constraint that is disabled, broken or absent. */
  isLive(c: number): boolean {
    const state = this.buffers.states[c];
    return (
      state !== ConstraintState.disabled &&
      state !== ConstraintState.broken &&
      !this.buffers.absent?.[this.topology.nodeCount + c]
    );
  }

  figure(c: number): FigureReader {
    const { figures, figureStart } = this.buffers;
    return new FigureReader(figures.subarray(figureStart[c], figureStart[c + 1]));
  }

  /** The two points that a constraint acts on: the next two of its figure, or its ends if that has no more. */
  anchors(c: number, figure = this.figure(c)): [Vec3, Vec3] {
    const [a, b] = this.info.endsOf(c);
    return figure.done ? [this.position(a), this.position(b)] : [figure.vector(), figure.vector()];
  }

  /** The radius at each end of a link that things hit, or null. An end on a body has that of the other. */
  thickness(c: number): [number, number] | null {
    if (!this.topology.collides?.[c]) return null;
    const [a, b] = Array.from(this.info.endsOf(c), (node) =>
      this.isBody(node) ? null : this.topology.radius[node],
    );
    return [a ?? b ?? 0, b ?? a ?? 0];
  }

  /** The radius of a sphere that holds the node. */
  boundingRadius(node: number): number {
    const shape = this.isBody(node) ? this.topology.bodies[node - this.topology.particleCount].shape : null;
    return shape && "box" in shape ? Math.hypot(...shape.box) / 2 : this.topology.radius[node];
  }
}

/** `pose`, with each number that is not finite taken from `fallback`. */
export function finitePose(pose: Float64Array, fallback: Float64Array): Float64Array {
  let total = 0;
  for (let i = 0; i < pose.length; i++) total += pose[i];
  return Number.isFinite(total)
    ? pose
    : pose.map((value, i) => (Number.isFinite(value) ? value : fallback[i]));
}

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
