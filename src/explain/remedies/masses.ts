import { endsOf } from "../../constraints/system";
import { formatNumber } from "../../math/format";
import type { Facts } from "../facts";
import { freeEndsOf, groupsOf, isLink, isPositional, membersBy, nodesOf } from "../structure";
import { draftOf, entryOf, nodeChanges, rounded } from "./changes";
import { firstOf, type Alternatives, type Remedy } from "./remedy";

/** Nodes that the passes tie together, by constraints or by contacts, and whose masses differ. */
export interface MassSpread {
  readonly nodes: readonly number[];
  readonly heaviest: number;
  readonly ratio: number;
  /** Of the pairs that one projection acts on, the most uneven: the heavier first. */
  readonly pair: readonly [number, number];
}

const NOTABLE_RATIO = 3;
const MILD_RATIO = 10;

/** Of the part that has the worst error, or else of the one whose masses differ most. */
export function massSpread({ judged: { system, model }, hanging, run, residual }: Facts): MassSpread | null {
  const { count, inverseMass: w } = model.nodes;
  const ties = [
    ...[...hanging.constraints].filter((c) => isPositional(system, c)).map((c) => [...freeEndsOf(system, c)]),
    ...(run?.touches.pairs ?? []),
  ].filter((tie) => tie.length > 1 && tie.every((node) => w[node] > 0));
  const group = groupsOf(count, ties);
  const extremes = (nodes: readonly number[]): [number, number] => [
    nodes.reduce((best, node) => (w[node] < w[best] ? node : best)),
    nodes.reduce((best, node) => (w[node] >= w[best] ? node : best)),
  ];
  const ratioOf = ([heavy, light]: readonly number[]): number => w[light] / w[heavy];
  const [item] = residual?.items ?? [];
  const worst = new Set(item ? nodesOf(system, item) : []);
  const parts = [...membersBy(group.keys(), (node) => group[node]).values()]
    .map((nodes) => ({
      nodes,
      ratio: ratioOf(extremes(nodes)),
      isWorst: nodes.some((node) => worst.has(node)),
    }))
    .filter(({ ratio }) => ratio >= NOTABLE_RATIO)
    .sort((a, b) => Number(b.isWorst) - Number(a.isWorst) || b.ratio - a.ratio);
  if (parts.length === 0) return null;
  const { nodes, ratio } = parts[0];
  const pair = ties
    .filter(([node]) => group[node] === group[nodes[0]])
    .map(extremes)
    .reduce((best, other) => (ratioOf(other) > ratioOf(best) ? other : best));
  return { nodes, heaviest: extremes(nodes)[0], ratio, pair };
}

/** The links on a node. */
export function linksOn({ judged: { system }, hanging }: Facts, node: number): number[] {
  return [...hanging.constraints].filter((c) => isLink(system, c) && endsOf(system, c).includes(node));
}

/** Raises the light masses and leaves the load alone, as the load is what the rest of a game feels. */
export function evenerMasses(facts: Facts): Alternatives[] {
  const spread = massSpread(facts);
  if (!spread) return [];
  const { scene } = facts;
  const { mass, inverseMass } = scene.model.nodes;
  const raisedTo = (least: number, title: string): Remedy => {
    const light = spread.nodes.filter((node) => 1 / inverseMass[node] < least * (1 - 1e-9));
    const changes = nodeChanges(scene, light, (node) => {
      const entry = entryOf(scene, { sort: "node", index: node });
      const { firstNode, nodeCount } = entry;
      const isLightEnd = node === firstNode + nodeCount - 1 && mass[node] !== mass[firstNode];
      if (isLightEnd) return { endMass: least };
      // An inertia that is written does not follow the mass by itself.
      const inertia = entry.sort === "body" && draftOf(scene).keysOf(entry).inertia;
      const heavier = inertia ? { inertia: rounded((Number(inertia) * least) / mass[node], 7) } : {};
      return { mass: least, inverseMass: undefined, ...heavier };
    });
    const detail = `Every lighter mass becomes ${formatNumber(least)}, which changes how it moves.`;
    const code = `for (const p of parts) p.mass = Math.max(p.mass, ${least});`;
    return { title, detail, code, changes, changesStatics: true };
  };
  const heavy = 1 / inverseMass[spread.heaviest];
  const even = firstOf("masses", raisedTo(rounded(heavy, 12), "Even masses"));
  if (spread.ratio < NOTABLE_RATIO * MILD_RATIO) return [even];
  return [even, firstOf("masses", raisedTo(rounded(heavy / MILD_RATIO), `Masses within ${MILD_RATIO} to 1`))];
}
