import type { Sliced } from "../base/slices";
import type { Progress } from "../explain/work";
import { formatWhole } from "../math/format";
import { compareCursors, isInPass, type Cursor } from "../solver/cursor";
import { Health } from "../solver/outcome";
import { tickOf } from "../timeline/boundaries";
import type { Run } from "../timeline/run";
import { Search, type Finding } from "../timeline/search";
import type { Context } from "./context";
import { printable } from "./print";

/** Takes a run to a cursor, or to where it diverges, and tells how far it has come. */
export function* runUntil(context: Context, run: Run, until: Cursor): Sliced<Finding<never> | null> {
  const work = new Search(run, { faults: [Health.runaway] }).forward(until, "pass", false);
  const ticks = tickOf(run.source, until);
  const nth = (unit: string, done: number, count: number): string =>
    `${unit} ${formatWhole(done + 1)} of ${formatWhole(count)}`;
  const describe = (): string => {
    const { at, model, passes } = run.source;
    if (!model.world) return `at ${nth("pass", at.pass, ticks)}`;
    const pass = isInPass(at) ? `, ${nth("pass", at.pass, passes)}` : "";
    return `at ${nth("frame", at.frame, ticks)}, ${nth("substep", at.substep, model.solver.substeps)}${pass}`;
  };
  try {
    for (;;) {
      if (compareCursors(run.source.at, until) < 0) context.progress?.(describe);
      const step = work.next();
      if (step.done) return step.value;
      yield step.value;
    }
  } finally {
    context.progress?.(null);
  }
}

/**
 * An analysis runs in a worker, where a scene that exhausts the heap gives an error and not a crash.
 * Until it reports a share, its time is shown.
 */
export function analysed<Result>(
  context: Context,
  lead: string,
  start: (report: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  const started = performance.now();
  let describe = (): string =>
    printable(`${lead}at work for ${Math.round((performance.now() - started) / 1000)} s`);
  // One step of the work may be long, and the line must not wait for the next.
  const timer = setInterval(() => context.progress?.(describe), 100);
  return start(({ title, share }) => {
    describe = () => printable(`${lead}${Math.round(100 * share)}%: ${title}`);
    context.progress?.(describe);
  }).finally(() => {
    clearInterval(timer);
    context.progress?.(null);
  });
}
