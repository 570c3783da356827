import { minimumDegreeOrder, type Cliques } from "./ordering";

/**
 * A sparse matrix with a fixed symmetric pattern, and its factors A = L D Lᵀ, or L D U where the values are
 * not symmetric. There is no pivoting, so the symmetric part of A must be positive definite.
 *
 * Row k of L is a triangular solve with the rows above it. Its pattern is the set of paths from row k's
 * entries up the elimination tree (Davis 2005, "Algorithm 849").
 */
export class SparseLdl {
  /** The multiplications that one `factor` takes. */
  readonly work: number;

  private readonly placeOf: Int32Array;
  // Entries left of the diagonal by row, in the order of elimination. `above` holds their mirror images.
  private readonly start: Int32Array;
  private readonly column: Int32Array;
  private readonly below: Float64Array;
  private readonly above: Float64Array;
  private readonly diagonal: Float64Array;

  private readonly parent: Int32Array;
  private readonly factorStart: Int32Array;
  private readonly factorRow: Int32Array;
  private readonly lower: Float64Array;
  private readonly upper: Float64Array;
  private readonly pivots: Float64Array;
  private readonly scratch: Float64Array;

  /** Null if a factorisation would take more than `mostWork` multiplications. */
  static plan(size: number, cliques: Cliques, symmetric: boolean, mostWork = Infinity): SparseLdl | null {
    const order = minimumDegreeOrder(size, cliques, symmetric ? mostWork : mostWork / 2);
    return order && new SparseLdl(order, cliques, symmetric);
  }

  private constructor(
    private readonly order: Int32Array,
    cliques: Cliques,
    private readonly symmetric: boolean,
  ) {
    const size = order.length;
    this.placeOf = new Int32Array(size);
    order.forEach((unknown, place) => (this.placeOf[unknown] = place));
    [this.start, this.column] = lowerPattern(this.placeOf, cliques);
    this.below = new Float64Array(this.column.length);
    this.above = symmetric ? this.below : new Float64Array(this.column.length);
    this.diagonal = new Float64Array(size);

    this.parent = new Int32Array(size).fill(-1);
    const counts = new Int32Array(size);
    const seenBy = new Int32Array(size);
    for (let k = 0; k < size; k++) {
      seenBy[k] = k;
      for (let entry = this.start[k]; entry < this.start[k + 1]; entry++) {
        for (let i = this.column[entry]; seenBy[i] !== k; i = this.parent[i]) {
          if (this.parent[i] < 0) this.parent[i] = k;
          counts[i]++;
          seenBy[i] = k;
        }
      }
    }
    this.factorStart = new Int32Array(size + 1);
    counts.forEach((count, k) => (this.factorStart[k + 1] = this.factorStart[k] + count));
    this.work = counts.reduce((sum, count) => sum + (count * (count + 1)) / (symmetric ? 2 : 1), size);
    this.factorRow = new Int32Array(this.factorStart[size]);
    this.lower = new Float64Array(this.factorRow.length);
    this.upper = symmetric ? this.lower : new Float64Array(this.factorRow.length);
    this.pivots = new Float64Array(size);
    this.scratch = new Float64Array(size);
  }

  clear(): void {
    for (const values of [this.below, this.above, this.diagonal]) values.fill(0);
  }

  /** Adds to entry (i, j), which must be in the pattern. In a symmetric matrix that is entry (j, i) too. */
  add(i: number, j: number, value: number): void {
    const a = this.placeOf[i];
    const b = this.placeOf[j];
    if (a === b) {
      this.diagonal[a] += value;
      return;
    }
    const wanted = Math.min(a, b);
    let low = this.start[Math.max(a, b)];
    let high = this.start[Math.max(a, b) + 1] - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.column[middle] < wanted) low = middle + 1;
      else high = middle;
    }
    (a > b ? this.below : this.above)[low] += value;
  }

  /** False if a pivot is not positive. */
  factor(): boolean {
    const { start, column, parent, factorStart, factorRow, lower, upper, pivots, symmetric } = this;
    const size = pivots.length;
    const down = new Float64Array(size);
    const across = symmetric ? down : new Float64Array(size);
    const filled = factorStart.slice(0, size);
    const seenBy = new Int32Array(size);
    const stack = new Int32Array(size);
    for (let k = 0; k < size; k++) {
      let top = size;
      seenBy[k] = k;
      for (let entry = start[k]; entry < start[k + 1]; entry++) {
        down[column[entry]] = this.above[entry];
        across[column[entry]] = this.below[entry];
        let length = 0;
        for (let i = column[entry]; seenBy[i] !== k; i = parent[i]) {
          stack[length++] = i;
          seenBy[i] = k;
        }
        while (length > 0) stack[--top] = stack[--length];
      }
      let pivot = this.diagonal[k];
      for (; top < size; top++) {
        const i = stack[top];
        const y = down[i];
        const z = across[i];
        down[i] = across[i] = 0;
        const end = filled[i]++;
        subtractColumn(down, factorRow, lower, factorStart[i], end, y);
        if (!symmetric) subtractColumn(across, factorRow, upper, factorStart[i], end, z);
        factorRow[end] = k;
        upper[end] = y / pivots[i];
        lower[end] = z / pivots[i];
        pivot -= lower[end] * y;
      }
      if (!(pivot > 0)) return false;
      pivots[k] = pivot;
    }
    return true;
  }

  /** Overwrites b with the x for which A x = b. */
  solve(b: Float64Array): void {
    const { order, factorStart, factorRow, lower, upper, pivots, scratch: x } = this;
    const size = order.length;
    for (let k = 0; k < size; k++) x[k] = b[order[k]];
    for (let k = 0; k < size; k++) {
      const known = x[k];
      for (let p = factorStart[k]; p < factorStart[k + 1]; p++) x[factorRow[p]] -= lower[p] * known;
    }
    for (let k = size - 1; k >= 0; k--) {
      let sum = x[k] / pivots[k];
      for (let p = factorStart[k]; p < factorStart[k + 1]; p++) sum -= upper[p] * x[factorRow[p]];
      b[order[k]] = x[k] = sum;
    }
  }
}

/** Nearly all of a factoring's time goes here, and a loop's own checks cost as much as one entry does. */
function subtractColumn(
  from: Float64Array,
  rows: Int32Array,
  values: Float64Array,
  p: number,
  end: number,
  factor: number,
): void {
  for (; p + 3 < end; p += 4) {
    from[rows[p]] -= values[p] * factor;
    from[rows[p + 1]] -= values[p + 1] * factor;
    from[rows[p + 2]] -= values[p + 2] * factor;
    from[rows[p + 3]] -= values[p + 3] * factor;
  }
  for (; p < end; p++) from[rows[p]] -= values[p] * factor;
}

function lowerPattern(placeOf: Int32Array, cliques: Cliques): [start: Int32Array, column: Int32Array] {
  const cliquesAt = Array.from(placeOf, (): ArrayLike<number>[] => []);
  for (const clique of cliques)
    for (let i = 0; i < clique.length; i++) cliquesAt[placeOf[clique[i]]].push(clique);
  const start = new Int32Array(placeOf.length + 1);
  const seenBy = new Int32Array(placeOf.length).fill(-1);
  const found: number[] = [];
  cliquesAt.forEach((own, k) => {
    for (const clique of own) {
      for (let i = 0; i < clique.length; i++) {
        const place = placeOf[clique[i]];
        if (place < k && seenBy[place] !== k) found.push(place);
        seenBy[place] = k;
      }
    }
    start[k + 1] = found.length;
  });
  const column = Int32Array.from(found);
  for (let k = 0; k < placeOf.length; k++) column.subarray(start[k], start[k + 1]).sort();
  return [start, column];
}
