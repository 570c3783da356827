import { formatCount } from "../src/math/format";
import { degreesAboutZ } from "../src/math/trig";
import {
  orientationAt,
  shapeName,
  type Body,
  type Inspection,
  type RunSnapshot,
  type SceneInfo,
  type SolverSettings,
  type Topology,
} from "../src/protocol";
import { numberText, valueText } from "./numbers";
import type { ViewData } from "./view-data";

/** "P0 – P1", or how many it holds if they are more than three. */
export function endsText({ topology: { ends, endStart }, nodeNames }: ViewData, constraint: number): string {
  const own = ends.subarray(endStart[constraint], endStart[constraint + 1]);
  return own.length > 3
    ? formatCount(own.length, "particle")
    : Array.from(own, (node) => nodeNames.at(node)).join(" – ");
}

/** What comes before the next work's title: "Next", or "Next warm start of". */
export function nextLead(next: Inspection | null): string {
  return next?.sweep ? `Next ${next.sweep} of` : "Next";
}

/** A game may fix a body, or let it go. */
export function motionOf(
  topology: Topology,
  { current }: Pick<RunSnapshot, "current">,
  node: number,
): Body["motion"] {
  const { motion } = topology.bodies[node - topology.particleCount];
  if (!current) return motion;
  return current.inverseMass[node] > 0 ? "dynamic" : motion === "kinematic" ? motion : "static";
}

/** "particle", "pin", "dynamic box". */
export function nodeSort({ topology, run }: ViewData, node: number): string {
  const { bodies, particleCount, dimension } = topology;
  if (node < particleCount) return (run.current ?? topology).inverseMass[node] === 0 ? "pin" : "particle";
  const motion = motionOf(topology, run, node);
  return `${motion === "dynamic" ? "" : `${motion} `}${shapeName(bodies[node - particleCount], dimension)}`;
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
  return engine && Number.isNaN(force) ? "unknown" : numberText(force, digits);
}

/** What an order that is a list of ids is called. */
export const LISTED = "listed";

export function orderName({ order }: SolverSettings): string {
  return typeof order === "string" ? order : LISTED;
}

/** Whether a method can take its contacts first. */
export function ordersContacts(methods: SceneInfo["methods"], method: string): boolean {
  return !methods.find(({ name }) => name === method)?.lacks?.includes("contacts first");
}
