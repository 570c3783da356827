import type { Item, Inspection } from "../../src/protocol";
import type { Point } from "./geometry/plane";
import type { RunFrame } from "./run-frame";

/** What an analysis lays over the scene's own run. Indices are those of the current revision. */
export interface Overlay {
  /** Other poses, drawn dashed, each named in the legend. The camera keeps them in view. */
  readonly ghosts?: readonly { readonly label: string; readonly pose: Float64Array }[];
  /** Drawn with a glow, and labelled. */
  readonly highlighted?: readonly Item[];
  /** A number for each constraint, which takes the error's place in colour, width, legend and tooltip. */
  readonly values?: { readonly label: string; readonly unit: string; readonly values: ArrayLike<number> };
}

/** What a picture is to show. Items are those of the first run, which is the scene's own run. */
export interface DrawInput extends Overlay {
  readonly runFrames: readonly RunFrame[];
  /** The force that gets the longest arrow. */
  readonly peakForce: number;
  /** The legend's name for the step that the deltas span. Without it they are not drawn. */
  readonly lastStep?: string;
  readonly next?: Inspection | null;
  readonly playing?: boolean;
  /** True during play and drags, when numbers and the next work change too fast to read. */
  readonly inMotion?: boolean;
  readonly selection?: Item | null;
  readonly hover?: Item | null;
  readonly breakpoints?: readonly Item[];
  /** A link that is being drawn out from a node. */
  readonly rubberBand?: { readonly node: number; readonly to: Point } | null;
}
