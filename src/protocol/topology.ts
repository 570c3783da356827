import type { Plot, Variant } from "../compile/scene";
import type { SceneFormat } from "../formats/registry";
import type { SlowFrames } from "../model/clock";
import type { Body, EngineInfo, Nodes, SceneEvent, SolverSettings, World } from "../model/model";
import type { NameGroups } from "../model/names";
import type { Method } from "../solver/method";
import type { StageInfo } from "../solver/stage";

/** What stays the same about one run until the text changes. Nodes are particles, then bodies. */
export interface Topology {
  readonly title: string;
  /** 0 for the scene's own run, i for `compare[i - 1]`, and null for a run from outside the text. */
  readonly variant: number | null;
  readonly dimension: 2 | 3;
  readonly yDown: boolean;
  readonly size: number;
  readonly solver: SolverSettings;
  /** For a game. */
  readonly engine: EngineInfo | null;
  readonly stages: readonly StageInfo[];
  /** Null in a still solve. */
  readonly world: Omit<World, "drag"> | null;
  readonly slowFrames: readonly SlowFrames[];
  readonly oscillations: readonly Extract<SceneEvent, { type: "oscillate" }>[];

  readonly nodeNames: NameGroups;
  readonly nodeCount: number;
  readonly particleCount: number;
  readonly startPose: Float64Array;
  readonly mass: Float64Array;
  readonly inverseMass: Float64Array;
  readonly radius: Float64Array;
  /** Null if nothing can touch. */
  readonly surfaces: Pick<Nodes, "friction" | "restitution" | "group"> | null;
  readonly colors: readonly (readonly [node: number, color: string])[];
  readonly bodies: readonly Body[];

  readonly constraintNames: NameGroups;
  readonly constraintCount: number;
  readonly kinds: readonly KindInfo[];
  /** A place in `kinds`. */
  readonly kind: Uint8Array;
  /** Constraint c joins `ends[endStart[c]]` up to `ends[endStart[c + 1]]`. */
  readonly endStart: Int32Array;
  readonly ends: Int32Array;
  /** NaN for a kind that has none. */
  readonly restLength: Float64Array;
  /** 1 for each that has a compliance, and so is meant to give. */
  readonly compliant: Uint8Array;
  /** 1 for each link that things hit. Null unless the collisions are "all". */
  readonly collides: Uint8Array | null;
}

export interface KindInfo {
  readonly name: string;
  readonly mark: string;
  /** False for a force, which takes no part in the passes. */
  readonly positional: boolean;
  /** Its figure then ends with the speed, the most force and the force. */
  readonly hasMotor: boolean;
}

/** Everything that changes only with the text, or with the list of runs. */
export interface SceneInfo {
  /** Counts up. A message that holds indices names the revision that they belong to. */
  readonly revision: number;
  readonly fileName: string;
  readonly description: string;
  readonly question: string;
  readonly format: SceneFormat;
  /** False in a handout. */
  readonly inEditor: boolean;
  /** False where there is no scene's text to change: in a handout, and for a game. */
  readonly editable: boolean;
  /** Sentences on what cannot be shown of a game. */
  readonly caveats: readonly string[];
  readonly compare: readonly Variant[];
  readonly plots: readonly Plot[];
  /** Those that take a scene of this sort, perhaps with its contacts last. */
  readonly methods: readonly Pick<Method, "name" | "title" | "settings" | "lacks">[];
  /** The scene's own run, then those that it is compared with. */
  readonly runs: readonly Topology[];
}
