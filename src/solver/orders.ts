import type { ConstraintTable } from "../constraints/system";

// Each function takes constraints in input order, and returns the same ones in another.

/** For each node, the constraints on it: `items[start[node]]` up to `items[start[node + 1]]`. */
export interface Incidence {
  readonly start: Int32Array;
  readonly items: Int32Array;
}

export function incidence(table: ConstraintTable, nodeCount: number, constraints: Int32Array): Incidence {
  const { ends, endStart } = table;
  const start = new Int32Array(nodeCount + 1);
  for (const c of constraints) for (let e = endStart[c]; e < endStart[c + 1]; e++) start[ends[e] + 1]++;
  for (let node = 0; node < nodeCount; node++) start[node + 1] += start[node];
  const items = new Int32Array(start[nodeCount]);
  const filled = start.slice();
  for (const c of constraints)
    for (let e = endStart[c]; e < endStart[c + 1]; e++) items[filled[ends[e]]++] = c;
  return { start, items };
}

/** Greedy colouring: each takes the first colour that no earlier neighbour has. Red-black on a chain. */
export function colored(table: ConstraintTable, nodeCount: number, constraints: Int32Array): Int32Array {
  const { ends, endStart } = table;
  const usedAt: (Set<number> | undefined)[] = new Array<undefined>(nodeCount);
  // Every colour below this one is used at the node, which keeps a hub of many links linear.
  const firstFree = new Int32Array(nodeCount);
  const byColor: number[][] = [];
  for (const c of constraints) {
    const own = ends.subarray(endStart[c], endStart[c + 1]);
    let color = own.reduce((highest, node) => Math.max(highest, firstFree[node]), 0);
    while (own.some((node) => usedAt[node]?.has(color))) color++;
    for (const node of own) {
      const used = (usedAt[node] ??= new Set()).add(color);
      while (used.has(firstFree[node])) firstFree[node]++;
    }
    (byColor[color] ??= []).push(c);
  }
  return Int32Array.from(byColor.flat());
}

/** Breadth first from the nodes with w = 0. What hangs from no pin follows in input order. */
export function fromPins(
  table: ConstraintTable,
  inverseMass: Float64Array,
  constraints: Int32Array,
): Int32Array {
  const { ends, endStart } = table;
  const { start, items } = incidence(table, inverseMass.length, constraints);
  const reached = Uint8Array.from(inverseMass, (w) => (w === 0 ? 1 : 0));
  const queue = [...reached.keys()].filter((node) => reached[node]);
  const taken = new Uint8Array(table.count);
  const first: number[] = [];
  for (const node of queue) {
    for (const c of items.subarray(start[node], start[node + 1])) {
      if (taken[c]) continue;
      taken[c] = 1;
      first.push(c);
      for (let e = endStart[c]; e < endStart[c + 1]; e++) {
        if (!reached[ends[e]]) queue.push(ends[e]);
        reached[ends[e]] = 1;
      }
    }
  }
  return listedFirst(table, first, constraints);
}

export function listedFirst(
  table: ConstraintTable,
  listed: readonly number[],
  constraints: Int32Array,
): Int32Array {
  const waiting = new Uint8Array(table.count);
  for (const c of constraints) waiting[c] = 1;
  const order = new Int32Array(constraints.length);
  let length = 0;
  for (const source of [listed, constraints]) {
    for (const c of source) {
      if (waiting[c]) order[length++] = c;
      waiting[c] = 0;
    }
  }
  return order;
}
