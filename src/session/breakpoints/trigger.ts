import type { RunState } from "../../solver/run-source";
import type { Stop } from "../events";

export interface Firing {
  /** The constraint that a condition's `error`, `force` and `state` mean, or -1. */
  readonly constraint: number;
  /** Only asked for when the run does stop. */
  readonly explain?: () => Pick<Stop, "notice" | "subject">;
}

/** Notices one sort of moment. It is asked between every two pieces of work, so it must be quick to say no. */
export interface Trigger {
  /** True if it compares with the start of the tick. */
  readonly remembersTick?: boolean;
  reset?(state: RunState): void;
  check(state: RunState): Firing | null;
}
