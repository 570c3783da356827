import type { AnyItem } from "../../src/protocol";
import type { Point } from "./geometry/plane";
import type { RunFrame } from "./run-frame";

/** What the links' colours tell. */
export type Colouring = "error" | "order";

export interface NamedPose {
  readonly label: string;
  readonly pose: Float64Array;
  /** The place of the run that it is drawn with. By default the scene's own. */
  readonly run?: number;
}

/** What an analysis lays over one run. Indices are those of that run, in the current revision. */
export interface Overlay {
  /** Its place among the runs. By default the scene's own. */
  readonly run?: number;
  /** Other poses, drawn dashed, each named in the legend. The camera keeps them in view. */
  readonly ghosts?: readonly NamedPose[];
  /** Drawn with a glow, and labelled. */
  readonly highlighted?: readonly AnyItem[];
  /** A number for each constraint, which takes the error's place in colour, width, legend and tooltip. */
  readonly values?: {
    readonly label: string;
    readonly unit: string;
    readonly values: ArrayLike<number>;
    /** The end of the scale, if it is not the largest of them. */
    readonly limit?: number;
    /** With a limit, whether they are also drawn as bars across a chain. */
    readonly bars?: boolean;
  };
}

/** What a picture is to show. Breakpoints and the rubber band are those of the scene's own run. */
export interface DrawInput extends Overlay {
  readonly runFrames: readonly RunFrame[];
  /** The force that gets the longest arrow. */
  readonly peakForce: number;
  /** True for each run that has run away. It sets no scale, and gets no arrows. */
  readonly wild?: readonly boolean[];
  /** The legend's name for the step that the deltas span. Without it they are not drawn. */
  readonly lastStep?: string;
  /** The place of the run that the selection and the hover are in. */
  readonly inspected?: number;
  readonly colouring?: Colouring;
  readonly playing?: boolean;
  /** True during play and drags, when numbers and the next work change too fast to read. */
  readonly inMotion?: boolean;
  readonly selection?: AnyItem | null;
  readonly hover?: AnyItem | null;
  readonly breakpoints?: readonly AnyItem[];
  /** A link that is being drawn out from a node. */
  readonly rubberBand?: { readonly node: number; readonly to: Point } | null;
}
