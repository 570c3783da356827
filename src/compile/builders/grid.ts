import { inStretches, type Sliced } from "../../base/slices";
import type { Vec3 } from "../../math/vec3";

// Boxes of particles, numbered along x first, then y, then z.

export function* gridPositions(
  [nx, ny, nz]: Vec3,
  place: (x: number, y: number, z: number) => Vec3,
): Sliced<Float64Array> {
  const positions = new Float64Array(3 * nx * ny * nz);
  yield* inStretches(nx * ny * nz, (first, end) => {
    for (let i = first; i < end; i++) {
      const [x, y, z] = place(i % nx, Math.floor(i / nx) % ny, Math.floor(i / (nx * ny)));
      positions[3 * i] = x;
      positions[3 * i + 1] = y;
      positions[3 * i + 2] = z;
    }
  });
  return positions;
}

export function countPairs(counts: Vec3, steps: readonly Vec3[]): number {
  const fits = (step: Vec3): number =>
    step.reduce((room, along, axis) => room * Math.max(0, counts[axis] - Math.abs(along)), 1);
  return steps.reduce((sum, step) => sum + fits(step), 0);
}

/** For each particle in turn, a pair with the one that lies each of `steps` away. */
export function* gridPairs(counts: Vec3, steps: readonly Vec3[]): Sliced<Int32Array> {
  const [nx, ny, nz] = counts;
  const pairs = new Int32Array(2 * countPairs(counts, steps));
  let at = 0;
  yield* inStretches(nx * ny * nz, (first, end) => {
    for (let i = first; i < end; i++) {
      for (const step of steps) {
        const x = (i % nx) + step[0];
        const y = (Math.floor(i / nx) % ny) + step[1];
        const z = Math.floor(i / (nx * ny)) + step[2];
        if (x < 0 || x >= nx || y < 0 || y >= ny || z < 0 || z >= nz) continue;
        pairs[at++] = i;
        pairs[at++] = x + nx * (y + ny * z);
      }
    }
  });
  return pairs;
}

export const NEIGHBOURS: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
export const DIAGONALS: readonly Vec3[] = [
  [1, 1, 0],
  [-1, 1, 0],
  [1, 0, 1],
  [-1, 0, 1],
  [0, 1, 1],
  [0, -1, 1],
];
export const SECOND_NEIGHBOURS: readonly Vec3[] = [
  [2, 0, 0],
  [0, 2, 0],
  [0, 0, 2],
];
