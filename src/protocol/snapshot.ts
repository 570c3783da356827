import type { ConstraintState } from "../constraints/system";
import type { PropertyKey } from "../edits/scene-edit";
import type { AnyItem } from "../model/contact-ids";
import type { Cursor } from "../solver/cursor";
import type { StepSize } from "../timeline/boundaries";
import type { Ending } from "../timeline/ending";
import type { Forecast } from "../timeline/forecast";
import type { Topology } from "./topology";

// A number that can be NaN or infinite travels in a typed array: elsewhere it would arrive as null.

export type { Ending, Forecast, StepSize };

/** The moment on show. */
export interface Snapshot {
  readonly revision: number;
  /** What led here: steps are animated and announced, the others are not. */
  readonly cause: "load" | "edit" | "step" | "seek" | "play" | "select";
  /** The size of the last step, which `deltas` span and Step Back takes. */
  readonly stepSize: StepSize;
  /** One for each of `SceneInfo.runs`. */
  readonly runs: readonly RunSnapshot[];
  /** Whether the scene's own run has done no work yet, and so stands as the text has it. */
  readonly atStart: boolean;
  /** The furthest frame, or in a still solve the furthest pass, that has been reached. */
  readonly furthest: number;
  /** Of the scene's own run, once it has been made. Only a still solve has one. */
  readonly forecast: Forecast | null;
  /** The place of the run that the arithmetic, the tables and the selection are about. */
  readonly inspected: number;
  readonly selection: Selection | null;
  /** Other poses of the scene's own nodes to draw faintly. */
  readonly ghosts: readonly Ghost[];
  /** Of the scene's own run. */
  readonly breakpoints: readonly AnyItem[];
  /** How many frames of drags could be saved as events. */
  readonly recordedDrags: number;
}

export interface RunSnapshot {
  readonly cursor: Cursor;
  /** Whether the moment is named after the frame that has just ended, and not the one that is next. */
  readonly atFrameEnd: boolean;
  /** The work that is next. */
  readonly next: Inspection | null;
  /** 3 numbers for each node, then a quaternion (x, y, z, w) for each body. */
  readonly pose: Float64Array;
  /** 3 numbers for each node, then an angular velocity for each body. */
  readonly velocity: Float64Array;
  /** How far the last step moved the pose: it stood at `pose - deltas`. */
  readonly deltas: Float64Array;
  /** In the middle of a Jacobi pass, the corrections that wait for its end. */
  readonly pending: Float64Array | null;

  /** For a game: 1 for each node, and then each constraint, that its world does not have at this moment. */
  readonly absent: Uint8Array | null;
  /** For a game, which may change these as it runs: in place of the topology's. */
  readonly current: Pick<Topology, "restLength" | "inverseMass"> | null;

  /** 0 where it is only rounding. */
  readonly errors: Float64Array;
  /** NaN where a game's engine does not tell. */
  readonly forces: Float64Array;
  /** `ConstraintState` values. */
  readonly states: Uint8Array;
  /** The constraints of the current pass, or of the last one, in the order that it takes them. */
  readonly order: Int32Array;
  /** What constraint c's mark needs is `figures[figureStart[c]]` up to the next start. Its kind says what. */
  readonly figureStart: Int32Array;
  readonly figures: Float64Array;
  /** `CONTACT_STRIDE` numbers each: two sides, point (3), normal (3), depth, λ, id. */
  readonly contacts: Float64Array;
  /** The length of the substep that λ is of. */
  readonly h: number;

  /** Max and rms. */
  readonly residual: Float64Array;
  readonly passes: PassSeries;
  /** Null in a still solve. */
  readonly frames: FrameSeries | null;
  /** One for each of `SceneInfo.plots`. */
  readonly plots: readonly PlotSeries[];
  /** It may lie ahead of the cursor. A still solve's convergence is watched only where runs are compared. */
  readonly ending: Ending | null;
}

/** The passes of a still solve, or of one substep. Long ones are sampled. */
export interface PassSeries {
  readonly frame: number;
  readonly substep: number;
  /** The passes finished at each sample, from 0. It may run ahead of the cursor after a rewind. */
  readonly pass: Float64Array;
  readonly max: Float64Array;
  readonly rms: Float64Array;
  /** The max and rms of J v over the active rows, at the same samples. Null if no pass works on the velocities. */
  readonly velocityError: { readonly max: Float64Array; readonly rms: Float64Array } | null;
  /** What its method costs, in projections. */
  readonly cost: { readonly perPass: number; readonly perSubstep: number };
  readonly heat: HeatMap;
  /** The share of the rms residual that each recent pass left. Null until there are enough, and if it does not fall. */
  readonly rate: number | null;
}

/** Signed residuals: column i holds `rows` values, after `pass[i]` passes. */
export interface HeatMap {
  readonly rows: number;
  /** Row r is the worst of `constraints[r * perRow]` up to `constraints[(r + 1) * perRow]`. */
  readonly perRow: number;
  readonly constraints: Int32Array;
  /** The rows after those are of these contacts, by id. */
  readonly contacts: Float64Array;
  readonly contactsPerRow: number;
  readonly values: Float32Array;
}

/** Measured at the ends of frames. Long runs are sampled. */
export interface FrameSeries {
  readonly frame: Float64Array;
  readonly max: Float64Array;
  readonly rms: Float64Array;
  readonly kinetic: Float64Array;
  /** Of gravity, springs and compliant constraints. */
  readonly potential: Float64Array;
}

/** What one of the scene's plots read off a run. */
export interface PlotSeries {
  /** At the ends of frames, or of a still solve's passes. Of a long run, the highs and lows. */
  readonly byTick: Samples;
  /** After the passes that `PassSeries` has. Null in a still solve. */
  readonly byPass: Samples | null;
  /** Why some samples are missing, if they are. */
  readonly problem: string | null;
}

export interface Samples {
  readonly x: Float64Array;
  readonly y: Float64Array;
}

/** One piece of work, tried on scratch by the very function that will do it. */
export interface Inspection {
  /** "c0", "P1~ground", "predict". */
  readonly title: string;
  /** "rod", "contact", or a phase's name. */
  readonly type: string;
  /** What is done to the item, if that is not to solve it: "warm start". */
  readonly sweep?: string;
  /** -1 for any other work. */
  readonly constraint: number;
  /** A place in `contacts`, or -1. */
  readonly contact: number;
  /** The particle or body whose own turn it is, or -1. */
  readonly node: number;
  readonly state: ConstraintState;
  /** A sentence: why it is skipped, or what a phase does. Empty for an active constraint. */
  readonly note: string;
  readonly terms: readonly Term[];
  readonly moves: readonly Move[];
  /** For work on the velocities: `delta` is the change to a node's velocity, and `turn` that to its spin. Else empty. */
  readonly velocityChanges: readonly Move[];
}

export interface Term {
  readonly name: string;
  /** 1 number, or 3. */
  readonly value: Float64Array;
  /** `{x}` stands for the earlier term named x. Null for an input. */
  readonly formula: string | null;
}

/** What the work does to one node. */
export interface Move {
  readonly node: number;
  readonly delta: Float64Array;
  /** For a body, the rotation vector in radians. */
  readonly turn: Float64Array | null;
}

/** In the run that is inspected. */
export interface Selection {
  readonly item: AnyItem;
  /** What the view may set of it. */
  readonly properties: Readonly<Partial<Record<PropertyKey, number>>>;
  /** The id of the builder that made it. */
  readonly builder: string | null;
  /** What the selected constraint or contact would do if it were next. */
  readonly inspection: Inspection | null;
  /** What changed its error since it was last solved, weightiest first. Null if it never was. */
  readonly disturbances: readonly Disturbance[] | null;
}

export interface Disturbance {
  readonly title: string;
  /** -1 for a contact or a phase. */
  readonly constraint: number;
  /** 1 number: how much it added to the error. */
  readonly change: Float64Array;
  /** The moment just before it. */
  readonly cursor: Cursor;
}

export interface Ghost {
  readonly role: "before-edit" | "correct";
  readonly label: string;
  /** NaN for a node that it does not have. */
  readonly pose: Float64Array;
}
