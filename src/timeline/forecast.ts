import type { PassSample } from "./pass-log";

export interface Forecast {
  /** The share of the rms residual that each recent pass left. */
  readonly rate: number;
  readonly target: number;
  /** From the last sample, until the max residual is under `target`. */
  readonly passesLeft: number;
}

export const TARGET_RESIDUAL = 1e-6;
/** Below this share of the scene's size, a residual is rounding and has no rate. */
const NOISE = 1e-13;
const WOBBLE = 1.05;

/**
 * Extends the last quarter of the samples as a geometric series. The span is an even number of samples,
 * since Jacobi and the alternating order converge in a two-pass rhythm.
 */
export function forecast(samples: readonly PassSample[], size: number): Forecast | null {
  const last = samples.findLastIndex(({ rms }) => rms > NOISE * size);
  if (last < 3) return null;
  const first = last - 2 * Math.max(1, Math.floor(last / 8));
  const [from, to] = [samples[first], samples[last]];
  // A residual that jumps about may happen to end lower than it began. One of a random order wobbles a little.
  const latest = samples.slice(Math.max(0, Math.min(first, last - 5)), last + 1);
  if (latest.some(({ rms }, place) => place >= 2 && rms > WOBBLE * latest[place - 2].rms)) return null;
  const rate = (to.rms / from.rms) ** (1 / (to.at - from.at));
  if (!(rate < 1 - 1e-12)) return null;
  const { max } = samples[samples.length - 1];
  return {
    rate,
    target: TARGET_RESIDUAL,
    passesLeft: passesToTarget(max, rate),
  };
}

export function passesToTarget(residual: number, rate: number): number {
  return residual < TARGET_RESIDUAL ? 0 : Math.ceil(Math.log(TARGET_RESIDUAL / residual) / Math.log(rate));
}
