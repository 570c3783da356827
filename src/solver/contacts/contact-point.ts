/**
 * The geometry of one contact, worked out afresh from the pose whenever it is asked for. n points towards A.
 *
 *   on the ground      depth = radius - the height of A's core
 *   two cores          depth = radii - (cA - cB) . n        cA and cB are where the cores come nearest
 *   a ball on a hull   the same, with cB the hull's nearest point
 *   two hulls          depth = how far a point that is fixed on one lies under a face of the other
 *
 * A hull is a box or a polygon. Its corners and edges are cores too, of no radius. Under "all" a contact knows from which
 * side its two met, so that what is more than half way through is still pushed back.
 */
import type { JacobianRows } from "../../constraints/kind";
import type { System } from "../../constraints/system";
import { Nearest } from "../../math/segments";
import { ZERO, type Vec3 } from "../../math/vec3";
import { Vector } from "../../math/vector";
import { GROUND } from "../../model/contact-ids";
import type { Model } from "../../model/model";
import { shapesOf, type Face, type Shape } from "./shapes";
import { Side } from "./side";

/** In place of a piece: all of a hull, or the point of a hull that `hint` gives. The other hull's piece is then a face. */
export const WHOLE = -1;
export const FIXED_POINT = -2;

/** What is known of a contact from when it was found. */
export interface Touch {
  side: number;
  other: number;
  piece: number;
  otherPiece: number;
  /** The normal then, in B's own frame if that is a whole hull. Zero if there is no side to keep to. Or a fixed point. */
  readonly hint: Vector;
}

export function newTouch(): Touch {
  return { side: 0, other: GROUND, piece: 0, otherPiece: 0, hint: new Vector() };
}

const CENTRE = { from: ZERO };
const GROUND_TANGENTS = [new Vector().set(1, 0, 0), new Vector().set(0, 0, 1)];
/** By the cosine of its normal with the hint: a face that the ball came from, and one that it cannot have reached from there. */
const [FACING, BEHIND] = [0.1, -0.7];
const ROUNDING = 1e-12;

const nearest = new Nearest();
const [d, local, edge, corner, best] = Array.from({ length: 5 }, () => new Vector());

export class ContactPoint {
  readonly a = new Side();
  readonly b = new Side();
  onGround = true;
  /** On A's surface. */
  readonly point = new Vector();
  readonly normal = new Vector();
  /** Positive where the two overlap. */
  depth = 0;

  /** The sign of y above the ground. */
  readonly up: number;
  readonly shapeOf: (node: number) => Shape;
  private readonly groundY: number;
  private readonly relative = new Vector();
  private readonly tangent = new Vector();

  constructor(
    readonly model: Model,
    private readonly system: System,
  ) {
    this.up = model.yDown ? -1 : 1;
    this.groundY = model.world?.ground?.y ?? 0;
    this.shapeOf = shapesOf(model.nodes);
  }

  /** How deep a particle or a sphere is in the ground. */
  sphereDepth(node: number): number {
    return this.up * (this.groundY - this.system.pose[3 * node + 1]) + this.model.nodes.radius[node];
  }

  /** The edge lengths of a box, or of the box around another shape. Null for a particle or a sphere. */
  boxOf(node: number): Vec3 | null {
    if (node < this.system.particleCount) return null;
    const { shape } = this.model.nodes.bodies[node - this.system.particleCount];
    return "box" in shape ? shape.box : null;
  }

  /** How deep any node's lowest point is in the ground. */
  groundDepth(node: number): number {
    let depth = -Infinity;
    for (let piece = 0; piece < this.shapeOf(node).corners.length; piece++)
      depth = Math.max(depth, this.loadOnGround(node, piece).depth);
    return depth;
  }

  loadOnGround(node: number, piece: number, pose = this.system.pose): this {
    this.onGround = true;
    this.loadSide(this.a, node, piece, pose);
    this.normal.set(0, this.up, 0);
    this.depth = this.up * (this.groundY - this.a.core.y) + this.a.radius;
    return this.placePoint();
  }

  load({ side, other, piece, otherPiece, hint }: Touch, pose = this.system.pose): this {
    if (other === GROUND) return this.loadOnGround(side, piece, pose);
    const { a, b } = this;
    this.onGround = false;
    if (piece === FIXED_POINT || otherPiece === FIXED_POINT) {
      this.loadSide(a, side, WHOLE, pose);
      this.loadSide(b, other, WHOLE, pose);
      if (piece === FIXED_POINT) this.meetFace(a, b, this.shapeOf(other).faces[otherPiece], hint);
      else this.meetFace(b, a, this.shapeOf(side).faces[piece], hint).scale(-1);
      return this;
    }
    this.loadSide(a, side, piece, pose);
    this.loadSide(b, other, otherPiece, pose);
    if (otherPiece === WHOLE) this.meetHull(this.shapeOf(other), hint);
    else this.meetCores(hint);
    this.placePoint();
    if (otherPiece === WHOLE) b.moveCoreTo(this.point);
    b.touchAt(this.point);
    return this;
  }

  /** The larger of the two sides'. A link has that of its ends. */
  get friction(): number {
    return this.largest(this.model.nodes.friction, this.model.world?.ground?.friction);
  }

  get restitution(): number {
    return this.largest(this.model.nodes.restitution, this.model.world?.ground?.restitution);
  }

  /** W along a unit vector. */
  effectiveInverseMass(n: Vector): number {
    return this.a.effectiveInverseMass(n) + (this.onGround ? 0 : this.b.effectiveInverseMass(n));
  }

  /** A's velocity at the point, as the other side sees it. The vector is reused. */
  velocity(): Vector {
    this.a.addVelocity(this.system.velocity, this.relative.set(0, 0, 0), 1);
    if (!this.onGround) this.b.addVelocity(this.system.velocity, this.relative, -1);
    return this.relative;
  }

  /** The same for the way that it has gone since another pose. */
  travelSince(pose: Float64Array): Vector {
    const { a, b, system, relative, model } = this;
    // Without "all", a ball's way is that of the point of it that touches now.
    if (model.world?.collisions !== "all") {
      a.first.anchor.copy(a.first.arm).unrotate(a.first.orientation);
      a.core.copy(this.point);
      a.radius = 0;
    }
    a.addTravel(system, pose, relative.set(0, 0, 0), 1);
    if (!this.onGround) b.addTravel(system, pose, relative, -1);
    return relative;
  }

  applyImpulse(impulse: Vector, factor: number): void {
    this.a.applyImpulse(this.system.velocity, impulse, factor);
    if (!this.onGround) this.b.applyImpulse(this.system.velocity, impulse, -factor);
  }

  /** One equation: depth <= 0. */
  jacobian(equations: JacobianRows): void {
    equations.row(this.depth, 0, true);
    this.addGradient(equations, this.normal);
  }

  /** An equation for each direction along the surface: A has not slid that way. */
  frictionJacobian(equations: JacobianRows, slide: Vector): void {
    for (let place = 0; place < this.system.dimension - 1; place++) {
      const tangent = this.onGround
        ? GROUND_TANGENTS[place]
        : place === 0
          ? this.tangent.perpendicularTo(this.normal)
          : this.tangent.cross(this.normal);
      equations.row(-slide.dot(tangent), 0, false);
      this.addGradient(equations, tangent);
    }
  }

  private addGradient(equations: JacobianRows, direction: Vector): void {
    equations.acts?.("force", direction, this.a.first.arm, this.onGround ? undefined : this.b.first.arm);
    this.a.addPointGradient(equations, direction, -1);
    if (!this.onGround) this.b.addPointGradient(equations, direction, 1);
  }

  private largest(values: Float64Array, ofGround = 0): number {
    const of = ({ first, second, isLink }: Side): number =>
      isLink ? Math.max(values[first.node], values[second.node]) : values[first.node];
    return Math.max(of(this.a), this.onGround ? ofGround : of(this.b));
  }

  private loadSide(into: Side, side: number, piece: number, pose: Float64Array): void {
    const { system, model } = this;
    if (side >= system.nodeCount)
      return into.loadLink(system, side - system.nodeCount, model.nodes.radius, pose);
    const { pieces, radius } = this.shapeOf(side);
    into.loadNode(
      system,
      side,
      piece === WHOLE ? CENTRE : pieces[piece],
      radius + model.nodes.radius[side],
      pose,
    );
  }

  private placePoint(): this {
    const { a, normal, point } = this;
    if (a.isSegment) a.touchAt(point.copy(a.core).add(normal, -a.radius));
    else point.copy(a.first.centre).add(a.first.arm.add(normal, -a.radius));
    return this;
  }

  private meetCores(hint: Vector): void {
    const { a, b, normal } = this;
    if (a.isSegment || b.isSegment) {
      const { s, t } = nearest.find(a.from, a.to, b.from, b.to);
      if (a.isSegment) a.slideTo(s);
      if (b.isSegment) b.slideTo(t);
    }
    const dist = d.copy(a.core).subtract(b.core).length();
    if (hint.dot(hint) === 0 || (!this.findAcross(hint) && d.dot(hint) > 0)) {
      // Two on one centre have no direction of their own: they part upwards.
      if (dist === 0) normal.set(0, this.up, 0);
      else normal.copy(d).normalise();
      this.depth = a.radius + b.radius - dist;
    } else this.depth = a.radius + b.radius - d.dot(normal);
  }

  /** Where the cores cross, the normal is at right angles to both, however near they are. Otherwise it leaves the hint. */
  private findAcross(hint: Vector): boolean {
    const { a, b, normal } = this;
    const segments = Number(a.isSegment) + Number(b.isSegment);
    normal.copy(hint);
    if (segments !== this.system.dimension - 1 || !a.isInside || !b.isInside) return false;
    if (a.isSegment) edge.copy(a.to).subtract(a.from);
    else edge.set(0, 0, 1);
    edge.cross(b.isSegment ? local.copy(b.to).subtract(b.from) : local.set(0, 0, 1)).normalise();
    // Cores that are nearly parallel cross in any direction.
    if (Math.abs(edge.dot(hint)) < 0.5) return false;
    normal.copy(edge).scale(Math.sign(edge.dot(hint)));
    return true;
  }

  private meetHull({ faces, corners }: Shape, hint: Vector): void {
    const { a, b, normal } = this;
    const isFree = hint.dot(hint) === 0;
    local.copy(a.core).subtract(b.first.centre).unrotate(b.first.orientation);
    let [height, isOutside] = [-Infinity, false];
    for (const { normal: outwards, offset } of faces) {
      const [over, facing] = [edge.read(outwards).dot(local) - offset, isFree ? 1 : edge.dot(hint)];
      isOutside ||= over > 0 && facing > BEHIND;
      if (over <= height || facing < FACING) continue;
      height = over;
      normal.copy(edge);
    }
    if (isOutside) {
      if (this.system.dimension === 3) best.copy(local).clampWithin(corner.read(corners[7]));
      else nearestOnOutline(faces, corners);
      // Over a face, that face's own normal has no rounding in it.
      const dist = d.copy(local).subtract(best).length();
      if (dist > height + ROUNDING * local.length()) {
        height = dist;
        normal.copy(d).normalise();
      }
    }
    normal.rotate(b.first.orientation);
    this.depth = a.radius - height;
  }

  /** Returns the face's normal. */
  private meetFace(holder: Side, faced: Side, { normal, offset }: Face, anchor: Vector): Vector {
    holder.first.anchor.copy(anchor);
    this.point.copy(holder.core.copy(holder.first.updatePoint().point));
    this.normal.read(normal).rotate(faced.first.orientation);
    faced.moveCoreTo(this.point);
    faced.touchAt(this.point);
    this.depth = offset - faced.first.arm.dot(this.normal);
    return this.normal;
  }
}

/** Fills `best` with the point of a polygon's outline that is nearest to `local`. */
function nearestOnOutline(faces: readonly Face[], corners: readonly Vec3[]): void {
  let least = Infinity;
  for (const face of faces) {
    const { t } = nearest.find(
      local,
      local,
      corner.read(corners[face.corners[0]]),
      edge.read(corners[face.corners[1]]),
    );
    const dist = d
      .copy(corner.scale(1 - t).add(edge, t))
      .subtract(local)
      .length();
    if (dist >= least) continue;
    least = dist;
    best.copy(corner);
  }
}
