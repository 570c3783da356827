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

export function scaled(v: Vec3, factor: number): Vec3 {
  return [v[0] * factor, v[1] * factor, v[2] * factor];
}
