import { addScaled, dot, normalise } from "../../math/dense";
import { SeededRandom } from "../../math/random";
import type { Solver } from "../../solver/solver";
import type { WorkLimits } from "../work";
import { LinearPass } from "./linear-pass";
import { slowestMode } from "./slowest-mode";

export interface Rate {
  /** The share of the residual that a pass leaves in the long run. Above 1, passes make it grow. */
  readonly value: number;
  /** False if the scene was too large to find its slowest mode: the true rate is then at least this. */
  readonly exact: boolean;
}

const ROUNDS = { least: 40, most: 2000 };
/** So many e-foldings leave nothing but the slowest mode. */
const ENOUGH_DECAY = 30;

/** The rate at the solver's pose, or null if no constraint is active there. */
export function convergenceRate(
  solver: Solver,
  isLoaded: (c: number) => boolean,
  limits: WorkLimits,
): Rate | null {
  const pass = new LinearPass(solver, isLoaded);
  if (pass.rowCount === 0) return null;
  const random = new SeededRandom(1);
  const start = (): Float64Array => Float64Array.from({ length: pass.size }, () => random.next() - 0.5);

  const order = pass.jacobi ? "input" : solver.model.solver.order;
  const shuffled = order === "random";
  const cycle = shuffled || order === "alternating" ? 2 : 1;
  const affordable = Math.floor(limits.run / (100 * cycle * pass.entryCount));
  const rounds = Math.max(ROUNDS.least, Math.min(ROUNDS.most, affordable));
  const repeated = byRepeating(pass, start(), rounds, cycle, shuffled);
  const decayed = -Math.log(repeated) * rounds * cycle > ENOUGH_DECAY;
  if (shuffled && decayed) return { value: repeated, exact: true };

  // A run of shuffles, taken as if it came round again, stands for them all.
  const passes = shuffled ? Math.max(1, Math.min(16, Math.floor(4000 / pass.rowCount))) : cycle;
  const mode = slowestMode(pass, pass.visits(0, passes), [start(), start()], limits.factor);
  if (!mode) return { value: repeated, exact: decayed || repeated > 1 };
  const slowest = mode.rate ** (1 / passes);
  if (!mode.converged) return { value: decayed ? repeated : Math.max(repeated, slowest), exact: true };
  // The eigenvalue nearest 1 is the largest, unless the passes overshoot.
  return { value: repeated > slowest * (1 + 6 / rounds) + 1e-9 ? repeated : slowest, exact: true };
}

/** The mean shrinking of a pass's corrections over the second half of many rounds. */
function byRepeating(
  pass: LinearPass,
  start: Float64Array,
  rounds: number,
  cycle: number,
  shuffled: boolean,
): number {
  let visits = pass.visits(0, cycle);
  let y = start;
  let last = NaN;
  let logSum = 0;
  let count = 0;
  for (let round = 0; round < rounds; round++) {
    if (shuffled) visits = pass.visits(round * cycle, cycle);
    const change = pass.change(visits, y);
    const size = Math.sqrt(dot(change, change));
    if (size === 0 || size < 1e-13 * last) return 0;
    if (last > 0 && round >= rounds / 2) {
      logSum += Math.log(size / last);
      count++;
    }
    addScaled(y, change, 1);
    last = size;
    if (size > 1e6) last /= normalise(y);
    else if (size < 1e-8) {
      // What is left of y is free motion, whose rounding would drown the rest. The change has none.
      y = change;
      normalise(y);
      last = NaN;
    }
  }
  return count > 0 ? Math.exp(logSum / count / cycle) : 0;
}
