import { interpolateLab, piecewise, quantize } from "d3";
import { distanceBetween } from "../../src/math/vec3";
import type { Snapshot, Topology } from "../../src/protocol";
import { findRunaways } from "./framing/runaways";
import type { Palette } from "./palette";
import { TopologyInfo } from "./topology-info";

/** Shades on each side of zero: a power of two. */
export const SHADES = 32;
/** The shade of an error that is not a number. */
export const INVALID_SHADE = 2 * SHADES + 1;

const DECADES = 3;
const RANGE = 10 ** DECADES;
const LOG_RANGE = Math.log1p(RANGE);

/** Signed error to colour, for all that shows one: logarithmic over three decades under `limit`, and linear through zero. */
export class ErrorScale {
  /** By shade. Zero is a grey that stands out from the background. */
  readonly strokes: readonly string[];

  /** The sizes of error at which the shades change. */
  private readonly edges: Float64Array;

  constructor(
    /** The error at either end of the scale. */
    readonly limit: number,
    palette: Palette,
  ) {
    this.edges = Float64Array.from(
      { length: SHADES },
      (_, step) => (this.limit / RANGE) * Math.expm1((LOG_RANGE * (step + 0.5)) / SHADES),
    );
    this.strokes = ramp(palette);
  }

  /** From -1 (compressed) to 1 (stretched). NaN stays NaN. */
  level(error: number): number {
    return Math.sign(error) * Math.min(1, Math.log1p((Math.abs(error) * RANGE) / this.limit) / LOG_RANGE);
  }

  /** An index into `strokes`. Zero error is `SHADES`. */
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

  /** Errors worth a label on a legend, in ascending order. */
  ticks(): number[] {
    return [-1, -0.01, 0, 0.01, 1].map((fraction) => fraction * this.limit);
  }
}

function ramp(palette: Palette): string[] {
  const side = (stops: readonly string[]): string[] =>
    quantize<string>(piecewise(interpolateLab, [palette.neutral, ...stops]), SHADES + 1);
  return [...side(palette.compressed).reverse(), ...side(palette.stretched).slice(1), palette.invalid];
}

/**
 * The end of the scale: a power of ten that covers the start, and every error on the stage and in the heat maps, but for
 * a run that has left the others. It stays at `earlier` while it can, so that converging looks like fading.
 */
export function errorLimit(runs: readonly Topology[], snapshot: Snapshot, earlier = 0): number {
  const wild = findRunaways(
    runs.map((topology, place) => ({ topology, buffers: snapshot.runs[place] })),
    [],
  );
  let worst = Math.max(...runs.map(startingError));
  snapshot.runs.forEach(({ errors, passes }, place) => {
    for (const values of wild[place] ? [] : [errors, errors.length > 0 ? passes.max : passes.heat.values])
      for (let i = 0; i < values.length; i++)
        if (Math.abs(values[i]) > worst && Number.isFinite(values[i])) worst = Math.abs(values[i]);
  });
  const limit = Math.min(Number(`1e${Math.ceil(Math.log10(worst) - 1e-9)}`) || 1, 1e300);
  return earlier >= limit && (earlier < 99 * limit || snapshot.cause === "play") ? earlier : limit;
}

const startingErrors = new WeakMap<Topology, number>();

/** The worst stretch at the start, or a fifth of a typical link's length if that is more. */
function startingError(topology: Topology): number {
  const known = startingErrors.get(topology);
  if (known !== undefined) return known;
  const { constraintCount, restLength, ends, endStart, particleCount, startPose } = topology;
  // Contacts alone start with none.
  let worst = TopologyInfo.of(topology).spacing / (constraintCount === 0 && topology.surfaces ? 5000 : 5);
  for (let c = 0; c < constraintCount; c++) {
    const a = ends[endStart[c]];
    const b = ends[endStart[c] + 1];
    if (restLength[c] >= 0 && a < particleCount && b < particleCount) {
      worst = Math.max(worst, distanceBetween(startPose, a, b) - restLength[c]);
    }
  }
  startingErrors.set(topology, worst);
  return worst;
}

/** The error scale's colours, spread evenly over an overlay's values. */
export class ValueScale {
  readonly limit: number;
  readonly strokes: readonly string[];
  private readonly signed: boolean;

  constructor(values: ArrayLike<number>, errors: ErrorScale, limit = 0) {
    let [low, high] = [0, 0];
    for (let i = 0; i < values.length; i++) {
      if (Number.isFinite(values[i])) [low, high] = [Math.min(low, values[i]), Math.max(high, values[i])];
    }
    this.limit = Math.max(high, -low, limit) || 1;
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
