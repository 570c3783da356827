import type { Sliced } from "../base/slices";
import { isResidualUnder, measureResidualSliced } from "../solver/measure";
import { startOfTick } from "./boundaries";
import type { PassSample } from "./pass-log";
import { advance, type Run } from "./run";

/** What a still solve goes on to do. It is found by running it, as a rate can change at any pass. */
export interface Forecast {
  /** The max residual after some of the passes, up to the last that was run. */
  readonly pass: Float64Array;
  readonly max: Float64Array;
  /** Whether the last is the first that is under `TARGET_RESIDUAL`. If not, none is. */
  readonly reached: boolean;
}

export const TARGET_RESIDUAL = 1e-6;
/** Below this share of the scene's size, a residual is rounding and has no rate. */
const NOISE = 1e-13;
const WOBBLE = 1.05;

/** A few tenths of a second. */
const MOST_PROJECTIONS = 20_000_000;
const MOST_PASSES = 100_000;
const LEAST_PASSES = 200;
/** The samples of a forecast grow apart by this factor. */
const SAMPLE_GROWTH = 1.03;

/**
 * The share of the rms residual that each pass left, over the last quarter of the samples. The span is an even
 * number of samples, since Jacobi and the alternating order converge in a two-pass rhythm. Null if it does not fall.
 */
export function recentRate(samples: readonly PassSample[], size: number): number | null {
  const last = samples.findLastIndex(({ rms }) => rms > NOISE * size);
  if (last < 3) return null;
  const first = last - 2 * Math.max(1, Math.floor(last / 8));
  const [from, to] = [samples[first], samples[last]];
  // A residual that jumps about may happen to end lower than it began. One of a random order wobbles a little.
  const latest = samples.slice(Math.max(0, Math.min(first, last - 5)), last + 1);
  if (latest.some(({ rms }, place) => place >= 2 && rms > WOBBLE * latest[place - 2].rms)) return null;
  const rate = (to.rms / from.rms) ** (1 / (to.at - from.at));
  return rate < 1 - 1e-12 ? rate : null;
}

/** How many passes one forecast of a run covers at most. It is 0 where there can be none. */
export function reachOf({ model, source, end }: Run): number {
  if (model.world || end || !source.hasPasses) return 0;
  const passes = Math.min(MOST_PASSES, MOST_PROJECTIONS / (model.constraints.count + model.nodes.count));
  return passes < LEAST_PASSES ? 0 : Number(passes.toPrecision(1));
}

/** Runs a copy of a still solve on from a pass that it has been to. */
export function* forecast(run: Run, from: number): Sliced<Forecast> {
  const source = run.source.fork();
  const last = from + reachOf(run);
  const [passes, residuals]: number[][] = [[], []];
  yield* run.rewind(source, startOfTick(source, from));
  for (let pass = from, due = from; ; pass++) {
    yield* advance(source, startOfTick(source, pass));
    const reached = isResidualUnder(source, TARGET_RESIDUAL);
    if (reached || pass === last || pass >= due) {
      passes.push(pass);
      residuals.push((yield* measureResidualSliced(source)).max);
      due = from + SAMPLE_GROWTH * (pass - from);
    }
    if (reached || pass === last)
      return { pass: Float64Array.from(passes), max: Float64Array.from(residuals), reached };
    yield;
  }
}

/** If the residual went on falling at this rate. */
export function passesToTarget(residual: number, rate: number): number {
  return residual < TARGET_RESIDUAL ? 0 : Math.ceil(Math.log(TARGET_RESIDUAL / residual) / Math.log(rate));
}
