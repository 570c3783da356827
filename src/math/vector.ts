import { norm, type Vec3 } from "./vec3";

type Quaternion = Readonly<Record<"x" | "y" | "z" | "w", number>>;

/**
 * A vector that is changed in place, for code that runs inside a pass and may not allocate. An engine allocates for each
 * number that goes into or out of a call that it has not inlined, so the busy methods do not call `set`.
 */
export class Vector {
  x = 0;
  y = 0;
  z = 0;

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(v: Vector): this {
    this.x = v.x;
    this.y = v.y;
    this.z = v.z;
    return this;
  }

  read(buffer: ArrayLike<number>, at = 0): this {
    this.x = buffer[at];
    this.y = buffer[at + 1];
    this.z = buffer[at + 2];
    return this;
  }

  write(buffer: Float64Array, at: number): void {
    buffer[at] = this.x;
    buffer[at + 1] = this.y;
    buffer[at + 2] = this.z;
  }

  addTo(buffer: Float64Array, at: number, factor = 1): void {
    buffer[at] += this.x * factor;
    buffer[at + 1] += this.y * factor;
    buffer[at + 2] += this.z * factor;
  }

  toVec3(): Vec3 {
    return [this.x, this.y, this.z];
  }

  add(v: Vector, factor = 1): this {
    this.x += v.x * factor;
    this.y += v.y * factor;
    this.z += v.z * factor;
    return this;
  }

  subtract(v: Vector): this {
    this.x -= v.x;
    this.y -= v.y;
    this.z -= v.z;
    return this;
  }

  scale(factor: number): this {
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    return this;
  }

  /** Component by component. */
  multiply(v: Vector): this {
    this.x *= v.x;
    this.y *= v.y;
    this.z *= v.z;
    return this;
  }

  /** Each component to within ± that of `most`. */
  clampWithin(most: Vector): this {
    const clamp = (part: number, bound: number): number => Math.min(Math.max(part, -bound), bound);
    return this.set(clamp(this.x, most.x), clamp(this.y, most.y), clamp(this.z, most.z));
  }

  /** Becomes this × v. */
  cross(v: Vector): this {
    const { x, y, z } = this;
    const { x: vx, y: vy, z: vz } = v;
    this.x = y * vz - z * vy;
    this.y = z * vx - x * vz;
    this.z = x * vy - y * vx;
    return this;
  }

  dot(v: Vector): number {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }

  /** Becomes its part along the unit vector n. */
  keepAlong(n: Vector): this {
    const along = this.x * n.x + this.y * n.y + this.z * n.z;
    this.x = n.x * along;
    this.y = n.y * along;
    this.z = n.z * along;
    return this;
  }

  /** Becomes the product of it and the matrix with these three rows. */
  transform({ 0: a, 1: b, 2: c }: readonly Vector[]): this {
    const { x, y, z } = this;
    this.x = x * a.x + y * a.y + z * a.z;
    this.y = x * b.x + y * b.y + z * b.z;
    this.z = x * c.x + y * c.y + z * c.z;
    return this;
  }

  /** The same for a matrix with these three columns. */
  combine({ 0: a, 1: b, 2: c }: readonly Vector[]): this {
    const { x, y, z } = this;
    this.x = x * a.x + y * b.x + z * c.x;
    this.y = x * a.y + y * b.y + z * c.y;
    this.z = x * a.z + y * b.z + z * c.z;
    return this;
  }

  length(): number {
    return norm(this.x, this.y, this.z);
  }

  /** Zero stays zero. */
  normalise(): this {
    const length = Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
    if (length === 0) return this;
    this.x /= length;
    this.y /= length;
    this.z /= length;
    return this;
  }

  /** Becomes a unit vector at right angles to `v`, in the xy plane if `v` is. */
  perpendicularTo({ x, y, z }: Vector): this {
    return (Math.abs(z) > Math.abs(x) + Math.abs(y) ? this.set(z, 0, -x) : this.set(-y, x, 0)).normalise();
  }

  rotate(q: Quaternion): this {
    return this.conjugateBy(q, 1);
  }

  /** Undoes `rotate`. */
  unrotate(q: Quaternion): this {
    return this.conjugateBy(q, -1);
  }

  /** v + w t + q × t, with t = 2 q × v. */
  private conjugateBy(q: Quaternion, sign: 1 | -1): this {
    const { x, y, z } = this;
    const w = sign * q.w;
    const tx = 2 * (q.y * z - q.z * y);
    const ty = 2 * (q.z * x - q.x * z);
    const tz = 2 * (q.x * y - q.y * x);
    this.x = x + w * tx + (q.y * tz - q.z * ty);
    this.y = y + w * ty + (q.z * tx - q.x * tz);
    this.z = z + w * tz + (q.x * ty - q.y * tx);
    return this;
  }
}
