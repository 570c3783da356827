// These allocate their results, so they are for set-up, analysis and drawing, and not for a pass.
import { norm, scaled, ZERO, type Vec3 } from "./vec3";

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

/** a + factor b. */
export function addScaled(a: Vec3, b: Vec3, factor: number): Vec3 {
  return [a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function magnitude(v: Vec3): number {
  return norm(v[0], v[1], v[2]);
}

/** Zero stays zero. */
export function normalised(v: Vec3): Vec3 {
  const length = magnitude(v);
  return length === 0 ? ZERO : scaled(v, 1 / length);
}

/** Some unit vector at right angles to `v`. */
export function perpendicular(v: Vec3): Vec3 {
  return normalised(cross(v, Math.abs(v[2]) < 0.9 * magnitude(v) ? [0, 0, 1] : [1, 0, 0]));
}

/** `v` turned by the unit quaternion (x, y, z, w) that starts at `buffer[offset]`. */
export function rotated(v: Vec3, buffer: ArrayLike<number>, offset: number): Vec3 {
  const axis: Vec3 = [buffer[offset], buffer[offset + 1], buffer[offset + 2]];
  const twice = scaled(cross(axis, v), 2);
  return add(addScaled(v, twice, buffer[offset + 3]), cross(axis, twice));
}
