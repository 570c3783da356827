// Which of two things keep each other out, and why not. A side is a node, or `nodes.count` plus a link.
import { nodesOfSide } from "../solver/contacts/contacts";
import { shapesOf } from "../solver/contacts/shapes";
import type { Solver } from "../solver/solver";

/** Half of how thick it is at its thinnest. */
export function thicknessOf(
  { model: { nodes }, system }: Pick<Solver, "model" | "system">,
  side: number,
): number {
  if (side < nodes.count) return nodes.radius[side] + shapesOf(nodes)(side).thickness;
  return Math.max(
    ...nodesOfSide(system, side).map((node) => (node < nodes.particleCount ? nodes.radius[node] : 0)),
  );
}

/** `spheres-only` is `"collisions": true`. Nothing hits a `ghost`, and what is `thin` has no radius. */
export type Exemption = "tied" | "group" | "off" | "spheres-only" | "ghost" | "thin";

/** Null if the two collide. */
export function exemptionOf(solver: Solver, one: number, other: number): Exemption | null {
  const { model, system, schedule } = solver;
  const { nodes, constraints, world } = model;
  const sides = [one, other];
  const pairs = nodesOfSide(system, one).flatMap((a) => nodesOfSide(system, other).map((b) => [a, b]));
  if (pairs.some(([a, b]) => schedule.areTied(Math.min(a, b), Math.max(a, b)))) return "tied";
  if (pairs.some(([a, b]) => nodes.group[a] !== 0 && nodes.group[a] === nodes.group[b])) return "group";
  if (sides.some((side) => nodes.ghosts.has(side))) return "ghost";
  if (!world?.collisions) return "off";
  const isThin = (side: number): boolean => thicknessOf(solver, side) === 0;
  if (world.collisions === true)
    return Math.max(one, other) >= nodes.particleCount ? "spheres-only" : sides.some(isThin) ? "thin" : null;
  if (sides.some((side) => constraints.collides[side - nodes.count] === 0)) return "ghost";
  return sides.every(isThin) ? "thin" : null;
}
