import { ConstraintState } from "../../../src/protocol";
import type { Subject } from "../subject";

/** 1 for each node that would be tied to a pin, but for what is broken or disabled. Null where nothing can stray. */
export function findStrays(subject: Subject): Uint8Array | null {
  const { states } = subject.moment;
  const loose = states.includes(ConstraintState.broken) || states.includes(ConstraintState.disabled);
  if (!loose || !subject.topology.world) return null;
  const once = tiedToPins(subject, () => true);
  const still = tiedToPins(subject, (c) => subject.isLive(c));
  return once.map((tied, node) => tied & ~still[node]);
}

function tiedToPins({ topology, facts }: Subject, holds: (c: number) => boolean): Uint8Array {
  const tied = Uint8Array.from(topology.inverseMass, (w) => (w === 0 ? 1 : 0));
  const visited = new Uint8Array(topology.constraintCount);
  const open: number[] = [];
  tied.forEach((pinned, node) => pinned && open.push(node));
  for (let node = open.pop(); node !== undefined; node = open.pop()) {
    for (const c of facts.constraintsOn(node)) {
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
