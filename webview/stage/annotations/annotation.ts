import type { Label } from "../labels/labels";
import type { LegendEntry } from "../legend";
import type { Glyph } from "../shapes";

/** Glyphs drawn over a run, such as arrows or a ghost, and the legend's entries for them. */
export interface Annotation {
  readonly glyphs: readonly Glyph[];
  readonly legend: readonly LegendEntry[];
  readonly labels?: readonly Label[];
}

export const NO_ANNOTATION: Annotation = { glyphs: [], legend: [] };
