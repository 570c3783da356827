import { KINDS } from "../constraints/registry";
import { idsIn } from "../expressions/rename";
import { findItem, type Model } from "../model/model";
import type { RunSource } from "../solver/run-source";
import { openTape, type Take } from "../solver/tape";
import { tickOf } from "../timeline/boundaries";

/** A trace, as far as expectations can be judged on it. */
export interface RecordedRun {
  readonly source: RunSource;
  /** The frames, or passes of a still solve, that it reaches the end of. */
  readonly ticks: number;
  /** Whether it has the end of this one. */
  has(tick: number): boolean;
  /** What an expression reads that no trace holds. It would read 0, and might pass on that. */
  lackFor(expression: string): string | undefined;
}

export function recordedRun(model: Model, takes: readonly Take[]): RecordedRun {
  const source = openTape(model, takes);
  if (!source?.end) throw new Error("the trace is of another scene");
  const ends = takes.filter(({ substep }) => substep === model.solver.substeps || !model.world);
  const recorded = new Set(ends.map(({ frame, pass }) => (model.world ? frame : pass)));
  return {
    source,
    ticks: tickOf(source, source.end),
    has: (tick) => recorded.has(tick),
    lackFor(expression) {
      if (model.nodes.bodies.length > 0) return "a trace holds only particles, and this scene has bodies";
      const ids = idsIn(expression, (id) => findItem(model, id));
      if (ids.some(({ isSide }) => isSide)) return "a trace holds only positions, so it has no contacts";
      const force = ids.find(
        ({ found, end }) =>
          found.sort === "constraint" &&
          KINDS[model.constraints.kind[found.index]].project &&
          /^(\[.*?\])?\s*\.\s*force\b/.test(expression.slice(end)),
      );
      return force && "a trace holds only positions, so it has no force in a link";
    },
  };
}
