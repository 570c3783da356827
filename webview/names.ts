import { formatCount } from "../src/math/format";
import { degreesAboutZ } from "../src/math/trig";
import { orientationAt, shapeName, type SolverSettings, type Topology } from "../src/protocol";
import { numberText, valueText } from "./numbers";
import type { ViewData } from "./view-data";

/** "P0 – P1", or how many it holds if they are more than two. */
export function endsText({ topology: { ends, endStart }, nodeNames }: ViewData, constraint: number): string {
  const own = ends.subarray(endStart[constraint], endStart[constraint + 1]);
  return own.length > 2
    ? formatCount(own.length, "particle")
    : Array.from(own, (node) => nodeNames.at(node)).join(" – ");
}

/** "particle", "pin", "dynamic box". */
export function nodeSort({ bodies, particleCount, inverseMass, dimension }: Topology, node: number): string {
  if (node < particleCount) return inverseMass[node] === 0 ? "pin" : "particle";
  const body = bodies[node - particleCount];
  return `${body.motion === "dynamic" ? "" : `${body.motion} `}${shapeName(body, dimension)}`;
}

/** How a body is turned: its angle in a flat scene, and else its quaternion. */
export function turnRow(
  topology: Topology,
  pose: Float64Array,
  node: number,
  digits?: number,
): [string, string] {
  const at = orientationAt(topology, node);
  return topology.dimension === 2
    ? ["angle", `${numberText(degreesAboutZ(pose, at))}°`]
    : ["orientation", valueText(pose.subarray(at, at + 4), 4, digits)];
}

export function forceText({ engine }: Topology, force: number, digits?: number): string {
  return engine && Number.isNaN(force) ? "unknown" : `${numberText(force, digits)} N`;
}

/** A game's stages that have passes: "8 velocity iterations and 3 position iterations". */
export function stagesText({ stages }: Topology): string {
  return stages.flatMap(({ name, passes }) => (passes ? formatCount(passes, name) : [])).join(" and ");
}

/** What an order that is a list of ids is called. */
export const LISTED = "listed";

export function orderName({ order }: SolverSettings): string {
  return typeof order === "string" ? order : LISTED;
}
