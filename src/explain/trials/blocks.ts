// Tells a motor that presses on something, as a clamp does, from one that is too weak.
import { KINDS } from "../../constraints/registry";
import { endsOf } from "../../constraints/system";
import type { Model } from "../../model/model";
import { maxForceOf, withMaxForce } from "../drives";
import { Hanging } from "../hanging";
import { sizeOf } from "../structure";
import { Meter, type WorkLimits } from "../work";
import { totalWeight } from "./energy";
import { runFromStart, type RealRun } from "./real-run";
import { isStalled, speedKept, STALLED } from "./stalls";

/** Enough for a motor to lift everything twice over. */
export function ampleForce(model: Model, c: number): number {
  return 2 * totalWeight(model) * (KINDS[model.constraints.kind[c]].name === "hinge" ? sizeOf(model) : 1);
}

/** A stalled motor is blocked if what it drives touches something, and far more force gets it no further. */
export function withBlocks(run: RealRun, limits: WorkLimits): RealRun {
  const { solver, touches, frames } = run;
  const { model, system } = solver;
  const stalled = run.stalls.filter(isStalled).map(({ constraint }) => constraint);
  if (stalled.length === 0 || !touches.possible) return run;
  const { group } = new Hanging(solver);
  const touching = new Set(
    group.filter((_, node) => system.inverseMass[node] > 0 && touches.lastFrame[node] > 0.9 * frames),
  );
  const pressing = stalled.filter((c) => endsOf(system, c).some((node) => touching.has(group[node])));
  if (pressing.length === 0) return run;
  const stronger = pressing.reduce(
    (changed, c) => withMaxForce(changed, c, Math.max(4 * maxForceOf(model, c), ampleForce(model, c))),
    model,
  );
  const { stalls, crossings } = runFromStart(stronger, { limits, meter: new Meter() });
  const blocked = pressing.filter(
    (c) => speedKept(stalls, c) < STALLED || crossings.length > run.crossings.length,
  );
  return {
    ...run,
    stalls: run.stalls.map((stall) =>
      blocked.includes(stall.constraint) ? { ...stall, stop: "contact" } : stall,
    ),
  };
}
