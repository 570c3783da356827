import type { Names } from "../../../src/protocol";

const ROW_BITS = 24;
const ROW_MASK = 2 ** ROW_BITS - 1;

/**
 * The rows in the order of their keys. Ties keep their order, and NaN counts as the largest.
 *
 * A comparator would be called millions of times for a large scene. So each row becomes one 64-bit integer,
 * the first 40 bits of its key (8 decimal digits) and then the row, and the engine sorts those natively.
 */
export function sortRows(count: number, keyOf: (row: number) => number, descending: boolean): Int32Array {
  const keys = new Float64Array(count);
  const words = new Uint32Array(keys.buffer);
  for (let row = 0; row < count; row++) {
    const key = Number.isNaN(keyOf(row)) ? Infinity : keyOf(row);
    keys[row] = (descending ? -key : key) + 0;
    const [low, high] = [2 * row, 2 * row + 1];
    // A double's bits sort as an integer once a negative's are all flipped, and a positive's sign.
    const flip = words[high] >>> 31 ? -1 : 0;
    words[high] ^= flip | 0x8000_0000;
    words[low] = ((words[low] ^ flip) & ~ROW_MASK) | row;
  }
  new BigUint64Array(keys.buffer).sort();
  const rows = new Int32Array(count);
  for (let place = 0; place < count; place++) rows[place] = words[2 * place] & ROW_MASK;
  return rows;
}

const collator = new Intl.Collator("en", { numeric: true });

/** Each id's place in the alphabet, with c2 before c10. A builder's ids move as one, never spelled out. */
export function rankNames({ groups }: Pick<Names, "groups">): Int32Array {
  const runs: { text: string; first: number; count: number }[] = [];
  let total = 0;
  for (const group of groups) {
    const [texts, count] = "ids" in group ? [group.ids, 1] : [[`${group.prefix}[`], group.count];
    for (const text of texts) {
      runs.push({ text, first: total, count });
      total += count;
    }
  }
  const ranks = new Int32Array(total);
  let rank = 0;
  for (const { first, count } of runs.sort((a, b) => collator.compare(a.text, b.text))) {
    for (let index = first; index < first + count; index++) ranks[index] = rank++;
  }
  return ranks;
}
