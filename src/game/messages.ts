// What passes between Tautline and a game's process. All of it survives a structured clone.
import type { ModuleSources, Site } from "../base/user-module";
import type { JointSpec, NodeSpec, Settings, WorldInfo } from "../engines/engine";

export type { Site };

/** A game as `createWorld` left it. */
export interface Opening {
  readonly about: WorldInfo;
  readonly settings: Settings;
  readonly hasBeforeFrame: boolean;
  /** As it exports them, unchecked. */
  readonly claims: { readonly expect?: unknown; readonly plots?: unknown };
  readonly start: Played;
  /** All that follows, if this is a recording and there is no game to play. */
  readonly recorded?: readonly Played[];
}

/** Nodes and joints are numbered in the order that they are first seen, and keep their numbers. */
export interface Newcomers {
  /** `first` holds its numbers at that moment. */
  readonly nodes: readonly (NodeSpec & { readonly first: Float64Array; readonly sites: readonly Site[] })[];
  readonly joints: readonly (JointSpec<number> & { readonly sites: readonly Site[] })[];
}

/** The nodes and joints that a world has at some moment. */
export interface Roster {
  readonly nodes: Int32Array;
  readonly joints: Int32Array;
}

/** World states end to end: the numbers of each node in the roster, then those of each joint. */
export interface States {
  readonly values: Float64Array;
  /** For each state. A roster is the same object for as long as nothing comes or goes. */
  readonly rosters: readonly Roster[];
}

/** One frame's work, in the order of its cursors. */
export interface Detail {
  /** `ITEM.length` numbers for each work item. */
  readonly items: Int32Array;
  /** For each thing that an item changed: a node's number or ~ a joint's, and then its numbers. */
  readonly changes: Float64Array;
  readonly tasks: readonly { readonly name: string; readonly note: string }[];
  readonly rosters: readonly Roster[];
}

/**
 * `pass` counts in its own stage. `work` is a joint's number, or ~ a place in `tasks`. An item that may have changed
 * anything has a place in `rosters`, and the others -1.
 */
export const ITEM = {
  substep: 0,
  role: 1,
  pass: 2,
  work: 3,
  firstChange: 4,
  endChange: 5,
  roster: 6,
  length: 7,
} as const;

export interface PlayRequest {
  /** Plays until so many frames are finished. It may answer sooner, with what it has. */
  readonly to: number;
  /** The first frame to watch from the inside, counted from 0. */
  readonly detailFrom: number;
}

export interface Played extends Newcomers {
  /** At the end of each frame. */
  readonly ends: States;
  /** Of the last so many of those frames. */
  readonly details: readonly Detail[];
  /** Why the frame after them could not be finished. */
  readonly failure?: Site & { readonly message: string };
}

/** What a game's process can be asked. It is opened once, and before it is played. */
export interface GameCalls {
  open(sources: ModuleSources): Promise<Opening>;
  play(request: PlayRequest): Played;
}

type ProgressOf<Call> = Call extends (data: never, report: (progress: infer Progress) => void) => unknown
  ? Progress
  : never;

/** A call rejects with a `ModuleError` for a fault of the user's code, and with a plain error after `end`. */
export interface GameProcess<Calls extends Record<keyof Calls, (...data: never[]) => unknown> = GameCalls> {
  call<Name extends keyof Calls>(
    name: Name,
    data: Parameters<Calls[Name]>[0],
    onProgress?: (progress: ProgressOf<Calls[Name]>) => void,
  ): Promise<Awaited<ReturnType<Calls[Name]>>>;
  end(): void;
}

/** `print` gets what the game writes, in pieces that need not be lines. */
export type StartGame = (print: (text: string) => void) => GameProcess;
