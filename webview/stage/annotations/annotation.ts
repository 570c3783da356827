import type { Point } from "../geometry/plane";
import type { Label } from "../labels/labels";
import type { Glyph, Shape } from "../shapes";

/** An entry of the legend. */
export interface LegendEntry {
  readonly text: string;
  /** Draws what it explains, from one point to the other. */
  sample(from: Point, to: Point): readonly Shape[];
  /** Of the sample, where that has a meaning. */
  readonly width?: number;
}

/** Something said about a run: glyphs over it, and the legend's words for them. */
export interface Annotation {
  readonly glyphs: readonly Glyph[];
  readonly legendEntries: readonly LegendEntry[];
  readonly labels?: readonly Label[];
}

export const NO_ANNOTATION: Annotation = { glyphs: [], legendEntries: [] };
