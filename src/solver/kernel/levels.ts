/**
 * Which constraints can be projected at once without changing a bit of the result.
 *
 * A projection reads and writes only its own nodes and its own λ, so any order gives the same result if it
 * keeps the order of the constraints on each node. One's level is above that of every earlier one on its nodes:
 * those of a level share no node, and their square roots and divisions overlap in the processor.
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
  readonly lag: number;
  /** The levels in a column. */
  readonly rows: number;
  /** Those that the kernel takes, by column and then by row, and then the others likewise. */
  readonly sorted: Int32Array;
  /** Where each level starts among them: `lag` times `rows` numbers for each of the two groups, and then the end. */
  readonly starts: Int32Array;
}

/** `taken` has a 1 for each constraint that the kernel takes. */
export function* findLevels(system: System, order: Int32Array, taken: Uint8Array): Sliced<Levels> {
  const levels = new Int32Array(order.length);
  const [first, last] = [0, 1].map(() => new Int32Array(system.nodeCount));
  const depth = assignLevels(system, order, { levels, first, last });
  yield;
  const lag = delayEarlyOnes(system, order, { levels, first, last });
  yield;
  return sortByLevel(order, levels, taken, lag, Math.ceil(depth / lag));
}

/** Where no constraint reads what another changes, they need only keep their order. Each guest ends a level. */
export function levelsInOrder(order: Int32Array, taken: Uint8Array): Levels {
  let level = 0;
  const levels = order.map((c, place) => (taken[c] && (place + 1) % LONGEST_LEVEL > 0 ? level : level++));
  return sortByLevel(order, levels, taken, 1, level + 1);
}

/** A pass can pause only between two levels. */
const LONGEST_LEVEL = 4096;

/** The level of each place in the order, and for each node the first and the last place that uses it, counted from 1. */
type Uses = Readonly<Record<"levels" | "first" | "last", Int32Array>>;

/** Each as early as it can be. Returns the depth. */
function assignLevels({ ends, endStart }: System, order: Int32Array, { levels, first, last }: Uses): number {
  let depth = 0;
  for (let place = 0; place < order.length; place++) {
    const c = order[place];
    let level = 0;
    for (let e = endStart[c]; e < endStart[c + 1]; e++)
      if (last[ends[e]] > 0) level = Math.max(level, levels[last[ends[e]] - 1] + 1);
    for (let e = endStart[c]; e < endStart[c + 1]; e++) {
      first[ends[e]] ||= place + 1;
      last[ends[e]] = place + 1;
    }
    levels[place] = level;
    depth = Math.max(depth, level + 1);
  }
  return depth;
}

/**
 * A joint at the foot of a chain that is listed before it would keep that node in use for a whole pass. So each goes as
 * late as it can, unless that keeps some node in use for longer. Returns the lag.
 */
function delayEarlyOnes(
  { ends, endStart }: System,
  order: Int32Array,
  { levels, first, last }: Uses,
): number {
  const NEVER = 2 ** 30;
  const nextUse = new Int32Array(first.length).fill(NEVER);
  let lag = 1;
  for (let place = order.length - 1; place >= 0; place--) {
    const c = order[place];
    let latest = NEVER;
    for (let e = endStart[c]; e < endStart[c + 1]; e++) {
      const closes = last[ends[e]] === place + 1 && first[ends[e]] !== place + 1;
      latest = Math.min(latest, closes ? levels[place] + 1 : nextUse[ends[e]]);
    }
    if (latest < NEVER) levels[place] = latest - 1;
    for (let e = endStart[c]; e < endStart[c + 1]; e++) {
      nextUse[ends[e]] = levels[place];
      lag = Math.max(lag, levels[last[ends[e]] - 1] + 1 - levels[place]);
    }
  }
  return lag;
}

/** A counting sort, which spoils `levels`. */
function sortByLevel(
  order: Int32Array,
  levels: Int32Array,
  taken: Uint8Array,
  lag: number,
  rows: number,
): Levels {
  const starts = new Int32Array(2 * lag * rows + 1);
  for (let place = 0; place < order.length; place++) {
    const row = (levels[place] / lag) | 0;
    levels[place] = (levels[place] - row * lag + (taken[order[place]] ? 0 : lag)) * rows + row;
    starts[levels[place]]++;
  }
  for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  const sorted = new Int32Array(order.length);
  for (let place = order.length - 1; place >= 0; place--) sorted[--starts[levels[place]]] = order[place];
  return { lag, rows, sorted, starts };
}
