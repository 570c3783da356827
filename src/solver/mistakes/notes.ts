import type { Mistake } from "../../model/choices";

export interface MistakeNote {
  readonly title: string;
  /** What went wrong, and what that looks like. */
  readonly sentence: string;
  /** What to write instead. */
  readonly remedy: string;
  /** What a scene must have for the mistake to show. */
  readonly needs: string;
}

export const MISTAKE_NOTES: Readonly<Record<Mistake, MistakeNote>> = {
  "equal-split": {
    title: "Equal split",
    sentence:
      "Each end takes half the correction whatever its mass, so heavy ends give way, and so do pins unless they are skipped.",
    remedy: "Give each end the share w / (wA + wB), and skip the constraint if both w are 0.",
    needs: "a pin or unequal masses",
  },
  "half-at-pin": {
    title: "Half at a pin",
    sentence:
      "The correction is split in two and the pin's half is dropped, so a link on a pin corrects only half of its error.",
    remedy: "Give the free end the whole correction: its share w / (wA + wB) is 1, as a pin has w = 0.",
    needs: "a rod or rope on a pin",
  },
  "no-zero-check": {
    title: "No zero check",
    sentence:
      "The ends of a link coincide, the code divides by dist = 0, and the NaN spreads to every neighbour.",
    remedy: "When dist is 0 there is no direction: skip the constraint.",
    needs: "a rod or spring whose ends coincide",
  },
  "rope-as-rod": {
    title: "Rope as rod",
    sentence: "The test for slack is missing, so a rope pushes its ends apart when it should hang loose.",
    remedy: "Skip a rope while dist <= length.",
    needs: "a slack rope",
  },
  "single-pass": {
    title: "Single pass",
    sentence:
      "Each constraint is solved only once, so the later ones undo the earlier and nothing corrects them.",
    remedy: "Put the pass in a loop, and run it as often as the scene's passes say.",
    needs: "more than one pass, and constraints that share an end",
  },
  "stale-positions": {
    title: "Stale positions",
    sentence:
      "Every projection reads the positions from the start of the pass, blind to the corrections before it: Jacobi by accident.",
    remedy: "Read and write the same positions, so that each projection sees the one before.",
    needs: "constraints that share an end",
  },
  "lost-updates": {
    title: "Lost updates",
    sentence:
      "Every projection starts from the old positions and overwrites its ends, so a shared particle keeps only its last correction.",
    remedy: "Read the current positions, and add each correction to them with +=.",
    needs: "constraints that share an end",
  },
  "explicit-euler": {
    title: "Explicit Euler",
    sentence:
      "Particles move with the old velocity, before the forces have changed it, so every swing gains energy.",
    remedy: "Update the velocity first, and then move with the new one.",
    needs: "a moving scene, best with an undamped spring",
  },
  "reset-multiplier": {
    title: "Reset multiplier",
    sentence:
      "λ is zeroed on every pass, so a compliant constraint forgets what it has pulled and stiffens with every pass.",
    remedy: "Zero λ once per substep, before the first pass, and let the passes add to it.",
    needs: "a constraint with compliance, and more than one pass",
  },
  "no-velocity-update": {
    title: "No velocity update",
    sentence:
      "Velocities never learn what the passes did, so a hanging particle keeps gaining speed and drags its links out.",
    remedy: "After the passes, set v = (p - previous) / h.",
    needs: "a world, and a rod or rope under load",
  },
  "no-spring-damping": {
    title: "No spring damping",
    sentence: "The spring's force leaves out the damping term, so it never loses energy and swings for ever.",
    remedy: "Add damping times the ends' separating speed, (vB - vA) . u, to the force along u.",
    needs: "a world, and a spring with damping",
  },
};
