import type { JacobianRows } from "../constraints/kind";
import type { Element } from "../constraints/rows";
import type { System } from "../constraints/system";
import { Quaternion } from "../math/quaternion";
import type { SparseLdl } from "../math/sparse/ldl";
import { distanceBetween } from "../math/vec3";
import { Vector } from "../math/vector";
import type { Unknowns } from "./unknowns";

export const RELATIVE_STEP = 1e-7;

/**
 * Geometric stiffness, Σ force ∇²C: what makes a taut string resist a sideways push. A kind gives only its
 * gradients, so this takes their differences, one freedom at a time.
 */
export class Curvature implements JacobianRows {
  private readonly blocks: Float64Array[];
  /** Σ force ∇C of the element at hand, by freedom. */
  private readonly pull: Float64Array;
  private forces: Float64Array = new Float64Array(0);
  private at = 0;

  constructor(
    private readonly system: System,
    private readonly elements: readonly Element[],
    private readonly unknowns: Unknowns,
    private readonly cliques: readonly number[][],
    private readonly length: number,
  ) {
    this.blocks = cliques.map(({ length: size }) => new Float64Array(size * size));
    this.pull = new Float64Array(system.velocity.length);
  }

  row(): void {
    this.at++;
  }

  derivative(freedom: number, slope: number): void {
    this.pull[freedom] += this.forces[this.at] * slope;
  }

  measure(forces: Float64Array, firstRow: readonly number[]): void {
    const { system, unknowns, pull } = this;
    this.forces = forces;
    this.elements.forEach((element, e) => {
      const block = this.blocks[e].fill(0);
      let loaded = false;
      for (let r = firstRow[e]; r < firstRow[e + 1]; r++) loaded ||= forces[r] !== 0;
      if (!loaded) return;
      const clique = this.cliques[e];
      const size = clique.length;
      const addPull = (column: number, factor: number): void => {
        for (let i = 0; i < size; i++) pull[unknowns.freedom[clique[i]]] = 0;
        this.at = firstRow[e] - 1;
        element.jacobian(this);
        for (let i = 0; i < size; i++) block[column * size + i] += factor * pull[unknowns.freedom[clique[i]]];
      };
      for (let column = 0; column < size; column++) addPull(column, -1);
      const shift = this.shiftFor(element);
      for (let column = 0; column < size; column++) {
        const step = nudged(system, unknowns.freedom[clique[column]], shift, () => addPull(column, 1));
        for (let i = 0; i < size; i++) block[column * size + i] /= step || 1;
      }
    });
  }

  /** Compression softens, and can make the matrix indefinite: `tensionOnly` leaves such elements out. */
  addTo(matrix: Pick<SparseLdl, "add">, tensionOnly: boolean): void {
    this.blocks.forEach((block, e) => {
      const clique = this.cliques[e];
      const size = clique.length;
      let trace = 0;
      for (let i = 0; i < size; i++) trace += block[i * size + i];
      if (tensionOnly && trace < 0) return;
      for (let i = 0; i < size; i++) {
        for (let j = 0; j <= i; j++)
          matrix.add(clique[i], clique[j], (block[i * size + j] + block[j * size + i]) / 2);
      }
    });
  }

  /** Small beside the distance between the ends, which a spring of no length takes towards zero. */
  private shiftFor({ nodes }: Element): number {
    const apart = nodes.length === 2 ? distanceBetween(this.system.pose, nodes[0], nodes[1]) : Infinity;
    return Math.min(RELATIVE_STEP * this.length, 1e-3 * (apart || Infinity));
  }
}

/** Does `work` with one freedom moved by about `shift`, or turned a little, and puts it back. Returns by how much. */
export function nudged(
  { pose, nodeCount }: System,
  freedom: number,
  shift: number,
  work: () => void,
): number {
  if (freedom < 3 * nodeCount) {
    const kept = pose[freedom];
    const step = (pose[freedom] += shift) - kept;
    work();
    pose[freedom] = kept;
    return step;
  }
  const offset = 3 * nodeCount + 4 * Math.floor(freedom / 3 - nodeCount);
  const kept = pose.slice(offset, offset + 4);
  const turn = new Vector().read([0, 0, 0].with(freedom % 3, RELATIVE_STEP));
  new Quaternion().fromRotationVector(turn).multiply(new Quaternion().read(kept)).write(pose, offset);
  work();
  pose.set(kept, offset);
  return RELATIVE_STEP;
}
