import { largest } from "../math/dense";
import { vectorAt, type Vec3 } from "../math/vec3";
import type { PassNumber } from "../solver/tape";
import { follow, type Comparison, type Evidence, type Way } from "./follow";
import type { Guess } from "./guesses/guess";

/** The first place where a recording parts from a solver. */
export interface Difference extends PassNumber {
  /** `missing`: the recording ends the substep before this pass, which still had work to do. */
  readonly what: "position" | "force" | "missing";
  readonly way: Way;
  /** The recorded pass, by its place. */
  readonly place: number;
  readonly node: number;
  /** For a force, its spring. Otherwise -1. */
  readonly spring: number;
  readonly expected: Vec3;
  readonly actual: Vec3;
}

export function firstDifference(evidence: Evidence, guess: Guess = []): Difference | null {
  const along = (way: Way): Difference | null => {
    for (const comparison of follow(evidence, guess, way)) {
      const difference = differenceIn(comparison, way);
      if (difference) return difference;
    }
    return null;
  };
  // Few digits blur a step, which starts from them, more than a free run.
  if (evidence.precision === "doubles" && evidence.recording.printed) return along("free");
  const stepwise = along("stepwise");
  if (evidence.precision === "doubles" || (stepwise && evidence.precision === "floats")) return stepwise;
  const free = along("free");
  return stepwise && (!free || stepwise.place <= free.place) ? stepwise : free;
}

export function differenceIn(comparison: Comparison, way: Way): Difference | null {
  const { place, recorded, idle, pose, off, forces, tolerances } = comparison;
  const at = { frame: recorded.frame, substep: recorded.substep, pass: recorded.pass, place, way };
  const force = forces.find((each) => largest(each.off) > 1);
  if (force) {
    const { spring, node, expected, actual } = force;
    return { ...at, what: "force", spring, node, expected, actual };
  }
  const node = Math.floor(off.findIndex((miss, i) => Math.abs(miss) > tolerances[Math.floor(i / 3)]) / 3);
  if (node < 0) return null;
  const [expected, actual] = [vectorAt(pose, node), vectorAt(recorded.positions, node)];
  return { ...at, what: idle ? "missing" : "position", spring: -1, node, expected, actual };
}
