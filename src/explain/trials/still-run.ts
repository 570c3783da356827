import type { Model } from "../../model/model";
import { Role, startOfPass } from "../../solver/cursor";
import { measureResidual } from "../../solver/measure";
import { Health, hasConverged, hasStalled, healthOf } from "../../solver/outcome";
import { Solver } from "../../solver/solver";
import { TARGET_RESIDUAL } from "../../timeline/forecast";
import { Misfits } from "../misfits";
import { passWork, type Meter } from "../work";

/** A still solve, to the end of its budget and some way beyond. */
export interface StillRun {
  /** At the run's end. */
  readonly solver: Solver;
  readonly passes: number;
  readonly ending: "unfinished" | "converged" | "stalled" | "diverged";
  /** The pose and each constraint's residual when the budget was spent, or the run ended before that. */
  readonly pose: Float64Array;
  readonly residuals: Float64Array;
  /** Null if the work ran out before the budget did. */
  readonly misfits: Misfits | null;
  /** Max residuals. */
  readonly atStart: number;
  readonly atBudget: number;
  readonly atEnd: number;
  /** The pass that brought the max residual under the target, if one did. */
  readonly reachedTarget: number | null;
  readonly work: number;
}

/** Runs at most `mostPasses`, which may be more than the budget or less. */
export function runStill(model: Model, mostPasses: number, meter: Meter): StillRun {
  const solver = new Solver(model);
  const { pose } = solver.system;
  const residuals = new Float64Array(model.constraints.count);
  const atStart = measureResidual(solver, residuals).max;
  const [budgetPose, earlier] = [pose.slice(), pose.slice()];
  let [atBudget, atEnd] = [atStart, atStart];
  let reachedTarget = atStart < TARGET_RESIDUAL ? 0 : null;
  let ending: StillRun["ending"] =
    hasConverged(model, atStart) && reachedTarget === 0 ? "converged" : "unfinished";
  let passes = 0;
  let misfits: Misfits | null = null;
  const judge = (): Misfits => new Misfits(model).takeConstraints(solver, passes);
  while (ending === "unfinished" && passes < mostPasses && solver.at.role === Role.solve) {
    solver.advance(startOfPass(solver.at, ++passes));
    meter.reach(passes / mostPasses);
    const withinBudget = passes <= solver.passes;
    atEnd = measureResidual(solver, withinBudget ? residuals : undefined).max;
    if (withinBudget) {
      atBudget = atEnd;
      budgetPose.set(pose);
    }
    if (passes === solver.passes) misfits = judge();
    if (atEnd < TARGET_RESIDUAL) reachedTarget ??= passes;
    if (healthOf(solver) !== Health.sound) ending = "diverged";
    else if (reachedTarget !== null && hasConverged(model, atEnd)) ending = "converged";
    else if (passes % 2 === 0) {
      if (hasStalled(pose, earlier, atEnd)) ending = "stalled";
      earlier.set(pose);
    }
  }
  const work = 2 * passes * passWork(model);
  return {
    solver,
    passes,
    ending,
    pose: budgetPose,
    residuals,
    misfits: misfits ?? (ending === "unfinished" && passes === mostPasses ? null : judge()),
    atStart,
    atBudget,
    atEnd,
    reachedTarget,
    work,
  };
}
