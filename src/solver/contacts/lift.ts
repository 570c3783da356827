import type { Contacts } from "./contacts";
import { GROUND } from "./touch";

/** A box is sunk if it is deeper in the ground than this share of its longest edge. */
const SUNK = 0.05;

/**
 * Before a substep, puts each box that is sunk in the ground on top of it, at no speed. The passes would push
 * it out one corner at a time, through turns too large for the velocity phase to take back, and launch it.
 */
export function liftSunkBoxes({ model, system, touch }: Contacts): void {
  if (!model.world?.ground) return;
  for (let node = system.particleCount; node < system.nodeCount; node++) {
    const { shape } = model.nodes.bodies[node - system.particleCount];
    if (system.inverseMass[node] === 0 || !("box" in shape)) continue;
    let depth = 0;
    for (let corner = 0; corner < 8; corner++)
      depth = Math.max(depth, touch.load(node, GROUND, corner).depth);
    if (depth > SUNK * Math.max(...shape.box)) touch.normal.addTo(system.pose, 3 * node, depth);
  }
}
