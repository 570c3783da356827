import type { Model } from "../model/model";
import { withMistakes } from "./mistakes/with-mistakes";
import { standardRules } from "./rules";
import { Solver } from "./solver";
import type { State } from "./state";

/** A solver that runs a scene as it is written. */
export function createSolver(model: Model, state?: State): Solver {
  return new Solver(model, withMistakes(standardRules(model), model.solver.mistakes), state);
}
