import type { Kind } from "../constraints/kind";
import { KINDS } from "../constraints/registry";
import type { Method } from "../model/choices";
import type { Model } from "../model/model";
import { wholePasses } from "./kernel/whole-passes";
import { deriveVelocities, predict } from "./phases";
import type { Solver } from "./solver";

/** The parts of the solver that can be exchanged: a mistake or a recorded trace wraps the standard ones. */
export interface Rules {
  /** In the registry's order. */
  readonly kinds: readonly Kind[];
  readonly passes: number;
  readonly method: Method;
  predict(solver: Solver): void;
  deriveVelocities(solver: Solver): void;
  /** Called before a pass's first projection and after its last, while the cursor still names that pass. */
  beforePass?(solver: Solver): void;
  afterPass?(solver: Solver): void;
  /**
   * A quicker way to the same bits, which the solver can do without. Projects the constraints of up to `wanted`
   * passes and returns how many, or 0 to decline. If it is `busy`, it has spent `budget` and changed nothing yet,
   * and goes on when it is asked again.
   */
  wholePasses?(solver: Solver, wanted: number, budget: number): number | "busy";
}

export function standardRules({ solver }: Model): Rules {
  return {
    kinds: KINDS,
    passes: solver.passes,
    method: solver.method,
    predict,
    deriveVelocities,
    wholePasses,
  };
}
