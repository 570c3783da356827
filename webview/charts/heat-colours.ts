import { interpolateRgb, piecewise, quantize, rgb, type RGBColor } from "d3";
import type { ErrorScale } from "../stage/colour-scales";

const SHADES = 64;
/** Under 1, so that an error a hundredth of the worst can still be seen. */
const GAMMA = 0.6;

const ramps = new WeakMap<ErrorScale, RGBColor[]>();

/**
 * The stage's colours, stretched over what one heat map holds. The stage's own scale spans three decades,
 * on which the few per cent that a pass takes off a chain's error would not show.
 */
export class HeatColours {
  /** At both ends of the scale: the largest finite error, or `least`, so that rounding stays grey. */
  readonly limit: number;
  private readonly ramp: RGBColor[];
  private readonly invalid: RGBColor;

  constructor(values: Float32Array, errorScale: ErrorScale, least: number) {
    let limit = least;
    for (const value of values)
      if (Math.abs(value) > limit && Number.isFinite(value)) limit = Math.abs(value);
    this.limit = limit;
    this.invalid = rgb(errorScale.fill(NaN));
    this.ramp =
      ramps.get(errorScale) ??
      quantize<string>(piecewise(interpolateRgb, errorScale.fills.slice(0, -1)), 2 * SHADES + 1).map(
        (shade) => rgb(shade),
      );
    ramps.set(errorScale, this.ramp);
  }

  of(error: number): RGBColor {
    if (!Number.isFinite(error)) return this.invalid;
    const level = Math.sign(error) * (Math.abs(error) / this.limit) ** GAMMA;
    return this.ramp[SHADES + Math.round(SHADES * level)];
  }

  /** Evenly spaced from the most compressed to the most stretched. */
  stops(): string[] {
    return this.ramp.filter((_, shade) => shade % 16 === 0).map(String);
  }
}
