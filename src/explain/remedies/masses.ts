import { pathOf } from "../../compile/source-map";
import { setKeys, type Change } from "../../formats/document";
import { formatNumber } from "../../math/format";
import type { Facts } from "../facts";
import { freeEndsOf, groupsOf, isPositional } from "../structure";
import { entryOf, rounded } from "./changes";
import { firstOf, type Alternatives, type Remedy } from "./remedy";

/** Of the sets of nodes that the passes tie together, that whose masses differ most. */
export interface MassSpread {
  readonly nodes: readonly number[];
  readonly heaviest: number;
  readonly lightest: number;
  readonly ratio: number;
}

const NOTABLE_RATIO = 3;
const MILD_RATIO = 10;

export function massSpread({ judged: { system, model }, hanging }: Facts): MassSpread | null {
  const ties = [...hanging.constraints]
    .filter((c) => isPositional(system, c))
    .map((c) => freeEndsOf(system, c));
  const members = new Map<number, number[]>();
  groupsOf(system.nodeCount, ties).forEach((group, node) => {
    if (!members.has(group)) members.set(group, []);
    members.get(group)?.push(node);
  });
  const w = model.nodes.inverseMass;
  let widest: MassSpread | null = null;
  for (const nodes of members.values()) {
    const heaviest = nodes.reduce((best, node) => (w[node] < w[best] ? node : best));
    const lightest = nodes.reduce((best, node) => (w[node] >= w[best] ? node : best));
    const ratio = w[lightest] / w[heaviest];
    if (ratio >= (widest?.ratio ?? NOTABLE_RATIO)) widest = { nodes, heaviest, lightest, ratio };
  }
  return widest;
}

/** Raises the light masses and leaves the load alone, as the load is what the rest of a game feels. */
export function evenerMasses(facts: Facts): Alternatives[] {
  const spread = massSpread(facts);
  if (!spread) return [];
  const { scene } = facts;
  const massOf = (node: number): number => 1 / scene.model.nodes.inverseMass[node];
  const raisedTo = (least: number, title: string): Remedy => {
    const light = spread.nodes.filter((node) => massOf(node) < least * (1 - 1e-9));
    const changes = new Map<string, Change[]>();
    for (const node of light) {
      const entry = entryOf(scene, { sort: "node", index: node });
      const isLightEnd =
        node === entry.firstNode + entry.nodeCount - 1 &&
        scene.model.nodes.mass[node] !== scene.model.nodes.mass[entry.firstNode];
      const keys = isLightEnd ? { endMass: least } : { mass: least, inverseMass: undefined };
      changes.set(`${pathOf(entry).join()} ${isLightEnd}`, setKeys(pathOf(entry), keys));
    }
    const detail = `Every lighter mass becomes ${formatNumber(least)}, which changes the swing.`;
    return { title, detail, changes: [...changes.values()].flat(), changesStatics: true };
  };
  const heavy = massOf(spread.heaviest);
  const even = firstOf("masses", raisedTo(rounded(heavy, 12), "Even masses"));
  if (spread.ratio < NOTABLE_RATIO * MILD_RATIO) return [even];
  return [even, firstOf("masses", raisedTo(rounded(heavy / MILD_RATIO), `Masses within ${MILD_RATIO} to 1`))];
}
