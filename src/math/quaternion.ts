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
    return this.set(q.x, q.y, q.z, q.w);
  }

  read(buffer: ArrayLike<number>, at = 0): this {
    return this.set(buffer[at], buffer[at + 1], buffer[at + 2], buffer[at + 3]);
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
    return this.set(
      w * q.x + x * q.w + y * q.z - z * q.y,
      w * q.y + y * q.w + z * q.x - x * q.z,
      w * q.z + z * q.w + x * q.y - y * q.x,
      w * q.w - x * q.x - y * q.y - z * q.z,
    );
  }

  normalise(): this {
    const { x, y, z, w } = this;
    const length = Math.sqrt(x * x + y * y + z * z + w * w);
    return this.set(x / length, y / length, z / length, w / length);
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
