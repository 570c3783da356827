// Vectors as values. These functions allocate their results, so code that runs inside a pass uses `Vector`.

export type Vec3 = readonly [x: number, y: number, z: number];

export const ZERO: Vec3 = [0, 0, 0];
export const AXES: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Math.hypot is left to each engine to round; sqrt is exact, so every machine gets the same bits. */
export function norm(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** The `index`-th vector of a buffer that holds x, y, z, x, y, z, ... */
export function vectorAt(buffer: ArrayLike<number>, index: number): Vec3 {
  return [buffer[3 * index], buffer[3 * index + 1], buffer[3 * index + 2]];
}

export function distanceBetween(buffer: ArrayLike<number>, a: number, b: number): number {
  return norm(
    buffer[3 * b] - buffer[3 * a],
    buffer[3 * b + 1] - buffer[3 * a + 1],
    buffer[3 * b + 2] - buffer[3 * a + 2],
  );
}

/** How far apart a node is in two poses. */
export function distanceAcross(one: ArrayLike<number>, other: ArrayLike<number>, node: number): number {
  return magnitude(subtract(vectorAt(one, node), vectorAt(other, node)));
}

export function scaled(v: Vec3, factor: number): Vec3 {
  return [v[0] * factor, v[1] * factor, v[2] * factor];
}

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
