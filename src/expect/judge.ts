import { asClaim } from "../compile/expectations";
import type { Expectation } from "../compile/scene";
import { compileExpression } from "../expressions/compile";
import { ExpressionError, type Scope } from "../expressions/value";
import type { Model } from "../model/model";
import { Health, healthOf } from "../solver/outcome";
import type { RunSource } from "../solver/run-source";
import { Solver } from "../solver/solver";
import { startOfTick } from "../timeline/boundaries";
import { failure, nameTick, type Outcome } from "./outcome";
import type { RecordedRun } from "./recorded-run";

export const TEST_FRAMES = 600;
/** Projections between two reports of progress. */
const SLICE = 1_000_000;

export interface JudgeOptions {
  /** In place of `TEST_FRAMES`, or of a recording's length. */
  readonly frames?: number;
  /** In place of our solver. */
  readonly recorded?: RecordedRun;
  /** A game's run, all of which has been recorded. */
  readonly game?: RunSource;
  /** Hears of the frame, or pass of a still solve, that is being run. */
  readonly progress?: (tick: number, last: number) => void;
  /** The places of those to judge. The others still count for the length of the run, so that it is the same. */
  readonly only?: readonly number[];
}

/** One expectation that is still open. */
interface Claim {
  readonly place: number;
  readonly that: string;
  readonly from: number;
  readonly to: number;
  readonly holds: (scope: Scope) => boolean;
  judged: number;
}

/** Runs the scene once, for as long as any expectation is open. A null is passed over, and has no outcome. */
export function judge(
  model: Model,
  expectations: readonly (Expectation | null)[],
  { frames, recorded, game, progress, only }: JudgeOptions = {},
): (Outcome | undefined)[] {
  const budget = model.solver.passes;
  const length = model.world
    ? (frames ?? recorded?.ticks ?? TEST_FRAMES)
    : Math.max(budget, recorded?.ticks ?? 0);
  const last = expectations.reduce((most, each) => Math.max(most, each?.from ?? 0, each?.to ?? 0), length);
  const outcomes = expectations.map((): Outcome | undefined => undefined);
  const unjudged = (message: string): Outcome => ({ status: "error", message });

  let open = expectations.flatMap((expectation, place): Claim[] => {
    if (!expectation || (only && !only.includes(place))) return [];
    const { that, to = last, from = model.world ? 1 : Math.min(budget, to) } = expectation;
    try {
      const holds = asClaim(compileExpression(that, model));
      const lack = recorded?.lackFor(that);
      if (!lack) return [{ place, that, from, to, holds, judged: 0 }];
      outcomes[place] = unjudged(lack);
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      outcomes[place] = unjudged(error.message);
    }
    return [];
  });

  const source = recorded?.source ?? game ?? new Solver(model);
  const scope = { state: source, constraint: -1 };
  for (let tick = 1; open.length > 0 && tick <= (recorded?.ticks ?? last); tick++) {
    do progress?.(tick, last);
    while (source.advance(startOfTick(source, tick), SLICE) === "spent");
    const diverged = healthOf(source) !== Health.sound;
    const known = recorded?.has(tick) ?? true;
    open = open.filter((claim) => !(outcomes[claim.place] = settle(claim, tick, known, diverged)));
  }
  for (const { place, to } of open) {
    const end = nameTick(model, recorded?.ticks ?? 0);
    outcomes[place] = unjudged(`the trace ends with ${end}, and this must hold up to ${nameTick(model, to)}`);
  }
  return outcomes;

  function settle(claim: Claim, tick: number, known: boolean, diverged: boolean): Outcome | undefined {
    const { that, from, to } = claim;
    // After a divergence nothing holds, not even what a NaN makes true.
    if (diverged) {
      const message = `fails, as the ${recorded ? "trace" : "run"} diverges in ${nameTick(model, tick)}`;
      return { status: "failed", from, to, tick, values: {}, message };
    }
    if (known && tick >= from) {
      try {
        if (!claim.holds(scope)) return { status: "failed", from, to, tick, ...failure(that, source, tick) };
      } catch (error) {
        if (!(error instanceof ExpressionError)) throw error;
        return unjudged(`in ${nameTick(model, tick)}, ${error.message}`);
      }
      claim.judged++;
    }
    if (tick < to) return undefined;
    if (claim.judged > 0) return { status: "passed", from, to, judged: claim.judged };
    return unjudged(`the trace has no line for the end of ${nameTick(model, from, to)}`);
  }
}
