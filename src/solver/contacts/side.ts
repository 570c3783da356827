import { Attachment } from "../../constraints/attachment";
import type { JacobianRows } from "../../constraints/kind";
import { ANCHOR_COUNT } from "../../constraints/link";
import { KINDS } from "../../constraints/registry";
import type { System } from "../../constraints/system";
import { Quaternion } from "../../math/quaternion";
import { ZERO, type Vec3 } from "../../math/vec3";
import { Vector } from "../../math/vector";
import type { Piece } from "./shapes";

const earlier = new Attachment();
const turned = new Quaternion();
const [turn, offset] = [new Vector(), new Vector()];

/**
 * One side of a contact: a piece of a particle or a body, or a link. It touches at the share t of the way along its core,
 * which is a point or a segment. A link's two ends take 1 - t and t of all that is done to it there.
 */
export class Side {
  /** The node itself, or a link's first end. */
  readonly first = new Attachment();
  readonly second = new Attachment();
  isLink = false;
  isSegment = false;
  /** The core's ends, its place at t, and the radius there. */
  readonly from = new Vector();
  readonly to = new Vector();
  t = 0;
  readonly core = new Vector();
  radius = 0;

  private piece: Piece = { from: ZERO };
  private firstRadius = 0;
  private secondRadius = 0;

  loadNode(system: System, node: number, piece: Piece, radius: number, pose: Float64Array): void {
    const { first } = this;
    this.piece = piece;
    this.isLink = false;
    this.isSegment = piece.to !== undefined;
    this.radius = radius;
    first.load(system, node, pose);
    if (piece.to) this.to.copy(first.attach(piece.to).point);
    this.core.copy(this.from.copy(first.attach(piece.from).point));
    if (!piece.to) this.to.copy(this.from);
  }

  /** An end on a body has the radius of the other, if that is a particle. */
  loadLink(system: System, c: number, radii: Float64Array, pose: Float64Array): void {
    const { first, second } = this;
    const { ends, endStart, params, paramStart, kind } = system;
    const anchors = KINDS[kind[c]].between === "bodies" ? paramStart[c + 1] - ANCHOR_COUNT : -1;
    this.isLink = this.isSegment = true;
    first.load(system, ends[endStart[c]], pose);
    second.load(system, ends[endStart[c] + 1], pose);
    this.from.copy((anchors < 0 ? first.attach(ZERO) : first.attach(params, anchors)).point);
    this.to.copy((anchors < 0 ? second.attach(ZERO) : second.attach(params, anchors + 3)).point);
    this.firstRadius = first.isBody ? (second.isBody ? 0 : radii[second.node]) : radii[first.node];
    this.secondRadius = second.isBody ? this.firstRadius : radii[second.node];
  }

  /** For a segment. */
  slideTo(t: number): void {
    this.t = t;
    this.core
      .copy(this.from)
      .scale(1 - t)
      .add(this.to, t);
    if (this.isLink) this.radius = (1 - t) * this.firstRadius + t * this.secondRadius;
    else
      this.first.anchor
        .read(this.piece.from)
        .scale(1 - t)
        .add(offset.read(this.piece.to as Vec3), t);
  }

  get largestRadius(): number {
    return this.isLink ? Math.max(this.firstRadius, this.secondRadius) : this.radius;
  }

  /** Whether it is a point, or touches between its ends. */
  get isInside(): boolean {
    return !this.isSegment || (this.t > 0 && this.t < 1);
  }

  /** Forces act on a body at this point. A link takes them on its core. */
  touchAt(point: Vector): void {
    if (!this.isLink) this.first.arm.copy(point).subtract(this.first.centre);
  }

  /** For a hull, whose core is the very point that touches. */
  moveCoreTo(point: Vector): void {
    const { first } = this;
    first.anchor.copy(this.core.copy(point)).subtract(first.centre).unrotate(first.orientation);
  }

  effectiveInverseMass(n: Vector): number {
    const { first, second, t } = this;
    if (!this.isLink) return first.effectiveInverseMass(n);
    return (1 - t) * (1 - t) * first.effectiveInverseMass(n) + t * t * second.effectiveInverseMass(n);
  }

  /** Adds to `sum` how far a correction would move the point. */
  addDisplacement(correction: Vector, sum: Vector): void {
    const { first, second, t } = this;
    if (!this.isLink) return first.addDisplacement(correction, sum);
    first.addDisplacement(offset.copy(correction).scale((1 - t) * (1 - t)), sum);
    second.addDisplacement(offset.copy(correction).scale(t * t), sum);
  }

  /** Adds what `factor` times a correction does to a pose, or to scratch. Once for each load. */
  correct(correction: Vector, factor: number, to: Float64Array): void {
    this.first.applyCorrection(correction, factor * this.firstShare);
    this.first.store(to);
    if (!this.isLink) return;
    this.second.applyCorrection(correction, factor * this.t);
    this.second.store(to);
  }

  addVelocity(velocity: Float64Array, sum: Vector, factor: number): void {
    this.first.addVelocity(velocity, sum, factor * this.firstShare);
    if (this.isLink) this.second.addVelocity(velocity, sum, factor * this.t);
  }

  applyImpulse(velocity: Float64Array, impulse: Vector, factor: number): void {
    this.first.applyImpulse(velocity, impulse, factor * this.firstShare);
    if (this.isLink) this.second.applyImpulse(velocity, impulse, factor * this.t);
  }

  addPointGradient(rows: JacobianRows, n: Vector, factor: number): void {
    this.first.addPointGradient(rows, n, factor * this.firstShare);
    if (this.isLink) this.second.addPointGradient(rows, n, factor * this.t);
  }

  /**
   * Adds `factor` times the way that the point has gone since another pose. On a round body that is the core's way and the
   * turn about it, or a wheel that rolls would seem to slip: the chord of its turn is shorter than the arc.
   */
  addTravel(system: System, since: Float64Array, sum: Vector, factor: number): void {
    const { first, second } = this;
    const share = factor * this.firstShare;
    sum.add(this.core, factor);
    if (this.isLink) sum.add(pointIn(system, second, since), -factor * this.t);
    sum.add(pointIn(system, first, since), -share);
    if (this.isLink || !first.isBody || this.radius === 0) return;
    turned.copy(first.orientation).multiply(earlier.orientation.invert()).toRotationVector(turn);
    sum.add(turn.cross(offset.copy(first.centre).add(first.arm).subtract(this.core)), factor);
  }

  private get firstShare(): number {
    return this.isLink ? 1 - this.t : 1;
  }
}

/** Where an end's anchor stands in another pose. It leaves that end in `earlier`. */
function pointIn(system: System, { node, anchor }: Attachment, pose: Float64Array): Vector {
  earlier.load(system, node, pose).anchor.copy(anchor);
  return earlier.updatePoint().point;
}
