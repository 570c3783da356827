// What one run of a game has shown. It is measured in the game's process, and is plain data.
import type { ModuleSources } from "../../base/user-module";
import type { Settings } from "../../engines/engine";
import type { Lever } from "../../engines/tuning";
import type { Symptom } from "../assessment";
import type { Gap, Strain } from "../explanation";

/** What Explain asks of a game's process. Each trial loads its module afresh. */
export interface TrialCalls {
  trial(request: TrialRequest): Promise<Outcome>;
}

export interface TrialRequest {
  readonly sources: ModuleSources;
  readonly frames: number;
  /** Whether the first file is a fix. The joints that it makes are not judged. */
  readonly isFix?: boolean;
  /** If its largest gap is under this, it goes on after those frames until it is at rest. */
  readonly settlesUnder?: number;
  readonly withoutInputs?: boolean;
  readonly surveys?: boolean;
}

/** With the id of its joint, and for a peak its frame. */
export type Reading = Symptom & { readonly id: string | null; readonly frame: number | null };

/** A game that is `driven` or in `flight` has no rest by its nature. One that `jitters` was measured all the same. */
export type Repose = "still" | "jitters" | "driven" | "flight" | "unsettled";

export interface Outcome {
  readonly frames: number;
  /** The frame in which its numbers stopped being finite. */
  readonly blowsUp: number | null;
  /** The furthest past its limit first. */
  readonly symptoms: readonly Reading[];
  readonly gap: Gap;
  readonly repose: Repose;
  /** Of the state after each frame. */
  readonly hashes: Int32Array;
  /** How far anything gets from its start in the first half second. */
  readonly travel: number;
  /** How many it has at the end. */
  readonly jointsLeft: number;
  readonly survey?: Survey;
}

export interface Survey {
  /** Its place in the registry, and what it is called. */
  readonly engine: { readonly place: number; readonly title: string };
  readonly settings: Settings;
  readonly isAsync: boolean;
  /** What a fix imports the engine from. */
  readonly librarySpecifier?: string;
  /** The game's members, if it exports them as one object. Else null. */
  readonly members: readonly string[] | null;
  readonly hasInputs: boolean;
  readonly levers: readonly Lever[];
  /** Bodies and joints, times substeps. */
  readonly frameWork: number;
  /** How many joints can have a strain, are springs, and were made after the start; and the type of each that is not measured. */
  readonly joints: {
    readonly strained: number;
    readonly springs: number;
    readonly late: number;
    readonly unmeasured: readonly string[];
  };
  readonly caveats: readonly string[];
}

/** Over 1 if anything is past its limit. */
export function excessOf(outcome: Outcome | null): number {
  return !outcome || outcome.blowsUp ? Infinity : (outcome.symptoms[0]?.excess ?? 0);
}

/** The first frame of one run in which another, at least as long, differs from it. */
export function firstDifference(one: Outcome, other: Outcome): number | null {
  return one.hashes.findIndex((hash, frame) => hash !== other.hashes[frame]) + 1 || null;
}

export function strainReading({ symptoms }: Outcome, when: "rest" | "peak"): Reading | undefined {
  return symptoms.find((one) => one.sort === "strain" && one.when === when);
}

export function strainIn(outcome: Outcome): Strain {
  const [rest, peak] = (["rest", "peak"] as const).map((when) => {
    const value = strainReading(outcome, when)?.value ?? null;
    return value === null ? null : value / 100;
  });
  return { rest, peak };
}
