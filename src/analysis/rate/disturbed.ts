import { ConstraintState } from "../../constraints/system";
import { ZERO } from "../../math/vec3";
import { ORIGIN, startOfPass } from "../../solver/cursor";
import { measureResidual } from "../../solver/measure";
import { Solver } from "../../solver/solver";
import { shake, Unknowns } from "../exact/unknowns";
import { typicalLength } from "../structure";
import { passWork, type WorkLimits } from "../work";

const DISTURBANCE = 1e-4;
const NOISE = 1e-12;
const MOST_PASSES = 4000;

/**
 * The rate at which the real passes undo a small disturbance, over their last half. A joint between bodies is
 * corrected along its gap alone, which is slower than solving its equations together and has no linear form.
 */
export function rateWhenDisturbed(at: Solver, limits: WorkLimits): number {
  const { world, constraints, solver: settings, size } = at.model;
  const solver = new Solver({
    ...at.model,
    events: [],
    solver: { ...settings, passes: MOST_PASSES + 1 },
    world: world && { ...world, gravity: ZERO, ground: null, collisions: false },
    constraints: { ...constraints, enabled: at.state.life.map((life) => Number(life === ConstraintState.active)) },
  });
  const { system } = solver;
  system.pose.set(at.system.pose);
  system.velocity.fill(0);
  shake(system, new Unknowns(system, () => true), DISTURBANCE * typicalLength(at));

  const mostPasses = Math.min(MOST_PASSES, limits.run / (10 * passWork(at.model)));
  const residuals: number[] = [];
  for (let pass = 2; pass <= mostPasses; pass += 2) {
    solver.advance(startOfPass(ORIGIN, pass));
    const { rms } = measureResidual(solver);
    if (!(rms > NOISE * size)) break;
    residuals.push(rms);
  }
  const [middle, last] = [residuals.length >> 1, residuals.length - 1];
  return last > middle ? (residuals[last] / residuals[middle]) ** (1 / (2 * (last - middle))) : 0;
}
