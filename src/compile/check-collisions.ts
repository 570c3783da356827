import { clip } from "../base/words";
import { formatWhole } from "../math/format";
import { inwardCorner } from "../math/polygon";
import { LIMITS } from "../model/limits";
import type { Model } from "../model/model";
import { writeFix, type Reporter } from "./reporter";

const KEY = ["world", "collisions"];

/** `isWritten` is false where a builder has turned collisions on. */
export function checkCollisions(
  { world, nodes, constraints }: Model,
  isWritten: boolean,
  report: Reporter,
): void {
  if (world?.collisions === true && isWritten && nodes.bodies.length > 0) {
    const first = clip(nodes.names.at(nodes.particleCount));
    const message = `bodies collide with nothing but the ground here, so things pass through ${first}; write "all" in place of true`;
    report.warning(KEY, message, writeFix(KEY, "all"));
  }
  if (world?.collisions !== "all") return;
  const count = nodes.count + constraints.count;
  if (count > LIMITS.colliders)
    report.error(
      KEY,
      `"all" allows at most ${formatWhole(LIMITS.colliders)} particles, bodies and constraints together, and this scene has ${formatWhole(count)}`,
    );
  nodes.bodies.forEach(({ outlines: [part] = [] }, place) => {
    const corner = part && "polygon" in part ? inwardCorner(part.polygon) : undefined;
    if (!corner) return;
    report.error(
      ["bodies", place, "shape", "polygon"],
      `this polygon is not convex: it turns inwards at [${corner[0]}, ${corner[1]}]. Only convex shapes collide, so leave that corner out, or weld several polygons together`,
    );
  });
}
