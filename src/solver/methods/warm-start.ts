/**
 * Warm starting, for the methods that project. A load needs much the same λ in every substep, so the passes start
 * from a share of the last one's and have only the rest to find:
 *
 *   λ = warmStart λ        p -= w Jᵀ λ        J: the gradient at the start of the substep, where λ was found
 *
 * A contact, a limit, a motor and a shapeMatch start cold.
 */
import { showFactor } from "../../constraints/derivation";
import { KINDS } from "../../constraints/registry";
import { Rows } from "../../constraints/rows";
import { ConstraintState, type System } from "../../constraints/system";
import { Vector } from "../../math/vector";
import type { MethodSetting, Projection } from "../method";
import type { ItemSweep, Sweep, SystemStep } from "../stage";
import type { State } from "../state";

export const WARM_START: MethodSetting = {
  default: 0,
  least: 0,
  most: 1,
  isSwitch: true,
  needsWorld: true,
  worthTrying: { title: "Warm start", value: 0.5 },
  help: "The share of the last substep's λ that this one starts from. Much above 0.5 it can blow up.",
};

const rows = new Rows();
const [direction, own] = [new Vector(), new Vector()];
const starts = new WeakMap<State, System>();

function atStart(state: State): System {
  if (!starts.has(state)) starts.set(state, { ...state.system, pose: state.previous });
  return starts.get(state) ?? state.system;
}

/** The prediction, which would clear λ, and then a work item for each constraint. */
export function warmStarted(predict: SystemStep, share: number): Sweep[] {
  const keeping: SystemStep = {
    ...predict,
    run(state) {
      const { multipliers, multiplierStart } = state.system;
      const last = multipliers.slice();
      predict.run(state);
      for (const c of state.schedule.positional)
        for (let i = multiplierStart[c]; i < multiplierStart[c + 1]; i++) multipliers[i] = last[i];
    },
  };
  const starting: ItemSweep = {
    over: "constraints",
    name: "warm start",
    changes: "pose",
    solve(state, c, to, derivation) {
      const { system } = state;
      const isJoint = KINDS[system.kind[c]].multipliers > 1;
      const first = system.multiplierStart[c];
      const { multipliers } = system;
      const last = derivation && (isJoint ? own.read(multipliers, first).toVec3() : multipliers[first]);
      rows.readOne(atStart(state), c);
      const lambdas = isJoint
        ? keepJoint(system, c, share)
        : [(multipliers[first] *= rows.count === 1 ? share : 0)];
      if (last !== undefined) {
        derivation?.term("warmStart", share);
        derivation?.term("last", last);
        if (isJoint) derivation?.term("λ", own.read(multipliers, first).toVec3());
        else derivation?.term("λ", multipliers[first], rows.count === 1 ? "{warmStart} · {last}" : undefined);
      }
      if (isJoint || rows.count === 1)
        rows.applyCorrection(
          lambdas.map((lambda) => -lambda),
          system,
          to,
        );
      return ConstraintState.active;
    },
  };
  return [keeping, starting];
}

/** A joint's λ is a force and a torque. Keeps a share of them along its two-sided rows, and returns each row's. */
function keepJoint({ multipliers, multiplierStart }: System, c: number, share: number): number[] {
  const slotOf = (r: number): number => multiplierStart[c] + (rows.action[r] === "torque" ? 3 : 0);
  const lambdas = Array.from({ length: rows.count }, (_, r) =>
    rows.oneSided[r] || rows.isMotor(r)
      ? 0
      : share * direction.read(rows.direction, 3 * r).dot(own.read(multipliers, slotOf(r))),
  );
  multipliers.fill(0, multiplierStart[c], multiplierStart[c + 1]);
  lambdas.forEach((lambda, r) => direction.read(rows.direction, 3 * r).addTo(multipliers, slotOf(r), lambda));
  return lambdas;
}

/**
 * A rigid rope's projection skips it when it is slack, as it never pulls too far by itself. A head start can, and
 * would fling its ends inwards. So here a slack rope gives λ back, as a contact does.
 */
export function givingBack(projections: ItemSweep, scaleOf?: Projection["scaleOf"]): ItemSweep {
  return {
    ...projections,
    solveMany: undefined,
    solve(state, c, to, derivation) {
      const { system } = state;
      const outcome = projections.solve(state, c, to, derivation);
      const lambda = system.multipliers[system.multiplierStart[c]];
      if (outcome !== ConstraintState.slack || lambda === 0 || !system.moving) return outcome;
      const omega = scaleOf?.(state, c) ?? state.model.solver.omega;
      const W = rows.readOne(system, c).inverseMassOf(0, system);
      const step = Math.max(-lambda, (omega * rows.value[0]) / W);
      derivation?.term("λ", lambda);
      derivation?.term("W", W);
      derivation?.term("step", step, `max(−{λ}, ${showFactor(derivation, "ω", omega)}{error} / {W})`);
      system.multipliers[system.multiplierStart[c]] += step;
      rows.applyCorrection([-step], system, to);
      return ConstraintState.active;
    },
  };
}
