import type { Sliced } from "../base/slices";
import type { Derivation } from "../constraints/kind";
import type { System } from "../constraints/system";
import type { Model } from "../model/model";
import type { Contacts } from "./contacts/contacts";
import type { Cursor } from "./cursor";
import type { DryRun } from "./dry-run";
import type { Events } from "./events";
import type { Schedule } from "./schedule";
import type { Stage } from "./stage";

/** A run at one moment, for all that only reads it: the view, Variables, expressions and breakpoints. */
export interface RunState {
  readonly model: Model;
  /** Poses, velocities and λ, beside the constraints' columns. */
  readonly system: System;
  /** For each constraint, `active` while it takes part, else `disabled` or `broken`. */
  readonly life: Uint8Array;
  /** What has not reached the pose yet: this substep's forces, and corrections that wait for the end of a sweep. */
  readonly forces: Float64Array;
  readonly pending: Float64Array;
  readonly contacts: Contacts;
  readonly schedule: Schedule;
  /** What a method keeps for constraint c's rows: as many numbers for each, λ first. */
  keptFor?(c: number): Float64Array;
  readonly perRow?: number;
  /** For a game: 1 for each node and constraint that its world does not have at this moment. */
  readonly absent?: { readonly nodes: Uint8Array; readonly constraints: Uint8Array };
  /** For a game: each constraint's force as its engine tells it, or NaN. */
  readonly toldForces?: Float64Array;
  /** For a game: whether the frame that is next can only be stepped as a whole. */
  readonly hidesWork?: boolean;

  readonly stages: readonly Stage[];
  /** Of a substep, in all its stages. In a still solve, the budget. */
  readonly passes: number;
  /** False while no constraint takes part in the passes. */
  readonly hasPasses: boolean;
  /** The work that is next. This object changes as the run advances: `cursor` gives one to keep. */
  readonly at: Cursor;
  readonly cursor: Cursor;
  /** The work that was done last, or null at the start. */
  readonly last: Cursor | null;
  /** Whether the pose at the start of a pass is real. A tape may lack it, and holds the last that it has. */
  knows(startOfPass: Cursor): boolean;
  stageAt(cursor: Cursor): Stage | undefined;
  /** The order of the constraints in the pass at a cursor in this substep. */
  orderAt(cursor: Cursor): Int32Array;

  /** The constraint, or the place in `contacts`, that is next. -1 if other work is. */
  readonly nextConstraint: number;
  readonly nextContact: number;
  /** The particle or body that is next, under a method that takes them one by one. Else -1. */
  readonly nextNode: number;
  /** Whether the next work item solves all constraints at once. `describeNext` then fills `motion`. */
  readonly nextSolvesAll: boolean;
  /** The cursor's `item` at constraint c's turn in this stage, or -1 if it has none. */
  itemOf(c: number): number;
  /** What the next work item would do. Null if it acts on the whole system, or if no work is left. */
  tryNext(derivation?: Derivation): DryRun | null;
  /** The next work item, if it acts on the whole system. */
  describeNext(
    derivation?: Derivation,
    motion?: Float64Array,
  ): { readonly name: string; readonly note: string } | null;
  /** What constraint c would do if its turn were now. */
  tryConstraint(c: number, derivation?: Derivation): DryRun;
  /** The same for one of `contactsNow`. Null if the method does not take contacts one by one. */
  tryContact?(contacts: Contacts, place: number, derivation?: Derivation): DryRun | null;
  /** The cursor's `item` at the first contact's turn in this stage, or -1. */
  readonly firstContactItem?: number;
}

/** Why `advance` returned: it reached `until`, `stop` said so, the budget ran out, or no work is left. */
export type Halt = "arrived" | "stopped" | "spent" | "done";

/** A run's whole state at the start of a frame, or of a pass in a still solve. */
export interface Keyframe {
  readonly cursor: Cursor;
  readonly last: Cursor | null;
  readonly arena: Uint8Array;
  /** What a method keeps for the last substep's contacts, which are as many as they are. */
  readonly contacts?: Float64Array;
}

/** What moves a run: our solver, or a tape of what another one did. Only the timeline needs more than `RunState`. */
export interface RunSource extends RunState {
  /** Where a tape ends. Null for a solver, which has no end and takes inputs. */
  readonly end: Cursor | null;
  /** Why it ends there, if a tape has more to say than that it does. */
  readonly endNote?: string;
  readonly events: Events;
  /** After "spent": what must come from another process before it can go on. */
  readonly waiting?: Promise<unknown>;
  /** For a journey that is given up on new ground: the nearest moment that can be shown with no replay. */
  restingPlace?(): Sliced<Cursor>;
  /** Hears where a journey of many calls to `advance` will end, and how much of it is looked at. */
  expect?(until: Cursor, seen: "all" | "its end" | "nothing"): void;
  /**
   * Works until the cursor is at or past `until`, or for about `budget` projections.
   * With `stop` it goes one work item at a time, and asks after each.
   */
  advance(until: Cursor, budget?: number, stop?: () => boolean): Halt;
  /** Only between frames, or between the passes of a still solve. */
  save(): Keyframe;
  restore(keyframe: Keyframe): void;
  /** Another at the start, with which to look at the past without going there. */
  fork(): RunSource;
  /** Between frames, takes a new list of events for the frames to come. */
  setEvents(events: Events): void;
}
