import { isResidualUnder, measureResidual } from "../solver/measure";
import { solvedBelow } from "../solver/outcome";
import type { RunState } from "../solver/run-source";

/** How a run turns out, and after how many ticks that is known. Only a still solve converges or is stuck. */
export interface Ending {
  readonly type: "converged" | "stuck" | "diverged";
  readonly tick: number;
}

/** From this pass on, each doubling of the passes is judged by its mean rms residual against that of the one before. */
const FIRST_VERDICT = 128;
const SAMPLES = 16;
/** What the mean must fall to, and the first pass at which it must. A residual that wobbles may hide slow progress. */
const HEADWAY = {
  steady: { share: 1 - 1e-9, from: FIRST_VERDICT },
  unsteady: { share: 0.95, from: 1024 },
  random: { share: 0.95, from: 32_768 },
};

/** Watches a still solve for the pass at which it converges, or is seen to get nowhere. */
export class ConvergenceWatch {
  ending: Ending | null = null;
  private verdictAt = FIRST_VERDICT / 2;
  private samples: number[] = [];
  private meanBefore = Infinity;

  /** After each pass, once and in order. */
  look(state: RunState): void {
    const tick = state.at.pass;
    if (this.ending?.type === "converged" || !state.knows(state.at)) return;
    if (isResidualUnder(state, solvedBelow(state.model))) this.ending = { type: "converged", tick };
    else if (tick > this.verdictAt / 2 && tick % (this.verdictAt / 2 / SAMPLES) === 0) this.sample(state);
  }

  private sample(state: RunState): void {
    const { samples } = this;
    const tick = state.at.pass;
    samples.push(measureResidual(state).rms);
    if (tick < this.verdictAt) return;
    const mean = samples.reduce((sum, rms) => sum + rms) / samples.length;
    const steady = samples.every((rms, place) => place === 0 || rms <= samples[place - 1] * (1 + 1e-12));
    const { share, from } =
      HEADWAY[steady ? "steady" : state.model.solver.order === "random" ? "random" : "unsteady"];
    this.ending = tick < from || mean < share * this.meanBefore ? null : { type: "stuck", tick };
    [this.samples, this.meanBefore] = [[], mean];
    this.verdictAt *= 2;
  }
}
