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
  for (let place = 0; place < constraints.length; place++) {
    const c = constraints[place];
    for (let e = endStart[c]; e < endStart[c + 1]; e++) start[ends[e]]++;
  }
  for (let node = 0; node < nodeCount; node++) start[node + 1] += start[node];
  // Each node's list is filled from its end, which leaves `start` at its start.
  const items = new Int32Array(start[nodeCount]);
  for (let place = constraints.length - 1; place >= 0; place--) {
    const c = constraints[place];
    for (let e = endStart[c]; e < endStart[c + 1]; e++) items[--start[ends[e]]] = c;
  }
  return { start, items };
}

/** Greedy colouring: each takes the first colour that no earlier neighbour has. Red-black on a chain. */
export function colored(table: ConstraintTable, nodeCount: number, constraints: Int32Array): Int32Array {
  const colors = colorsOf(table, nodeCount, constraints);
  const next = new Int32Array(constraints.length + 1);
  for (let place = 0; place < colors.length; place++) next[colors[place] + 1]++;
  for (let color = 1; color < next.length; color++) next[color] += next[color - 1];
  const order = new Int32Array(constraints.length);
  for (let place = 0; place < colors.length; place++) order[next[colors[place]]++] = constraints[place];
  return order;
}

/** A node's first so many colours are the bits of one number. Only a hub has more. */
const BITS = 30;

function colorsOf(
  { ends, endStart }: ConstraintTable,
  nodeCount: number,
  constraints: Int32Array,
): Int32Array {
  const colors = new Int32Array(constraints.length);
  const used = new Int32Array(nodeCount);
  const hubs = new Map<number, Hub>();
  for (let place = 0; place < constraints.length; place++) {
    const first = endStart[constraints[place]];
    const end = endStart[constraints[place] + 1];
    let taken = 0;
    for (let e = first; e < end; e++) taken |= used[ends[e]];
    const lowestFree = ~taken & (taken + 1);
    const color = 31 - Math.clz32(lowestFree);
    if (color < BITS) for (let e = first; e < end; e++) used[ends[e]] |= lowestFree;
    colors[place] = color < BITS ? color : takeHighColor(ends.subarray(first, end), hubs);
  }
  return colors;
}

interface Hub {
  readonly used: Set<number>;
  /** Every colour from `BITS` up to this one is used, which keeps a hub of many links linear. */
  firstFree: number;
}

function takeHighColor(nodes: Int32Array, hubs: Map<number, Hub>): number {
  const own = Array.from(nodes, (node) => {
    const hub = hubs.get(node) ?? { used: new Set<number>(), firstFree: BITS };
    hubs.set(node, hub);
    return hub;
  });
  let color = own.reduce((highest, { firstFree }) => Math.max(highest, firstFree), BITS);
  while (own.some(({ used }) => used.has(color))) color++;
  for (const hub of own) {
    hub.used.add(color);
    while (hub.used.has(hub.firstFree)) hub.firstFree++;
  }
  return color;
}

/**
 * Where each class of an order ends. A class is a longest stretch of constraints that share no node, and so could be
 * solved at once. In `colored` these are its colours, as each of its constraints has a neighbour of every earlier one.
 */
export function classEnds(
  { ends, endStart }: Pick<ConstraintTable, "ends" | "endStart">,
  order: Int32Array,
): number[] {
  const found: number[] = [];
  const used = new Set<number>();
  order.forEach((c, place) => {
    const own = ends.subarray(endStart[c], endStart[c + 1]);
    if (own.some((node) => used.has(node))) {
      found.push(place);
      used.clear();
    }
    for (const node of own) used.add(node);
  });
  return [...found, order.length];
}

/** Breadth first from the nodes with w = 0. What hangs from no pin follows in input order. */
export function fromPins(
  table: ConstraintTable,
  inverseMass: Float64Array,
  constraints: Int32Array,
): Int32Array {
  const { ends, endStart } = table;
  const nodeCount = inverseMass.length;
  const { start, items } = incidence(table, nodeCount, constraints);
  const [reached, taken] = [new Uint8Array(nodeCount), new Uint8Array(table.count)];
  const [queue, order] = [new Int32Array(nodeCount), new Int32Array(constraints.length)];
  let queued = 0;
  let length = 0;
  for (let node = 0; node < nodeCount; node++)
    if (inverseMass[node] === 0) reached[(queue[queued++] = node)] = 1;
  for (let head = 0; head < queued; head++) {
    for (let item = start[queue[head]]; item < start[queue[head] + 1]; item++) {
      const c = items[item];
      if (taken[c]) continue;
      taken[(order[length++] = c)] = 1;
      for (let e = endStart[c]; e < endStart[c + 1]; e++) {
        if (!reached[ends[e]]) reached[(queue[queued++] = ends[e])] = 1;
      }
    }
  }
  for (let place = 0; length < order.length; place++)
    if (!taken[constraints[place]]) order[length++] = constraints[place];
  return order;
}

export function listedFirst(
  table: ConstraintTable,
  listed: readonly number[],
  constraints: Int32Array,
): Int32Array {
  const waiting = new Uint8Array(table.count);
  for (let place = 0; place < constraints.length; place++) waiting[constraints[place]] = 1;
  const order = new Int32Array(constraints.length);
  let length = 0;
  for (const source of [listed, constraints]) {
    for (let place = 0; place < source.length; place++) {
      const c = source[place];
      if (waiting[c]) order[length++] = c;
      waiting[c] = 0;
    }
  }
  return order;
}
