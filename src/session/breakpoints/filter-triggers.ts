import { KINDS } from "../../constraints/registry";
import { ConstraintState } from "../../constraints/system";
import { formatNumber } from "../../math/format";
import { Role } from "../../solver/cursor";
import { measure, newMeasurement } from "../../solver/measure";
import type { RunState } from "../../solver/run-source";
import type { Schedule } from "../../solver/schedule";
import type { ExceptionFilter } from "./filters";
import type { Firing, Trigger } from "./trigger";

const measurement = newMeasurement();

function firing(solver: RunState, constraints: readonly number[], what: string): Firing {
  const [c] = constraints;
  return {
    constraint: c,
    explain() {
      const others = constraints.length > 1 ? ` (and ${constraints.length - 1} more)` : "";
      const text = `${solver.model.constraints.names.at(c)} ${what}${others}.`;
      return { notice: { tone: "info", text }, subject: { sort: "constraint", index: c } };
    },
  };
}

/** Judged when a substep's passes are over: before that, λ = 0 makes a loaded rope look slack. */
function ropeTrigger(): Trigger {
  let ropes: number[] | null = null;
  let states: ConstraintState[] = [];
  const readStates = (solver: RunState): ConstraintState[] => {
    const { system } = solver;
    ropes ??= [...system.kind.keys()].filter((c) => KINDS[system.kind[c]].traits(system, c).oneSided);
    return ropes.map((c) => measure(solver, c, measurement).state);
  };
  const isSlackOrTaut = (state: ConstraintState): boolean =>
    state === ConstraintState.slack || state === ConstraintState.active;
  return {
    remembersTick: true,
    reset(solver) {
      states = readStates(solver);
    },
    check(solver) {
      const { role, item } = solver.at;
      if (solver.system.moving ? role !== Role.finish : item > 0) return null;
      const was = states;
      states = readStates(solver);
      const turned = [...states.keys()].filter(
        (i) => states[i] !== was[i] && isSlackOrTaut(states[i]) && isSlackOrTaut(was[i]),
      );
      if (turned.length === 0) return null;
      const what = states[turned[0]] === ConstraintState.slack ? "turned slack" : "turned taut";
      return firing(
        solver,
        turned.map((i) => ropes?.[i] ?? -1),
        what,
      );
    },
  };
}

function degenerateTrigger(): Trigger {
  return {
    check(solver) {
      const c = solver.nextConstraint;
      const state = c < 0 ? null : measure(solver, c, measurement).state;
      if (state === ConstraintState.pinned)
        return firing(solver, [c], "is skipped: both its ends are pinned");
      return state === ConstraintState.coincident
        ? firing(solver, [c], "is skipped: its ends are at one point")
        : null;
    },
  };
}

function breakTrigger(): Trigger {
  let schedule: Schedule | null = null;
  return {
    reset(solver) {
      schedule = solver.schedule;
    },
    check(solver) {
      // The solver makes a new schedule whenever a constraint joins or leaves.
      if (schedule === solver.schedule) return null;
      const broken = [...(schedule?.breakable ?? [])].filter(
        (c) => solver.life[c] === ConstraintState.broken,
      );
      schedule = solver.schedule;
      if (broken.length === 0) return null;
      const limit = formatNumber(solver.model.constraints.breakForce[broken[0]]);
      return firing(solver, broken, `broke: its force passed ${limit}`);
    },
  };
}

/** The filters that need a look at every piece of work. NaN and divergence are found per frame instead. */
export const FILTER_TRIGGERS: Partial<Record<ExceptionFilter, () => Trigger>> = {
  rope: ropeTrigger,
  degenerate: degenerateTrigger,
  break: breakTrigger,
};
