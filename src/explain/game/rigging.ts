// What a game's remedies need to know of its bodies and joints: which masses are uneven, and where a rope would go.
import type { Rigging, Tether } from "../../engines/tuning";
import type { GameModel } from "../../game/game-model";
import type { Newcomers } from "../../game/messages";
import { DisjointSets } from "../../math/disjoint-sets";
import { rounded } from "../remedies/changes";
import { figure } from "../words";

const UNEVEN = 3;
/** The joints that keep their two anchors within a fixed distance. */
const HOLDING = ["rod", "rope", "ball", "hinge", "weld"];
/** Fewer links need no rope. */
const FEWEST_LINKS = 3;

function moves({ nodes }: Newcomers, number: number): boolean {
  return nodes[number]?.body?.motion === "dynamic" && nodes[number].mass > 0;
}

/** A tenth of the heaviest jointed body, or all of it if that is little more; and so for a heavier one that may land on them. */
export function floorsOf(
  things: Newcomers,
  start: Newcomers,
  { model, nodeOf }: GameModel,
): Rigging["floors"] {
  const massOf = (number: number): number => things.nodes[number].mass;
  const byMass = (numbers: number[]): number[] =>
    numbers.filter((number) => moves(things, number)).sort((a, b) => massOf(a) - massOf(b));
  const [light] = byMass(start.joints.flatMap(({ ends }) => ends));
  const loads = [things.joints.flatMap(({ ends }) => ends), [...things.nodes.keys()]].map((all) =>
    byMass(all).at(-1),
  );
  return [...new Set(loads)].flatMap((heavy) => {
    if (light === undefined || heavy === undefined || massOf(heavy) < UNEVEN * massOf(light)) return [];
    const ratio = massOf(heavy) / massOf(light);
    const [heavyName, lightName] = [heavy, light].map((number) => model.nodes.names.at(nodeOf[number]));
    return {
      mass: rounded(massOf(heavy) / (ratio >= 10 * UNEVEN ? 10 : 1), 2),
      fact: `${heavyName} is ${figure(ratio)} times as heavy as ${lightName}, so a correction moves the light one and hardly the heavy one.`,
    };
  });
}

/** To the heaviest body of the part that has the `worst` joint, by the fewest joints from a pin. Of equals, the furthest. */
export function tetherOf(
  start: Newcomers,
  { model, nodeOf, constraintOf }: GameModel,
  worst: string,
): Tether | null {
  const { nodes, joints } = start;
  const parts = new DisjointSets(nodes.length);
  const jointsOn = nodes.map((): { joint: number; end: number }[] => []);
  joints.forEach(({ ends, keys }, joint) => {
    if (!HOLDING.includes(String(keys?.type))) return;
    if (ends.every((end) => moves(start, end))) parts.union(ends[0], ends[1]);
    ends.forEach((node, end) => jointsOn[node].push({ joint, end }));
  });
  const anchorOf = ({ joint, end }: Tether["pin"]): number[] =>
    (joints[joint].keys?.[end ? "anchorB" : "anchorA"] ?? [0, 0]) as number[];
  const reached = new Map<number, Tether & { readonly links: number }>();
  const follow = (from: Tether["pin"], pin: Tether["pin"], length: number, links: number): void => {
    const { ends, keys } = joints[from.joint];
    const node = ends[1 - from.end];
    if (!moves(start, node) || reached.has(node)) return;
    const load = { joint: from.joint, end: 1 - from.end, name: model.nodes.names.at(nodeOf[node]) };
    reached.set(node, { pin, load, length: length + Number(keys?.length ?? 0), links: links + 1 });
  };
  jointsOn.forEach((on, node) => moves(start, node) || on.forEach((pin) => follow(pin, pin, 0, 0)));
  for (const [node, { pin, load, length, links }] of reached) {
    for (const next of jointsOn[node]) {
      const across = Math.hypot(...anchorOf(next).map((value, axis) => value - anchorOf(load)[axis]));
      follow(next, pin, length + across, links);
    }
  }
  const strained = joints[constraintOf.indexOf(model.constraints.names.indexOf(worst))]?.ends ?? [];
  const [, tether] =
    [...reached]
      .filter(([node]) => strained.some((end) => parts.find(end) === parts.find(node)))
      .sort(([a, one], [b, other]) => nodes[a].mass - nodes[b].mass || one.length - other.length)
      .at(-1) ?? [];
  return tether && tether.links >= FEWEST_LINKS ? { ...tether, length: rounded(tether.length, 6) } : null;
}
