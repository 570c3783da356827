import type { Sliced } from "../base/slices";
import { formatCount, formatNumber } from "../math/format";
import type { AnyItem } from "../model/contact-ids";
import { Role, type Cursor } from "../solver/cursor";
import { measureResidual } from "../solver/measure";
import { beforeTurn, fitCursor } from "../timeline/align";
import { tickOf, type StepSize } from "../timeline/boundaries";
import type { Run } from "../timeline/run";
import { Search, type Finding, type SearchOptions } from "../timeline/search";
import { stepBack } from "../timeline/step-back";
import type { Stop } from "./events";
import type { Task } from "./tasks";

const LONG_MS = 50;

export function* stepForward(run: Run, size: StepSize, options: SearchOptions<Stop>): Sliced<Stop> {
  return stopFor(yield* new Search(run, options).step(size), run, "step");
}

export function* stepBackward(run: Run, size: StepSize): Sliced<Stop> {
  const atStart = run.source.last === null;
  yield* stepBack(run, size);
  return stopFor(atStart ? { type: "start" } : null, run, "step");
}

export function* seekTo(run: Run, cursor: Cursor, stop: Stop | null, before?: AnyItem): Sliced<Stop | null> {
  const target = fitCursor(run.model, cursor);
  if (!stop && run.model.engine && target.role === Role.events) return (yield* run.skim(target), null);
  yield* run.seek(before ? yield* beforeTurn(run, target, before) : target, "pass");
  return stop;
}

/** A hurried move that takes long ends where it has got to, with no stop. */
export function* unlessHurried(move: Sliced<Stop | null>, run: Run, task: Task): Sliced<Stop | null> {
  const longAt = performance.now() + LONG_MS;
  while (!task.hurried || performance.now() < longAt) {
    const step = move.next();
    if (step.done) return step.value;
    yield step.value;
  }
  yield* run.halt();
  return null;
}

/** How much of the way to a cursor a run has come. */
export function shareDone(run: Run, to: Cursor): number {
  return Math.min(1, run.tick / Math.max(1, tickOf(run.source, to)));
}

/** Puts what a search found into words. `usual` is the reason for a stop that needs none of its own. */
export function stopFor(finding: Finding<Stop> | null, run: Run, usual: Stop["reason"]): Stop {
  if (!finding) return { reason: usual };
  const passes = formatCount(run.cursor.pass, "pass", "passes");
  const residual = (): string => formatNumber(measureResidual(run.source).max, 3);
  switch (finding.type) {
    case "hit":
      return finding.hit;
    case "fault": {
      const { constraint, message, node, nonFinite } = finding.fault;
      const explains = run.end ? "" : " Run Explain for fixes.";
      return {
        reason: "exception",
        filter: nonFinite ? "nan" : "diverged",
        notice: { tone: "problem", text: nonFinite ? message : message + explains },
        subject: constraint >= 0 ? { sort: "constraint", index: constraint } : { sort: "node", index: node },
      };
    }
    case "converged":
      return {
        reason: usual,
        notice: { tone: "success", text: `Converged: the residual is ${residual()} after ${passes}.` },
      };
    case "stalled": {
      const text = `Stalled: the residual is ${residual()} after ${passes}, and more passes change nothing.`;
      return { reason: usual, notice: { tone: "problem", text } };
    }
    case "diverged":
      return {
        reason: usual,
        notice: { tone: "problem", text: `Diverged: after ${passes} a position is not finite.` },
      };
    case "start":
      return { reason: "entry", notice: { tone: "info", text: "This is the start of the run." } };
    case "end": {
      if (run.source.endNote)
        return { reason: "exception", notice: { tone: "problem", text: run.source.endNote } };
      if (run.end)
        return { reason: "pause", notice: { tone: "info", text: "This is the end of the recording." } };
      const text =
        run.source.schedule.springs.length > 0
          ? 'These are the springs\' forces. A still solve never applies them: add "world": {} to make the scene move.'
          : 'There is no constraint to solve. Add one, or add "world": {} to make the scene move.';
      return { reason: usual, notice: { tone: "info", text } };
    }
  }
}
