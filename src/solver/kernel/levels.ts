/**
 * Which links can be projected at once without changing a bit of the result.
 *
 * A projection reads and writes only its own two nodes and its own λ, so any order gives the same result if it
 * keeps the order of the links on each node. A link's level is above that of every earlier link on its nodes:
 * the links of a level share no node, and their square roots and divisions overlap in the processor.
 *
 * A chain has one link to a level. But the next pass need not wait for this one to end: it can follow `lag`
 * levels behind, where `lag` is the longest that any node is in use. On a chain that is 2.
 *
 *   time      0  1  2  3  4  5  6
 *   pass 1    0  1  2  3  4
 *   pass 2          0  1  2  3  4
 *
 * The levels that run together are `lag` apart. So they are sorted in `lag` columns (0 2 4, then 1 3), and one
 * plan serves any number of passes.
 */
import type { Sliced } from "../../base/slices";
import type { System } from "../../constraints/system";

export interface Levels {
  readonly depth: number;
  readonly lag: number;
  /** The levels in a column. */
  readonly rows: number;
  /** For each place in the order, the link's place when they are sorted by column and then by row. */
  readonly slots: Int32Array;
  /** The first slot of each level, in that same order, and then the number of links. */
  readonly starts: Int32Array;
}

export function* findLevels(system: System, order: Int32Array): Sliced<Levels> {
  const slots = new Int32Array(order.length);
  const { depth, lag } = assignLevels(system, order, slots);
  yield;
  const rows = Math.ceil(depth / lag);
  const starts = new Int32Array(lag * rows + 1);
  countByLevel(slots, lag, rows, starts);
  assignSlots(slots, starts);
  return { depth, lag, rows, slots, starts };
}

function assignLevels(
  { ends, endStart, nodeCount }: System,
  order: Int32Array,
  levels: Int32Array,
): { depth: number; lag: number } {
  const firstUsed = new Int32Array(nodeCount);
  const freeFrom = new Int32Array(nodeCount);
  let depth = 0;
  let lag = 1;
  for (let place = 0; place < order.length; place++) {
    const A = ends[endStart[order[place]]];
    const B = ends[endStart[order[place]] + 1];
    const level = Math.max(freeFrom[A], freeFrom[B]);
    if (freeFrom[A] === 0) firstUsed[A] = level;
    if (freeFrom[B] === 0) firstUsed[B] = level;
    freeFrom[A] = freeFrom[B] = level + 1;
    levels[place] = level;
    depth = Math.max(depth, level + 1);
    lag = Math.max(lag, level + 1 - Math.min(firstUsed[A], firstUsed[B]));
  }
  return { depth, lag };
}

/** Turns each level into its cell of the table, and leaves in each cell where its links end. */
function countByLevel(levels: Int32Array, lag: number, rows: number, table: Int32Array): void {
  for (let place = 0; place < levels.length; place++) {
    const row = (levels[place] / lag) | 0;
    levels[place] = (levels[place] - row * lag) * rows + row;
    table[levels[place]]++;
  }
  for (let cell = 1; cell < table.length; cell++) table[cell] += table[cell - 1];
}

/** Turns each cell into a slot, and leaves in each cell where its links start. */
function assignSlots(cells: Int32Array, table: Int32Array): void {
  for (let place = cells.length - 1; place >= 0; place--) cells[place] = --table[cells[place]];
}
