import { dot, type Vec3 } from "../../../src/math/vec3";
import type { Basis, Camera } from "../camera";
import { extremesOf, placedOutlines } from "../geometry/outlines";
import type { Rect } from "../geometry/plane";
import { markOf } from "../marks/registry";
import type { RunFrame } from "../run-frame";

const AXES = [0, 1, 2];
/** Beyond this many constraints, no one of them adds much to a scene's extent. */
const MOST_EXTENTS = 500;
/** Sizes that would overflow when they are subtracted are left out. */
const HUGE = 1e150;

/** A box along a camera's right, up and toward. */
export class Bounds {
  readonly low = [Infinity, Infinity, Infinity];
  readonly high = [-Infinity, -Infinity, -Infinity];

  constructor(readonly basis: Basis) {}

  get empty(): boolean {
    return this.low[0] > this.high[0];
  }

  /** The longer of its sides on the screen. */
  get extent(): number {
    return this.empty ? 0 : Math.max(this.side(0), this.side(1));
  }

  side(axis: number): number {
    return this.high[axis] - this.low[axis];
  }

  addPoint(point: Vec3, radius = 0): void {
    const [right, up, toward] = this.basis;
    this.add(dot(point, right), dot(point, up), dot(point, toward), radius);
  }

  /** Whether a point is in it on the screen, or no more than `margin` outside. */
  holds(point: Vec3, margin: number): boolean {
    return [0, 1].every((axis) => {
      const along = dot(point, this.basis[axis]);
      return along >= this.low[axis] - margin && along <= this.high[axis] + margin;
    });
  }

  isSeenBy({ centre, scale }: Camera, { width, height }: Rect): boolean {
    return [width, height].every((side, axis) => {
      const middle = dot(centre, this.basis[axis]);
      return 2 * scale * Math.max(middle - this.low[axis], this.high[axis] - middle) <= side;
    });
  }

  /** Takes in another box, but for `tolerance` of it on each side. */
  addBounds(other: Bounds, tolerance = 0): this {
    for (const axis of AXES) {
      this.low[axis] = Math.min(this.low[axis], other.low[axis] + tolerance);
      this.high[axis] = Math.max(this.high[axis], other.high[axis] - tolerance);
    }
    return this;
  }

  /** Lets go of what lies more than `margin` outside another box. */
  confine(other: Bounds, margin: number): this {
    for (const axis of AXES) {
      this.low[axis] = Math.max(this.low[axis], other.low[axis] - margin);
      this.high[axis] = Math.min(this.high[axis], other.high[axis] + margin);
    }
    return this;
  }

  /** Goes a fraction of the way to another box. */
  approach(other: Bounds, fraction: number): void {
    for (const axis of AXES) {
      this.low[axis] += fraction * (other.low[axis] - this.low[axis]);
      this.high[axis] += fraction * (other.high[axis] - this.high[axis]);
    }
  }

  /** The pixels to the unit at which it just fits. */
  scaleIn([width, height]: readonly number[]): number {
    return Math.min(width / this.side(0), height / this.side(1));
  }

  /** Takes in the nodes of a pose, with their sizes, but for scenery. `skip` is 1 for those to leave out. */
  addPose(runFrame: RunFrame, pose: Float64Array, skip?: Uint8Array | null): this {
    const { nodeCount, particleCount, radius } = runFrame.topology;
    const { absent } = runFrame.buffers;
    const [[rx, ry, rz], [ux, uy, uz], [tx, ty, tz]] = this.basis;
    for (let node = 0; node < nodeCount; node++) {
      if (skip?.[node] || absent?.[node] || (node >= particleCount && runFrame.info.isScenery(node)))
        continue;
      const x = pose[3 * node];
      const y = pose[3 * node + 1];
      const z = pose[3 * node + 2];
      this.add(x * rx + y * ry + z * rz, x * ux + y * uy + z * uz, x * tx + y * ty + z * tz, radius[node]);
      if (node < particleCount) continue;
      for (const extreme of placedOutlines(runFrame.topology, node, pose).flatMap(extremesOf))
        this.addPoint(extreme.point, extreme.radius);
    }
    return this;
  }

  /** Takes in what marks draw away from their ends, such as a slack rope's belly. */
  addMarks(runFrame: RunFrame, skip?: Uint8Array | null): this {
    const { topology, info } = runFrame;
    if (topology.constraintCount > MOST_EXTENTS) return this;
    for (let c = 0; c < topology.constraintCount; c++) {
      if (!runFrame.isLive(c) || skip?.[info.endsOf(c)[0]]) continue;
      const mark = markOf(topology, c);
      for (const point of mark.extent?.(runFrame, c) ?? []) this.addPoint(point);
      if (!info.endsOf(c).some((node) => info.isScenery(node))) continue;
      for (const point of mark.anchors?.(runFrame, c) ?? []) this.addPoint(point);
    }
    return this;
  }

  /** The middle, in world space. */
  centre(): Vec3 {
    const [u, v, w] = AXES.map((axis) => (this.low[axis] + this.high[axis]) / 2);
    const [right, up, toward] = this.basis;
    const along = (axis: number): number => u * right[axis] + v * up[axis] + w * toward[axis];
    return [along(0), along(1), along(2)];
  }

  private add(u: number, v: number, w: number, radius: number): void {
    if (!(Math.abs(u) + Math.abs(v) + Math.abs(w) < HUGE)) return;
    const { low, high } = this;
    if (u - radius < low[0]) low[0] = u - radius;
    if (u + radius > high[0]) high[0] = u + radius;
    if (v - radius < low[1]) low[1] = v - radius;
    if (v + radius > high[1]) high[1] = v + radius;
    if (w < low[2]) low[2] = w;
    if (w > high[2]) high[2] = w;
  }
}
