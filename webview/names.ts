import { formatCount } from "../src/math/format";
import type { SolverSettings, Topology } from "../src/protocol";
import type { ViewData } from "./view-data";

/** "P0 – P1", or how many it holds if they are more than two. */
export function endsText({ topology: { ends, endStart }, nodeNames }: ViewData, constraint: number): string {
  const own = ends.subarray(endStart[constraint], endStart[constraint + 1]);
  return own.length > 2
    ? formatCount(own.length, "particle")
    : Array.from(own, (node) => nodeNames.at(node)).join(" – ");
}

/** "particle", "pin", "dynamic box". */
export function nodeSort({ bodies, particleCount, inverseMass }: Topology, node: number): string {
  if (node < particleCount) return inverseMass[node] === 0 ? "pin" : "particle";
  const { motion, shape } = bodies[node - particleCount];
  return `${motion === "dynamic" ? "" : `${motion} `}${"box" in shape ? "box" : "sphere"}`;
}

/** What an order that is a list of ids is called. */
export const LISTED = "listed";

export function orderName({ order }: SolverSettings): string {
  return typeof order === "string" ? order : LISTED;
}
