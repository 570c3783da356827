import type { Vec3 } from "../../../src/math/vec3";
import type { Topology } from "../../../src/protocol";
import type { RunFrame } from "../run-frame";

/** The last answer for each topology, and the constraints that were out then: few frames change them. */
const known = new WeakMap<Topology, { readonly out: string; readonly detached: Uint8Array }>();

/** 1 for each node that would be tied to a pin, but for what is broken or disabled. Null where nothing can come loose. */
export function findDetached(runFrame: RunFrame): Uint8Array | null {
  const { topology } = runFrame;
  if (!topology.world) return null;
  let out = "";
  for (let c = 0; c < topology.constraintCount; c++) if (!runFrame.isLive(c)) out += `${c} `;
  if (out === "") return null;
  const last = known.get(topology);
  if (last?.out === out) return last.detached;

  const attached = tiedToPins(runFrame, (c) => runFrame.isLive(c));
  const detached = tiedToPins(runFrame, () => true).map((tied, node) => tied & ~attached[node]);
  known.set(topology, { out, detached });
  return detached;
}

/** 1 for each node that no live constraint ties to a pin, and that is outside a region. */
export function findStrays(runFrame: RunFrame, isInside: (point: Vec3) => boolean): Uint8Array {
  const tied = tiedToPins(runFrame, (c) => runFrame.isLive(c));
  return tied.map((isTied, node) => Number(!isTied && !isInside(runFrame.position(node))));
}

function tiedToPins({ topology, info }: RunFrame, holds: (c: number) => boolean): Uint8Array {
  const tied = Uint8Array.from(topology.inverseMass, (w) => (w === 0 ? 1 : 0));
  const visited = new Uint8Array(topology.constraintCount);
  const open: number[] = [];
  tied.forEach((pinned, node) => pinned && open.push(node));
  for (let node = open.pop(); node !== undefined; node = open.pop()) {
    for (const c of info.constraintsOn(node)) {
      if (visited[c] || !holds(c)) continue;
      visited[c] = 1;
      for (let end = topology.endStart[c]; end < topology.endStart[c + 1]; end++) {
        const other = topology.ends[end];
        if (!tied[other]) open.push(other);
        tied[other] = 1;
      }
    }
  }
  return tied;
}
