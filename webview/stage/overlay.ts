import type { Item } from "../../src/protocol";

/** What an analysis lays over the scene's own run. Indices are those of the current revision. */
export interface Overlay {
  /** Other poses, drawn dashed, each named in the legend. The camera keeps them in view. */
  readonly ghosts?: readonly { readonly label: string; readonly pose: Float64Array }[];
  /** Drawn with a glow, and labelled. */
  readonly highlighted?: readonly Item[];
  /** A number for each constraint, which takes the error's place in colour, width, legend and tooltip. */
  readonly values?: { readonly label: string; readonly unit: string; readonly values: ArrayLike<number> };
}
