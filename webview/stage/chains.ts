import { distanceBetween, magnitude, subtract, type Vec3 } from "../../src/math/vec3";
import type { Topology } from "../../src/protocol";
import type { RunFrame } from "./run-frame";
import { TopologyInfo } from "./topology-info";

/** Links of one kind, end to end, with no pin between them. */
export interface Chain {
  readonly links: readonly number[];
  /** One more than the links. The first is a pin, if either end is. */
  readonly nodes: readonly number[];
}

/** The marks of the joints that hold two points together. */
const PIVOTS = ["ball", "hinge", "cone", "weld"];
/** Fewer joints than this are a limb, or a door. */
const LEAST_JOINTS = 3;
/** A link this many times as long as its neighbour is a rope beside the chain, or part of a machine. */
const UNLIKE = 2.5;

const known = new WeakMap<Topology, Chain[]>();

/** Whether it has a length that the solver is to keep. */
export function keepsLength(topology: Topology, c: number): boolean {
  return (
    topology.restLength[c] > 0 &&
    topology.kinds[topology.kind[c]].positional &&
    topology.kinds[topology.kind[c]].mark !== "range" &&
    !TopologyInfo.of(topology).tethers[c]
  );
}

export function chainsOf(topology: Topology): Chain[] {
  const chains = known.get(topology) ?? (TopologyInfo.of(topology).mesh ? [] : findChains(topology));
  known.set(topology, chains);
  return chains;
}

function findChains(topology: Topology): Chain[] {
  const { kinds, kind, restLength, inverseMass, constraintCount, startPose } = topology;
  const info = TopologyInfo.of(topology);
  const isLink = (c: number): boolean =>
    keepsLength(topology, c) || restLength[c] === 0 || PIVOTS.includes(kinds[kind[c]].mark);
  const spanOf = (c: number): number =>
    restLength[c] || distanceBetween(startPose, info.endsOf(c)[0], info.endsOf(c)[1]);
  const alike = (c: number, node: number): number[] =>
    [...info.constraintsOn(node)].filter(
      (other) =>
        other !== c &&
        kind[other] === kind[c] &&
        isLink(other) &&
        !(keepsLength(topology, c) && Math.abs(Math.log(spanOf(other) / spanOf(c))) > Math.log(UNLIKE)),
    );
  /** At a fork, as where a load hangs from a bridge, it goes on with the link that is written next to it. */
  const after = (c: number, node: number): number | undefined => {
    const all = alike(c, node);
    const ways = all.length > 1 ? all.filter((other) => Math.abs(other - c) === 1) : all;
    return ways.length === 1 ? ways[0] : undefined;
  };
  const taken = new Uint8Array(constraintCount);
  /** Outwards from one end of a link. */
  const follow = (first: number, end: number): { links: number[]; nodes: number[] } => {
    const [links, nodes] = [[] as number[], [end]];
    for (let [c, node] = [first, end]; inverseMass[node] > 0 && info.constraintsOn(node).length < 8;) {
      const onward = after(c, node);
      if (onward === undefined || taken[onward] || after(onward, node) !== c) break;
      c = onward;
      taken[c] = 1;
      const [a, b] = info.endsOf(c);
      links.push(c);
      nodes.push((node = a === node ? b : a));
    }
    return { links, nodes };
  };

  /** Joints that run from a pin to a motor's crank close a loop: a machine, whose length means nothing. */
  const isLinkage = (...ends: number[]): boolean =>
    ends.some((end) => inverseMass[end] === 0) &&
    ends.some(
      (end) => inverseMass[end] > 0 && [...info.constraintsOn(end)].some((c) => kinds[kind[c]].hasMotor),
    );

  const chains: Chain[] = [];
  for (let c = 0; c < constraintCount; c++) {
    if (taken[c] || !isLink(c)) continue;
    taken[c] = 1;
    const [back, on] = Array.from(info.endsOf(c), (end) => follow(c, end));
    const [links, nodes] = [
      [...back.links.reverse(), c, ...on.links],
      [...back.nodes.reverse(), ...on.nodes],
    ];
    const isBackwards = inverseMass[nodes[0]] > 0 && inverseMass[nodes[links.length]] === 0;
    if (
      keepsLength(topology, c) ||
      (links.length >= LEAST_JOINTS && !isLinkage(nodes[0], nodes[links.length]))
    )
      chains.push(isBackwards ? { links: links.reverse(), nodes: nodes.reverse() } : { links, nodes });
  }
  // A truss, or a row of pendulums, is not told by one of its rods.
  const longest = chains.reduce((most, { links }) => Math.max(most, links.length), 0);
  return longest === 1 && chains.length > 1
    ? []
    : chains.filter(({ links }) => longest === 1 || links.length > 1);
}

/** The point at which each link is tied to its two nodes, from the chain's first node to its last. */
export function courseOf(runFrame: RunFrame, { links, nodes }: Chain, place: number): [Vec3, Vec3] {
  const [a, b] = runFrame.anchors(links[place]);
  return runFrame.info.endsOf(links[place])[0] === nodes[place] ? [a, b] : [b, a];
}

export function lengthOf([a, b]: readonly Vec3[]): number {
  return magnitude(subtract(b, a));
}
