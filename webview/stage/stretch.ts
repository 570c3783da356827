import { max, maxIndex, range } from "d3";
import { addScaled, subtract, type Vec3 } from "../../src/math/vec3";
import type { Topology } from "../../src/protocol";
import { chainsOf, courseOf, keepsLength, lengthOf, type Chain } from "./chains";
import type { RunFrame } from "./run-frame";

/** The chain that is furthest from its length or, where there is none, the link that is by the largest share. */
export interface Stretch {
  readonly chain: Chain | null;
  /** Which chain it is, where the scene has more than that. */
  readonly name?: string;
  /** What it should measure, and by how much it is longer. */
  readonly length: number;
  readonly excess: number;
  /** Whether it is meant to give under a load. */
  readonly elastic?: boolean;
}

const known = new WeakMap<Topology, boolean>();

export function canStretch(topology: Topology): boolean {
  const can =
    known.get(topology) ??
    (chainsOf(topology).length > 0 || range(topology.constraintCount).some((c) => keepsLength(topology, c)));
  known.set(topology, can);
  return can;
}

/** Compared runs speak of one chain, the worst in any of them. Null where nothing that has a length is left. */
export function measureStretches(runFrames: readonly RunFrame[]): (Stretch | null)[] {
  const measured = runFrames.map((runFrame) =>
    chainsOf(runFrame.topology).map((chain) =>
      chain.links.every((c) => runFrame.isLive(c)) ? measureChain(runFrame, chain) : null,
    ),
  );
  const sizeOf = (stretch: Stretch | null): number =>
    !stretch ? -1 : Number.isNaN(stretch.excess) ? Infinity : Math.abs(stretch.excess);
  return runFrames.map((runFrame, run) => {
    const own = measured[run];
    const alike = measured.filter(({ length }) => length === own.length);
    const worst =
      own[maxIndex(own, (_, place) => (own[place] ? max(alike, (each) => sizeOf(each[place])) : -1))];
    if (!worst?.chain) return worstLink(runFrame);
    return worst.chain.nodes.length < runFrame.topology.nodeCount
      ? { ...worst, name: nameOf(runFrame, worst.chain) }
      : worst;
  });
}

function worstLink(runFrame: RunFrame): Stretch | null {
  const { topology, buffers } = runFrame;
  let [link, most] = [-1, -1];
  for (let c = 0; c < topology.constraintCount; c++) {
    const strain = Math.abs(buffers.errors[c]) / runFrame.restLength(c);
    if (strain <= most || !keepsLength(topology, c) || !runFrame.isLive(c)) continue;
    [link, most] = [c, Number.isNaN(strain) ? Infinity : strain];
  }
  return link < 0 ? null : { chain: null, length: runFrame.restLength(link), excess: buffers.errors[link] };
}

/** Its one link's id, its builder's, or else its two ends. */
function nameOf({ info }: RunFrame, { links, nodes }: Chain): string {
  if (links.length === 1) return info.constraintNames.at(links[0]);
  const [first, last] = [links[0], links[links.length - 1]].map(
    (c) => /^(.+)\.link\[\d+\]$/.exec(info.constraintNames.at(c))?.[1],
  );
  return first && first === last
    ? first
    : `${info.nodeNames.at(nodes[0])} to ${info.nodeNames.at(nodes[links.length])}`;
}

/** A slack rope has its whole length, and a joint has none: its gap is all excess. A body adds the way between its anchors. */
function measureChain(runFrame: RunFrame, chain: Chain): Stretch {
  const { links, nodes } = chain;
  let [length, excess] = [0, 0];
  links.forEach((c, place) => {
    const rest = runFrame.restLength(c);
    length += rest || 0;
    excess += rest > 0 ? runFrame.buffers.errors[c] : lengthOf(runFrame.anchors(c));
    if (place > 0 && runFrame.isBody(nodes[place]))
      length += lengthOf([courseOf(runFrame, chain, place - 1)[1], courseOf(runFrame, chain, place)[0]]);
  });
  return { chain, length, excess, elastic: links.some((c) => runFrame.topology.compliant[c]) };
}

/** Where along a chain its length runs out, and the stretch of it that this lies on. Beyond its end, if it is too short. A ring has none. */
export function dueEnd(
  runFrame: RunFrame,
  chain: Chain,
  excess: number,
): { at: Vec3; on: [Vec3, Vec3] } | null {
  if (chain.nodes[0] === chain.nodes[chain.links.length]) return null;
  let [left, to] = [excess, courseOf(runFrame, chain, chain.links.length - 1)[1]];
  for (let place = chain.links.length - 1; place >= 0; place--) {
    for (const from of courseOf(runFrame, chain, place).reverse()) {
      const length = lengthOf([from, to]);
      if (length > 0 && left <= length)
        return { at: addScaled(to, subtract(from, to), left / length), on: [from, to] };
      [left, to] = [left - length, from];
    }
  }
  return null;
}
