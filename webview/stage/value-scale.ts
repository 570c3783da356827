import { INVALID_SHADE, SHADES, type ErrorScale } from "./colour-scales";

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
