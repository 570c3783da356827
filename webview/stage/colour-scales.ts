import { interpolateLab, piecewise, quantize } from "d3";
import { distanceBetween } from "../../src/math/vec3";
import type { Topology } from "../../src/protocol";
import type { Palette } from "./palette";
import { TopologyInfo } from "./topology-info";

/** Shades on each side of zero: a power of two. */
export const SHADES = 16;
/** The shade of an error that is not a number. */
export const INVALID_SHADE = 2 * SHADES + 1;

const DECADES = 3;
const RANGE = 10 ** DECADES;
const LOG_RANGE = Math.log1p(RANGE);

/**
 * Signed error to colour: logarithmic over three decades under `limit`, and linear through zero.
 * It depends on the scene alone, so it stands still between steps, and converging looks like fading.
 */
export class ErrorScale {
  /** The error at either end of the scale: a power of ten. */
  readonly limit: number;
  /** By shade, for lines: zero is a grey that stands out from the background. */
  readonly strokes: readonly string[];
  /** By shade, for areas: zero is all but the background. */
  readonly fills: readonly string[];

  /** The sizes of error at which the shades change. */
  private readonly edges: Float64Array;

  /** One scale serves all the runs that are compared. */
  constructor(runs: readonly Topology[], palette: Palette) {
    this.limit = runs.length > 0 ? Math.max(...runs.map(errorLimit)) : 1;
    this.edges = Float64Array.from(
      { length: SHADES },
      (_, step) => (this.limit / RANGE) * Math.expm1((LOG_RANGE * (step + 0.5)) / SHADES),
    );
    this.strokes = ramp(palette, palette.neutral);
    this.fills = ramp(palette, interpolateLab(palette.background, palette.neutral)(0.14));
  }

  /** From -1 (compressed) to 1 (stretched). NaN stays NaN. */
  level(error: number): number {
    return Math.sign(error) * Math.min(1, Math.log1p((Math.abs(error) * RANGE) / this.limit) / LOG_RANGE);
  }

  /** An index into `strokes` and `fills`. Zero error is `SHADES`. */
  shade(error: number): number {
    const size = Math.abs(error);
    if (!(size < Infinity)) return INVALID_SHADE;
    // A search by halves: a large scene has no time for a logarithm for each link.
    const { edges } = this;
    let steps = 0;
    for (let stride = SHADES / 2; stride > 0; stride >>= 1)
      steps += stride * +(size >= edges[steps + stride - 1]);
    steps += +(size >= edges[steps]);
    return error < 0 ? SHADES - steps : SHADES + steps;
  }

  stroke(error: number): string {
    return this.strokes[this.shade(error)];
  }

  fill(error: number): string {
    return this.fills[this.shade(error)];
  }

  /** Errors worth a label on a legend, in ascending order. */
  ticks(): number[] {
    return [-1, -0.01, 0, 0.01, 1].map((fraction) => fraction * this.limit);
  }
}

function ramp(palette: Palette, zero: string): string[] {
  const side = (stops: readonly string[]): string[] =>
    quantize<string>(piecewise(interpolateLab, [zero, ...stops]), SHADES + 1);
  return [...side(palette.compressed).reverse(), ...side(palette.stretched).slice(1), palette.invalid];
}

/** The power of ten near a typical link's length, or above the worst stretch at the start if that is more. */
function errorLimit(topology: Topology): number {
  const { constraintCount, restLength, ends, endStart, particleCount, startPose } = topology;
  let worst = 0;
  for (let c = 0; c < constraintCount; c++) {
    const a = ends[endStart[c]];
    const b = ends[endStart[c] + 1];
    if (restLength[c] >= 0 && a < particleCount && b < particleCount) {
      worst = Math.max(worst, distanceBetween(startPose, a, b) - restLength[c]);
    }
  }
  const wanted = Math.max(worst, TopologyInfo.of(topology).spacing / 5);
  return Number.isFinite(wanted) ? Number(`1e${Math.ceil(Math.log10(wanted) - 1e-9)}`) : 1;
}

/** The error scale's colours, spread evenly over an overlay's values. */
export class ValueScale {
  readonly limit: number;
  readonly strokes: readonly string[];
  private readonly signed: boolean;

  constructor(values: ArrayLike<number>, errors: ErrorScale) {
    let [low, high] = [0, 0];
    for (let i = 0; i < values.length; i++) {
      if (Number.isFinite(values[i])) [low, high] = [Math.min(low, values[i]), Math.max(high, values[i])];
    }
    this.limit = Math.max(high, -low) || 1;
    this.signed = low < -this.limit / SHADES;
    this.strokes = errors.strokes;
  }

  level(value: number): number {
    return value / this.limit;
  }

  /** A constraint without a value is drawn as at zero. */
  shade(value: number): number {
    if (Number.isNaN(value) || value === undefined) return SHADES;
    return Number.isFinite(value) ? SHADES + Math.round(SHADES * this.level(value)) : INVALID_SHADE;
  }

  ticks(): number[] {
    return (this.signed ? [-1, 0, 1] : [0, 0.5, 1]).map((fraction) => fraction * this.limit);
  }
}
