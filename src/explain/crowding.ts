import { endsOf } from "../constraints/system";
import { incidence } from "../solver/orders";
import type { Measured } from "./assessment";
import { isLink, traitsOf } from "./structure";

/** Spheres that push each other apart, though their links cannot reach as far as their radii need. */
export interface Crowding {
  readonly nodes: readonly number[];
  /** The worst two. */
  readonly pair: readonly [number, number];
  readonly reach: number;
  readonly need: number;
}

const MOST_PAIRS = 20_000;

export function findCrowding({ run, hanging, judged: { system, model } }: Measured): Crowding | null {
  const { count, radius } = model.nodes;
  const pairs = run?.touches.pairs.slice(0, MOST_PAIRS) ?? [];
  const lengthOf = (c: number): number => {
    const { length, compliance } = traitsOf(system, c);
    return isLink(system, c) && !compliance ? (length ?? Infinity) : Infinity;
  };
  const { start, items } = incidence(system, count, hanging.constraints);
  const nodes = new Set<number>();
  let worst: Omit<Crowding, "nodes"> | null = null;
  for (const [a, b] of pairs) {
    const need = radius[a] + radius[b];
    const ways = new Map([[a, 0]]);
    for (const [node, way] of ways) {
      for (const c of items.subarray(start[node], start[node + 1])) {
        const further = way + lengthOf(c);
        for (const other of endsOf(system, c)) {
          if (!(further < (ways.get(other) ?? need * (1 - 1e-9)))) continue;
          // A shorter way goes to the back, so that the loop comes to it again.
          ways.delete(other);
          ways.set(other, further);
        }
      }
    }
    const reach = ways.get(b);
    if (reach === undefined) continue;
    nodes.add(a).add(b);
    if (!worst || reach / need < (worst.reach / worst.need) * (1 - 1e-9))
      worst = { pair: [a, b], reach, need };
  }
  return worst && { ...worst, nodes: [...nodes] };
}
