import type { Inspection, Item } from "../../src/protocol";
import type { Point } from "./geometry/plane";
import type { Overlay } from "./overlay";
import type { RunFrame } from "./run-frame";

/** What a picture is to show. Items are those of the first subject, which is the scene's own run. */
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
