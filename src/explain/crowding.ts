import { endsOf } from "../constraints/system";
import { nodesOfSide } from "../solver/contacts/contacts";
import { incidence } from "../solver/orders";
import { Solver } from "../solver/solver";
import type { Measured } from "./assessment";
import { thicknessOf } from "./colliding";
import { groupsOf, isLink, keepsTogether, traitsOf } from "./structure";

/** Spheres that push each other apart, though their links cannot reach as far as their radii need. */
export interface Crowding {
  readonly nodes: readonly number[];
  /** The worst two. */
  readonly pair: readonly [number, number];
  readonly reach: number;
  readonly need: number;
}

const MOST_PAIRS = 20_000;
/** As a share of the thinner one's width. */
const DEEP = 0.01;

export function findCrowding({ run, hanging, judged: { system, model } }: Measured): Crowding | null {
  const { count, radius, particleCount } = model.nodes;
  const pairs =
    run?.touches.sides.filter((pair) => Math.max(...pair) < particleCount).slice(0, MOST_PAIRS) ?? [];
  const lengthOf = (c: number): number => {
    const { length, compliance } = traitsOf(system, c);
    const holds = isLink(system, c) && !compliance && keepsTogether(system, c);
    return holds && Math.max(...endsOf(system, c)) < particleCount ? (length ?? Infinity) : Infinity;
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

/** Labels each node with one member of what constraints join it to, pins included. */
export function assembliesOf({ hanging, judged: { system } }: Measured): Int32Array {
  return groupsOf(
    system.nodeCount,
    Array.from(hanging.constraints, (c) => endsOf(system, c)),
  );
}

/** The sides of a contact that starts deep between two things of one assembly. */
export function selfOverlap(measured: Measured): readonly number[] | null {
  const { run, judged } = measured;
  const { model, system } = judged;
  if (!run || run.touches.sides.length === 0) return null;
  const assembly = assembliesOf(measured);
  const { contacts, schedule } = new Solver(model);
  contacts.find(schedule);
  for (let contact = 0; contact < contacts.count; contact++) {
    const sides = [contacts.sideOf(contact, 0), contacts.sideOf(contact, 1)];
    const [a, b] = sides.map((side) => nodesOfSide(system, side).at(0));
    if (a === undefined || b === undefined || assembly[a] !== assembly[b]) continue;
    const width = Math.min(...sides.map((side) => 2 * thicknessOf(judged, side) || Infinity));
    if (contacts.pointOf(contact).depth > DEEP * width) return sides;
  }
  return null;
}
