import { solveSymmetric } from "../../math/dense";
import { ItemRows } from "../item-rows";
import type { State } from "../state";

/** The places of some rows that are solved at once. */
export type Block = readonly number[];

/** A hinge with both limits and a motor has the most. */
export const MOST_ROWS = 8;

const ALONE: readonly Block[] = Array.from({ length: MOST_ROWS }, (_, r) => [r]);

/**
 * One constraint or contact while it is solved block by block, as Box2D has them: a motor, each one-sided row alone, and then
 * all the others together. No node changes until the end. Instead each block leaves what it does to the rest in `left`.
 */
export class Blocks extends ItemRows {
  /** For each row, what is still to be taken out: a speed, or an error. */
  readonly left = new Float64Array(MOST_ROWS);
  /** For each row, the impulse or correction that it has been given. */
  readonly amounts = new Float64Array(MOST_ROWS);
  blocks: Block[] = [];

  private readonly K = new Float64Array(MOST_ROWS * MOST_ROWS);
  private readonly matrix = new Float64Array(MOST_ROWS * MOST_ROWS);
  private readonly right = new Float64Array(MOST_ROWS);

  /** False if nothing that it acts on can move. */
  load(state: State, over: "constraints" | "contacts", item: number): boolean {
    if (over === "contacts") this.ofContact(state, item);
    else this.ofConstraint(state, item);
    const together: number[] = [];
    let trace = 0;
    this.blocks = [];
    for (let r = 0; r < this.count; r++) {
      if (this.isMotor(r)) this.blocks.unshift(ALONE[r]);
      else if (this.oneSided[r]) this.blocks.push(ALONE[r]);
      else together.push(r);
      for (let s = 0; s <= r; s++)
        this.K[r * MOST_ROWS + s] = this.K[s * MOST_ROWS + r] = this.inverseMassOf(r, state.system, s);
      trace += this.coupling(r, r);
      this.amounts[r] = 0;
    }
    if (together.length > 0) this.blocks.push(together);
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
