import { arcTangent, cosine, sine } from "./trig";
import { norm } from "./vec3";
import type { Vector } from "./vector";

/** A unit quaternion that is changed in place. A rotation vector is the axis times the angle in radians. */
export class Quaternion {
  x = 0;
  y = 0;
  z = 0;
  w = 1;

  set(x: number, y: number, z: number, w: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  copy(q: Quaternion): this {
    this.x = q.x;
    this.y = q.y;
    this.z = q.z;
    this.w = q.w;
    return this;
  }

  read(buffer: ArrayLike<number>, at = 0): this {
    this.x = buffer[at];
    this.y = buffer[at + 1];
    this.z = buffer[at + 2];
    this.w = buffer[at + 3];
    return this;
  }

  write(buffer: Float64Array, at: number): void {
    buffer[at] = this.x;
    buffer[at + 1] = this.y;
    buffer[at + 2] = this.z;
    buffer[at + 3] = this.w;
  }

  toArray(): [x: number, y: number, z: number, w: number] {
    return [this.x, this.y, this.z, this.w];
  }

  invert(): this {
    return this.set(-this.x, -this.y, -this.z, this.w);
  }

  /** Becomes the product of this and q, which rotates by q first. */
  multiply(q: Quaternion): this {
    const { x, y, z, w } = this;
    const { x: qx, y: qy, z: qz, w: qw } = q;
    this.x = w * qx + x * qw + y * qz - z * qy;
    this.y = w * qy + y * qw + z * qx - x * qz;
    this.z = w * qz + z * qw + x * qy - y * qx;
    this.w = w * qw - x * qx - y * qy - z * qz;
    return this;
  }

  normalise(): this {
    const { x, y, z, w } = this;
    const length = Math.sqrt(x * x + y * y + z * z + w * w);
    this.x = x / length;
    this.y = y / length;
    this.z = z / length;
    this.w = w / length;
    return this;
  }

  /** Becomes (half, 1): once it is normalised, nearly the rotation by twice that vector. */
  firstOrder(half: Vector): this {
    this.x = half.x;
    this.y = half.y;
    this.z = half.z;
    this.w = 1;
    return this;
  }

  /** Becomes the rotation by `factor` times a rotation vector. */
  fromRotationVector(rotation: Vector, factor = 1): this {
    const length = rotation.length();
    if (length === 0) return this.set(0, 0, 0, 1);
    const half = (length * factor) / 2;
    const s = sine(half) / length;
    return this.set(rotation.x * s, rotation.y * s, rotation.z * s, cosine(half));
  }

  /** Fills `rotation` with the shorter way round. */
  toRotationVector(rotation: Vector): Vector {
    const { x, y, z, w } = this;
    const length = norm(x, y, z);
    if (length === 0) return rotation.set(0, 0, 0);
    return rotation.set(x, y, z).scale(((w < 0 ? -2 : 2) * arcTangent(length, Math.abs(w))) / length);
  }
}
