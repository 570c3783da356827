/**
 * Chebyshev acceleration of Jacobi (Wang 2015). A pass's projections lead to q̂, and it goes on from there:
 *
 *   q = ω (q̂ - q₂) + q₂        q₂: where the pass before the last one ended
 *   ω = 1, then 2 / (2 - ρ²), then 4 / (4 - ρ² ω)
 *
 * ρ is the share of the slowest error that a plain pass leaves. After k passes, an error of which that share is μ is
 * down to Tₖ(μ / ρ) / Tₖ(1 / ρ), with Tₖ the Chebyshev polynomial.
 *
 * Here q holds λ as well as the pose, so that forces stay true. Contacts come after it, and q₂ moves along with what
 * they do, so that their pushes are not repeated. Wang also waits for 10 passes and under-relaxes; `omega` does that.
 */
import type { Model } from "../../model/model";
import { normaliseOrientations } from "../bodies";
import type { MethodSetting } from "../method";
import type { ItemSweep, Sweep, SystemStep } from "../stage";
import type { State } from "../state";

export const CHEBYSHEV: MethodSetting = {
  default: 0,
  least: 0,
  most: 1,
  words: ["auto"],
  exclusive: true,
  worthTrying: { title: "Chebyshev", value: "auto" },
  help: 'Chebyshev acceleration, for passes that each leave this share ρ of the slowest error. "auto" measures ρ.',
};

export const ACCELERATING = {
  title: "Chebyshev acceleration",
  detail: "Each pass overshoots on purpose. The projections still run in parallel.",
  code: `// After pass i. rho is the share of the slowest error that a plain pass leaves.
w = i === 0 ? 1 : i === 1 ? 2 / (2 - rho * rho) : 4 / (4 - rho * rho * w);
for (const p of particles) p.position = w * (p.position - p.twoPassesAgo) + p.twoPassesAgo;`,
  keys: { chebyshev: "auto" },
};

// What is carried: these, and then for each number of q, its value as this pass began and its move in the last.
const OMEGA = 0;
/** The passes since ω was 1. */
const COUNT = 1;
const RHO = 2;
/** The size of the projections' move when ω was 1, and the ρ to take when it next is. */
const FIRST_MOVE = 3;
const NEXT_RHO = 4;
const HEAD = 5;

export function carriedByChebyshev({ nodes, constraints }: Model): number {
  return HEAD + 2 * (nodes.pose.length + constraints.multiplierStart[constraints.count]);
}

/** A sweep of projections, and the step that goes on from it. */
export function accelerated(projections: ItemSweep, setting: number | string): Sweep[] {
  const before = (state: State): void => {
    projections.before?.(state);
    const { at, carried, system } = state;
    if (at.pass === 0) carried[COUNT] = 0;
    if (carried[COUNT] === 0) carried[RHO] = typeof setting === "number" ? setting : carried[NEXT_RHO];
    let place = HEAD;
    for (const q of [system.pose, system.multipliers])
      for (let i = 0; i < q.length; i++, place += 2) carried[place] = q[i];
  };
  const extrapolate: SystemStep = {
    over: "system",
    name: "Chebyshev",
    isDue: ({ schedule }) => schedule.positional.length > 0,
    worth: ({ schedule }) => schedule.freeNodes.length / 2,
    run(state) {
      const { carried, system } = state;
      const startsAfresh = setting === "auto" && measureRho(state);
      const omega = (carried[OMEGA] = omegaOf(carried));
      let place = HEAD;
      for (const q of [system.pose, system.multipliers]) {
        for (let i = 0; i < q.length; i++, place += 2) {
          q[i] += (omega - 1) * (q[i] - carried[place] + carried[place + 1]);
          carried[place + 1] = q[i] - carried[place];
        }
      }
      normaliseOrientations(system);
      carried[COUNT] = startsAfresh ? 0 : carried[COUNT] + 1;
    },
    describe({ carried }, derivation) {
      derivation.term("ρ", carried[RHO]);
      if (carried[COUNT] > 1) derivation.term("last", carried[OMEGA]);
      const formula = carried[COUNT] > 1 ? "4 / (4 − {ρ}² · {last})" : "2 / (2 − {ρ}²)";
      derivation.term("ω", omegaOf(carried), carried[COUNT] > 0 ? formula : undefined);
      return "Everything goes on, to ω times as far from where it stood two passes ago.";
    },
  };
  return [{ ...projections, before }, extrapolate];
}

function omegaOf(carried: Float64Array): number {
  const square = carried[RHO] * carried[RHO];
  if (carried[COUNT] === 0) return 1;
  return carried[COUNT] === 1 ? 2 / (2 - square) : 4 / (4 - square * carried[OMEGA]);
}

/** A new ρ is worth a fresh start if it is this much nearer to 1. */
const WORTH_A_START = 0.7;

/**
 * "auto", after Hageman and Young 1981. It starts from ρ = 0, which is plain Jacobi. After 2, 4, 8... passes it asks
 * which μ would have left the projections' move as large as it is. That is never above the true ρ, and too low a ρ is
 * only slower. Where the move has not shrunk at all the theory does not hold, so it goes back to plain Jacobi.
 * Returns whether a still solve should start again from ω = 1. A moving scene does that in every substep.
 */
function measureRho(state: State): boolean {
  const { carried, system, passes } = state;
  const [count, rho] = [carried[COUNT], carried[RHO]];
  if (count === 0) carried[FIRST_MOVE] = sizeOfMove(state);
  if (count < 2 || (count & (count - 1)) !== 0 || carried[FIRST_MOVE] === 0) return false;
  const left = sizeOfMove(state) / carried[FIRST_MOVE];

  // T₂ₖ = 2 Tₖ² - 1, up to T at 1 / ρ and then down again from T at μ / ρ.
  let T = rho > 0 ? 1 / rho : 1;
  for (let k = 1; k < count; k *= 2) T = 2 * T * T - 1;
  let ratio = left * T;
  for (let k = 1; k < count; k *= 2) ratio = Math.sqrt(rho > 0 ? (ratio + 1) / 2 : ratio);
  const mu = left < 1 ? (rho > 0 ? rho * ratio : ratio) : 0;
  // T has overflowed, long after all has converged.
  if (!(mu < 1)) return false;

  if (system.moving) {
    // A substep that overshoots by a third of an error gains energy. Up to this ρ, it does by a fifth at most.
    carried[NEXT_RHO] = mu && Math.min(Math.max(rho, mu), 1 / (1 + 3 / (passes * passes)));
    return false;
  }
  const startsAfresh = mu === 0 ? rho > 0 : 1 - mu < WORTH_A_START * (1 - rho);
  if (startsAfresh) carried[NEXT_RHO] = mu;
  return startsAfresh;
}

/** √(Σ m |q̂ - q|²) over the centres. */
function sizeOfMove({ carried, system: { pose, inverseMass, nodeCount } }: State): number {
  let sum = 0;
  for (let i = 0; i < 3 * nodeCount; i++) {
    const [move, w] = [pose[i] - carried[HEAD + 2 * i], inverseMass[Math.floor(i / 3)]];
    if (w > 0) sum += (move * move) / w;
  }
  return Math.sqrt(sum);
}
