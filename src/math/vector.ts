import { norm, type Vec3 } from "./vec3";

type Quaternion = Readonly<Record<"x" | "y" | "z" | "w", number>>;

/** A vector that is changed in place, for code that runs inside a pass and may not allocate. */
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
    return this.set(v.x, v.y, v.z);
  }

  read(buffer: ArrayLike<number>, at = 0): this {
    return this.set(buffer[at], buffer[at + 1], buffer[at + 2]);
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
    return this.set(this.x + v.x * factor, this.y + v.y * factor, this.z + v.z * factor);
  }

  subtract(v: Vector): this {
    return this.set(this.x - v.x, this.y - v.y, this.z - v.z);
  }

  scale(factor: number): this {
    return this.set(this.x * factor, this.y * factor, this.z * factor);
  }

  /** Component by component. */
  multiply(v: Vector): this {
    return this.set(this.x * v.x, this.y * v.y, this.z * v.z);
  }

  /** Each component to within ± that of `most`. */
  clampWithin(most: Vector): this {
    const clamp = (part: number, bound: number): number => Math.min(Math.max(part, -bound), bound);
    return this.set(clamp(this.x, most.x), clamp(this.y, most.y), clamp(this.z, most.z));
  }

  /** Becomes this × v. */
  cross(v: Vector): this {
    const { x, y, z } = this;
    return this.set(y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x);
  }

  dot(v: Vector): number {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }

  length(): number {
    return norm(this.x, this.y, this.z);
  }

  /** Zero stays zero. */
  normalise(): this {
    const length = this.length();
    return length === 0 ? this : this.set(this.x / length, this.y / length, this.z / length);
  }

  /** Becomes a unit vector at right angles to `v`, in the xy plane if `v` is. */
  perpendicularTo({ x, y, z }: Vector): this {
    return (Math.abs(z) > Math.abs(x) + Math.abs(y) ? this.set(z, 0, -x) : this.set(-y, x, 0)).normalise();
  }

  rotate(q: Quaternion): this {
    return this.conjugateBy(q, q.w);
  }

  /** Undoes `rotate`. */
  unrotate(q: Quaternion): this {
    return this.conjugateBy(q, -q.w);
  }

  /** v + w t + q × t, with t = 2 q × v. */
  private conjugateBy(q: Quaternion, w: number): this {
    const { x, y, z } = this;
    const tx = 2 * (q.y * z - q.z * y);
    const ty = 2 * (q.z * x - q.x * z);
    const tz = 2 * (q.x * y - q.y * x);
    return this.set(
      x + w * tx + (q.y * tz - q.z * ty),
      y + w * ty + (q.z * tx - q.x * tz),
      z + w * tz + (q.x * ty - q.y * tx),
    );
  }
}
