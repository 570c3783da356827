import type { Element, Rows } from "../constraints/rows";
import { angularAt, type System } from "../constraints/system";
import { SeededRandom } from "../math/random";
import type { SparseLdl } from "../math/sparse/ldl";
import { displace } from "./displace";

/** The freedoms that a solve of many equations at once may change, numbered from 0. */
export class Unknowns {
  /** For each freedom, its unknown or -1. */
  readonly of: Int32Array;
  readonly freedom: number[] = [];
  readonly node: number[] = [];
  /** A mass, or for an angle the body's mean moment of inertia. */
  readonly inertia: number[] = [];

  constructor(
    private readonly system: System,
    moves: (node: number) => boolean,
    isFrozen?: (freedom: number) => boolean,
  ) {
    this.of = new Int32Array(system.velocity.length).fill(-1);
    const add = (node: number, first: number, axes: number, inertia: number): void => {
      for (let axis = 0; axis < axes; axis++) {
        if (isFrozen?.(first + axis)) continue;
        this.of[first + axis] = this.freedom.push(first + axis) - 1;
        this.node.push(node);
        this.inertia.push(inertia);
      }
    };
    for (let node = 0; node < system.nodeCount; node++) {
      if (system.inverseMass[node] === 0 || !moves(node)) continue;
      add(node, 3 * node, system.dimension, 1 / system.inverseMass[node]);
      if (node < system.particleCount) continue;
      const first = 3 * (node - system.particleCount);
      const [x, y, z] = system.inverseInertia.subarray(first, first + 3);
      const turns = x + y + z === 0 ? 0 : system.dimension === 2 ? 1 : 3;
      add(node, angularAt(system, node) + 3 - turns, turns, 3 / (x + y + z));
    }
  }

  get count(): number {
    return this.freedom.length;
  }

  isAngle(freedom: number): boolean {
    return freedom >= 3 * this.system.nodeCount;
  }

  on({ nodes }: Pick<Element, "nodes">): number[] {
    const found: number[] = [];
    for (const node of new Set(nodes)) {
      const firsts = node < this.system.particleCount ? [3 * node] : [3 * node, angularAt(this.system, node)];
      for (const first of firsts) {
        for (let freedom = first; freedom < first + 3; freedom++) {
          if (this.of[freedom] >= 0) found.push(this.of[freedom]);
        }
      }
    }
    return found;
  }

  /** Adds `weight` Jᵀ J of row r to a matrix on these unknowns. */
  addRow(matrix: SparseLdl, rows: Rows, r: number, weight: number): void {
    for (let k = rows.firstEntry[r]; k < rows.firstEntry[r + 1]; k++) {
      const i = this.of[rows.freedom[k]];
      for (let l = rows.firstEntry[r]; i >= 0 && l < rows.firstEntry[r + 1]; l++) {
        const j = this.of[rows.freedom[l]];
        if (j >= i) matrix.add(i, j, weight * rows.slope[k] * rows.slope[l]);
      }
    }
  }

  /** Overwrites a buffer of forces with the motion that they cause, by a matrix that has been factored. */
  solve(matrix: SparseLdl, buffer: Float64Array): void {
    const packed = new Float64Array(this.count);
    this.freedom.forEach((i, u) => (packed[u] = buffer[i]));
    matrix.solve(packed);
    buffer.fill(0);
    this.freedom.forEach((i, u) => (buffer[i] = packed[u]));
  }
}

/** Moves each node at random, by up to half of `distance` along each axis. */
export function shake(system: System, unknowns: Unknowns, distance: number): void {
  const random = new SeededRandom(1);
  const motion = new Float64Array(system.velocity.length);
  for (const freedom of unknowns.freedom)
    if (!unknowns.isAngle(freedom)) motion[freedom] = random.next() - 0.5;
  displace(system, motion, distance);
}
