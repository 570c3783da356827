import { solveSymmetric } from "../../math/dense";
import { ItemRows } from "../item-rows";
import type { State } from "../state";

/** The places of some rows that are solved at once. */
export type Block = readonly number[];

/** A hinge with both limits and a motor has the most. */
export const MOST_ROWS = 8;

const [MOTOR, ONE_SIDED, TWO_SIDED] = [1, 2, 3];
const known = new Map<number, readonly Block[][]>();

/** Forwards and backwards. `shape` has a digit in base 4 for the sort of each row. */
function findBlocks(shape: number, count: number): readonly Block[][] {
  const all = Array.from({ length: count }, (_, r) => r);
  const [motors, oneSided, together] = [MOTOR, ONE_SIDED, TWO_SIDED].map((sort) =>
    all.filter((r) => ((shape >> (2 * (count - 1 - r))) & 3) === sort),
  );
  const blocks = [
    ...[...motors.reverse(), ...oneSided].map((r) => [r]),
    ...(together.length > 0 ? [together] : []),
  ];
  const both = [blocks, blocks.toReversed()];
  known.set(shape, both);
  return both;
}

/**
 * One constraint or contact while it is solved block by block, as Box2D has them: a motor, each one-sided row alone, and then
 * all the others together. No node changes until the end. Instead each block leaves what it does to the rest in `left`.
 */
export class Blocks extends ItemRows {
  /** For each row, what is still to be taken out: a speed, or an error. */
  readonly left = new Float64Array(MOST_ROWS);
  /** For each row, the impulse or correction that it has been given. */
  readonly amounts = new Float64Array(MOST_ROWS);
  blocks: readonly Block[] = [];

  private readonly K = new Float64Array(MOST_ROWS * MOST_ROWS);
  private readonly matrix = new Float64Array(MOST_ROWS * MOST_ROWS);
  private readonly right = new Float64Array(MOST_ROWS);

  /** False if nothing that it acts on can move. */
  load(state: State, over: "constraints" | "contacts", item: number, isReversed = false): boolean {
    if (over === "contacts") this.ofContact(state, item);
    else this.ofConstraint(state, item);
    const { count } = this;
    let trace = 0;
    let shape = 0;
    for (let r = 0; r < count; r++) {
      shape = 4 * shape + (this.isMotor(r) ? MOTOR : this.oneSided[r] ? ONE_SIDED : TWO_SIDED);
      this.amounts[r] = 0;
    }
    this.findCouplings(state.system, this.K, MOST_ROWS);
    for (let r = 0; r < count; r++) trace += this.coupling(r, r);
    this.blocks = (known.get(shape) ?? findBlocks(shape, count))[isReversed ? 1 : 0];
    return trace !== 0;
  }

  /** An entry of K = J M⁻¹ Jᵀ. */
  coupling(r: number, s: number): number {
    return this.K[r * MOST_ROWS + s];
  }

  /** Multiplies a block's `amounts` by (K + α)⁻¹. */
  divide(block: Block, alpha: number): void {
    const { matrix, right, amounts } = this;
    const n = block.length;
    for (let i = 0; i < n; i++) {
      for (let j = i; j < n; j++) matrix[i * n + j] = this.coupling(block[i], block[j]);
      matrix[i * n + i] += alpha;
      right[i] = amounts[block[i]];
    }
    solveSymmetric(matrix, right, n);
    for (let i = 0; i < n; i++) amounts[block[i]] = right[i];
  }

  /** Lets the blocks that come later see this one's `amounts`. */
  settle(block: Block): void {
    for (const s of block)
      for (let r = 0; r < this.count; r++) this.left[r] -= this.coupling(r, s) * this.amounts[s];
  }
}
