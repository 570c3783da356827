/**
 * The sweeps of the methods that solve velocities. For a block of rows, C is the error, J its gradient, K = J M⁻¹ Jᵀ,
 * and P the impulse so far in this substep, which is kept as λ = P h. α = compliance / h².
 *
 *   warm start   ΔP = warmStart P                                                          v -= M⁻¹ Jᵀ ΔP
 *   velocities   ΔP = ω (massScale (K + α)⁻¹ (J v + β C / h - α P) - impulseScale P)       v -= M⁻¹ Jᵀ ΔP
 *   a motor      ΔP = ω K⁻¹ (J v - speed), and |P + ΔP| is at most maxForce h
 *   positions    step = ω share K⁻¹ C                                                      p -= M⁻¹ Jᵀ step
 *
 * It is the total P + ΔP that is clamped, so a pass can take back what an earlier one overdid.
 */
import { ConstraintState } from "../../constraints/system";
import { measure } from "../measure";
import type { ItemSweep } from "../stage";
import type { State } from "../state";
import { Blocks, MOST_ROWS, type Block } from "./blocks";
import { ShownBlocks, type Softness } from "./shown";

export type { Softness };

type Over = "constraints" | "contacts";

/** Takes out all of J v and leaves the error alone. */
export const UNBIASED: Softness = { beta: 0, massScale: 1, impulseScale: 0 };
/** Takes out the error too. So a compliant row is a spring, and one that is clear may close its gap but no more. */
export const EXACT: Softness = { ...UNBIASED, beta: 1 };

const rows = new Blocks();
/** P for each row. */
const totals = new Float64Array(MOST_ROWS);

export function isClear({ oneSided, value }: Blocks, r: number): boolean {
  return oneSided[r] && value[r] < 0;
}

/** `solve` fills `rows.amounts`, and for velocities brings `totals` up to date. */
function sweep(
  over: Over,
  changes: "pose" | "velocity",
  solve: (state: State, shown?: ShownBlocks) => void,
  isReversed = false,
): ItemSweep {
  return {
    over,
    changes,
    solve(state, item, to, derivation) {
      const { system } = state;
      const canMove = rows.load(state, over, item, isReversed);
      const shown = derivation && new ShownBlocks(rows, state, derivation, changes, to);
      if (!canMove) return over === "contacts" ? ConstraintState.pinned : measure(state, item).state;
      for (let r = 0; r < rows.count; r++) {
        rows.left[r] = changes === "pose" ? rows.value[r] : rows.along(r, system.velocity);
        totals[r] = changes === "pose" ? 0 : rows.lambda(r) / system.h;
      }
      solve(state, shown);
      let isIdle = true;
      for (let r = 0; r < rows.count && !rows.isFriction(r); r++)
        isIdle &&= rows.oneSided[r] && rows.value[r] <= 0 && rows.amounts[r] === 0 && totals[r] === 0;

      for (let r = 0; r < rows.count; r++) rows.amounts[r] *= -1;
      if (changes === "pose") rows.applyCorrection(rows.amounts, system, to);
      else {
        for (let r = 0; r < rows.count; r++) {
          if (rows.amounts[r] !== 0) rows.applyImpulse(r, rows.amounts[r], system, to);
          rows.setLambda(r, totals[r] * system.h);
        }
        rows.publish();
        if (!isIdle) shown?.changesOfVelocity();
      }
      return isIdle ? ConstraintState.slack : ConstraintState.active;
    },
  };
}

export function warmStarting(over: Over, share: number): ItemSweep {
  const starting = sweep(over, "velocity", (_, shown) => {
    for (let r = 0; r < rows.count; r++) rows.amounts[r] = totals[r] *= share;
    shown?.warmStart(share);
  });
  return { ...starting, name: "warm start" };
}

/** How a block is solved, by its first row. Null leaves it alone. For a link the kernel keeps the answer, so it may depend only on h and on slackness. */
export type SoftnessOf = (rows: Blocks, r: number, state: State) => Softness | null;

export function solvingVelocities(
  over: Over,
  softnessOf: SoftnessOf,
  friction: "first" | "last" = "last",
): ItemSweep {
  const solve = (state: State, shown?: ShownBlocks): void => {
    for (const block of rows.blocks) {
      if (rows.isFriction(block[0])) solveFriction(block, state, shown);
      else if (rows.isMotor(block[0])) solveMotor(block, state, shown);
      else solveVelocity(block, softnessOf(rows, block[0], state), state, shown);
      rows.settle(block);
    }
  };
  return sweep(over, "velocity", solve, friction === "first");
}

function solveVelocity(block: Block, softness: Softness | null, state: State, shown?: ShownBlocks): void {
  if (!softness) return;
  const { beta, massScale, impulseScale } = softness;
  const { amounts, left, value } = rows;
  const { omega } = state.model.solver;
  const { h } = state.system;
  const alpha = rows.compliance[block[0]] / (h * h);
  for (const r of block)
    amounts[r] = omega * massScale * (left[r] + (beta * value[r]) / h - alpha * totals[r]);
  rows.divide(block, alpha);
  for (const r of block) {
    amounts[r] -= omega * impulseScale * totals[r];
    if (rows.oneSided[r]) amounts[r] = Math.max(-totals[r], amounts[r]);
    totals[r] += amounts[r];
  }
  shown?.velocity(block, softness);
}

function solveMotor(block: Block, { model, system }: State, shown?: ShownBlocks): void {
  const [r] = block;
  if (rows.coupling(r, r) === 0) return;
  const most = rows.maxForce[r] * system.h;
  rows.amounts[r] = model.solver.omega * (rows.left[r] - rows.speed[r]);
  rows.divide(block, 0);
  const total = Math.min(Math.max(totals[r] + rows.amounts[r], -most), most);
  rows.amounts[r] = total - totals[r];
  totals[r] = total;
  shown?.motor(block);
}

/** Against the slip, by one W along it. K⁻¹ would point elsewhere at a box's corner, and a sliding box would veer. */
function solveFriction(block: Block, { model }: State, shown?: ShownBlocks): void {
  const { amounts, left } = rows;
  let [squared, weighed] = [0, 0];
  for (const r of block) {
    squared += left[r] * left[r];
    for (const s of block) weighed += left[r] * rows.coupling(r, s) * left[s];
  }
  const W = weighed > 0 ? weighed / squared : rows.coupling(block[0], block[0]);
  for (const r of block) {
    amounts[r] = -totals[r];
    totals[r] += (model.solver.omega * left[r]) / W;
  }
  rows.bound(totals);
  for (const r of block) amounts[r] += totals[r];
  shown?.friction(block, W, totals[0]);
}

/** Takes out a share of each rigid row's error. The stretch of a compliant one is no error: its force rests on it. */
export function solvingPositions(over: Over, share: number): ItemSweep {
  return sweep(over, "pose", ({ model }, shown) => {
    for (const block of rows.blocks) {
      const first = block[0];
      if (
        rows.isFriction(first) ||
        rows.isMotor(first) ||
        rows.compliance[first] > 0 ||
        (rows.oneSided[first] && rows.left[first] <= 0)
      )
        continue;
      for (const r of block) rows.amounts[r] = model.solver.omega * share * rows.left[r];
      rows.divide(block, 0);
      shown?.position(block, share);
      rows.settle(block);
    }
  });
}
