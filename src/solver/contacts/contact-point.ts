import { Attachment } from "../../constraints/attachment";
import type { JacobianRows } from "../../constraints/kind";
import type { System } from "../../constraints/system";
import type { Vec3 } from "../../math/vec3";
import { Vector } from "../../math/vector";
import type { Model } from "../../model/model";

export const GROUND = -1;
export const NO_CORNER = -1;

const TANGENTS = [new Vector().set(1, 0, 0), new Vector().set(0, 0, 1)];

/** The geometry of one contact, between A and either the ground or the sphere B. */
export class ContactPoint {
  /** Its point lies on A's surface. */
  readonly a = new Attachment();
  readonly b = new Attachment();
  onGround = true;
  /** Towards A. */
  readonly normal = new Vector();
  /** Positive where the two overlap. */
  depth = 0;

  /** The sign of y above the ground. */
  readonly up: number;
  private readonly groundY: number;
  private readonly relative = new Vector();
  private readonly earlier = new Attachment();

  constructor(
    private readonly model: Model,
    private readonly system: System,
  ) {
    this.up = model.yDown ? -1 : 1;
    this.groundY = model.world?.ground?.y ?? 0;
  }

  /** How deep a particle or a sphere is in the ground. */
  sphereDepth(node: number): number {
    return this.up * (this.groundY - this.system.pose[3 * node + 1]) + this.model.nodes.radius[node];
  }

  /** The edge lengths of a box, or of the box around a polygon. Null for a particle or a sphere. */
  boxOf(node: number): Vec3 | null {
    if (node < this.system.particleCount) return null;
    const { shape } = this.model.nodes.bodies[node - this.system.particleCount];
    return "box" in shape ? shape.box : null;
  }

  /** A polygon's corners, in its own frame. */
  polygonOf(node: number): readonly Vec3[] | null {
    const outline = this.model.nodes.bodies[node - this.system.particleCount].outlines?.[0];
    return outline && "polygon" in outline ? outline.polygon : null;
  }

  /** Of a box or a polygon. */
  cornerCount(node: number): number {
    return this.polygonOf(node)?.length ?? (this.system.dimension === 2 ? 4 : 8);
  }

  /** How deep any node's lowest point is in the ground. */
  groundDepth(node: number): number {
    if (!this.boxOf(node)) return this.sphereDepth(node);
    let depth = -Infinity;
    for (let corner = 0; corner < this.cornerCount(node); corner++)
      depth = Math.max(depth, this.load(node, GROUND, corner).depth);
    return depth;
  }

  /** The three bits of `corner` choose the sides of a box. */
  load(node: number, other: number, corner: number): this {
    const { a, b, normal, system } = this;
    const { radius } = this.model.nodes;
    a.load(system, node, system.pose);
    this.onGround = other === GROUND;
    normal.set(0, this.up, 0);
    const box = this.boxOf(node);

    if (box) {
      const polygon = this.polygonOf(node);
      if (polygon) a.anchor.read(polygon[corner]);
      else {
        a.anchor.set((corner & 1) - 0.5, ((corner >> 1) & 1) - 0.5, (corner >> 2) - 0.5);
        a.anchor.multiply(this.relative.read(box));
      }
      this.depth = this.up * (this.groundY - a.updatePoint().point.y);
      return this;
    }
    if (this.onGround) this.depth = this.sphereDepth(node);
    else {
      const dist = this.relative
        .copy(a.centre)
        .subtract(b.load(system, other, system.pose).centre)
        .length();
      // Two spheres on one centre have no direction of their own: they part upwards.
      if (dist !== 0) normal.copy(this.relative).normalise();
      this.depth = radius[node] + radius[other] - dist;
    }
    a.point.copy(a.centre).add(a.arm.copy(normal).scale(-radius[node]));
    return this;
  }

  /** W along a unit vector. */
  effectiveInverseMass(n: Vector): number {
    return this.a.effectiveInverseMass(n) + (this.onGround ? 0 : this.b.inverseMass);
  }

  /** A's velocity at the point, as the other side sees it. The vector is reused. */
  velocity(): Vector {
    this.a.addVelocity(this.system.velocity, this.relative.set(0, 0, 0), 1);
    if (!this.onGround) this.b.addVelocity(this.system.velocity, this.relative, -1);
    return this.relative;
  }

  applyImpulse(impulse: Vector, factor: number): void {
    this.a.applyImpulse(this.system.velocity, impulse, factor);
    if (!this.onGround) this.b.applyImpulse(this.system.velocity, impulse, -factor);
  }

  /** One equation: depth <= 0. */
  jacobian(equations: JacobianRows): void {
    equations.row(this.depth, 0, true);
    equations.acts?.("force", this.normal, this.a.arm);
    this.a.addPointGradient(equations, this.normal, -1);
    if (!this.onGround) this.b.addPointGradient(equations, this.normal, 1);
  }

  /** On the ground, an equation for each direction along it: the point has not slid since the pose `from`. */
  frictionJacobian(equations: JacobianRows, from: Float64Array): void {
    const { a, earlier, relative: slide } = this;
    earlier.load(this.system, a.node, from).anchor.copy(a.arm).unrotate(a.orientation);
    slide.copy(a.point).subtract(earlier.updatePoint().point);
    for (let place = 0; place < this.system.dimension - 1; place++) {
      equations.row(-slide.dot(TANGENTS[place]), 0, false);
      equations.acts?.("force", TANGENTS[place]);
      a.addPointGradient(equations, TANGENTS[place], -1);
    }
  }
}
