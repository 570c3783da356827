// What comes to rest, and what nothing holds.
import { largest } from "../../math/dense";
import { dot, magnitude, normalised, vectorAt, ZERO } from "../../math/vec3";
import type { Model } from "../../model/model";
import { nodesOfSide } from "../../solver/contacts/contacts";
import type { Solver } from "../../solver/solver";
import { gaugesOf } from "../../solver/strain";
import type { Fall } from "../assessment";
import type { Hanging } from "../hanging";
import { extentOf } from "../structure";
import type { Meter, WorkLimits } from "../work";
import type { RealRun } from "./real-run";
import { canSettle, settle, type Rest } from "./settle";

export interface Settled {
  /** Marks the nodes that something holds up. */
  readonly held: Uint8Array;
  /** Null if nothing that moves is held, if the work does not stretch to it, or if it `diverges`. */
  readonly copy: Rest | null;
  readonly diverges: boolean;
}

/** A copy that moves this share of its size in the frames of its mean is sliding away, not creeping. */
const SLIDING = 0.1;

/** Without `limits`, it only finds what is held. */
export function settleHeld(from: Solver, hanging: Hanging, limits: WorkLimits | null, meter: Meter): Settled {
  const { model } = from;
  const { inverseMass } = model.nodes;
  const settling = (held: Uint8Array): Settled => {
    const rests =
      inverseMass.every((w) => w === 0) || held.some((flag, node) => flag && inverseMass[node] > 0);
    const copy = limits && rests && canSettle(model, limits) ? settle(from, held, limits, meter) : undefined;
    return { held, copy: copy ?? null, diverges: copy === null };
  };
  const first = settling(hanging.heldUp(from));
  // What was still on its way down at the end of the run may miss everything.
  const later = first.copy && hanging.heldUp(first.copy.solver).map((flag, node) => flag & first.held[node]);
  return later?.some((flag, node) => flag !== first.held[node]) ? settling(later) : first;
}

/** Whether it was thrown, and there is nothing that could catch it or that would bring it to rest. */
export function isInFreeFlight({ world, nodes, events }: Model, hanging: Hanging): boolean {
  const thrown = largest(nodes.velocity) > 0 || events.some(({ type }) => type === "impulse");
  if (!world || !thrown || hanging.nodes.length > 0) return false;
  return magnitude(world.gravity) > 0 ? !world.ground && !nodes.inverseMass.includes(0) : world.drag === 0;
}

export function findFall(run: RealRun, hanging: Hanging, held: Uint8Array, copy: Rest | null): Fall | null {
  const { model, system } = run.solver;
  const down = normalised(model.world?.gravity ?? ZERO);
  const { crossings } = run;
  const loose = [...held.keys()].filter((node) => !held[node]);
  if (loose.length > 0)
    return { nodes: loose, way: "falls", crossing: crossings.find(({ faller }) => !held[faller]) ?? null };

  const moving = (part: number[]): number[] => part.filter((node) => model.nodes.inverseMass[node] > 0);
  if (copy?.ending === "drifts" && magnitude(down) > 0) {
    const part = hanging.partOf(copy.restless);
    if (copy.jitter > SLIDING * extentOf(model, model.nodes.pose, part))
      return { nodes: moving(part).length > 0 ? moving(part) : part, way: "slides", crossing: null };
  }
  const crossing = crossings.find(({ side, solid, mover, direction, exemption, isThrough }) => {
    // These were asked for.
    if (exemption === "group" || exemption === "ghost") return false;
    const [own, other] = [mover, mover === solid ? side : solid].map((one) =>
      nodesOfSide(system, one).map((node) => dot(vectorAt(system.pose, node), direction)),
    );
    const sunk = Math.min(...own) - Math.max(...other);
    return isThrough || sunk > -(model.nodes.radius[solid] || gaugesOf(model).meanLink) / 4;
  });
  if (!crossing) return null;
  const { faller, mover } = crossing;
  const nodes = moving(hanging.has(faller) ? nodesOfSide(system, mover) : hanging.partOf(faller));
  return { nodes, way: "lands", crossing };
}
