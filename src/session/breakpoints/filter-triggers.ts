import { KINDS } from "../../constraints/registry";
import { ConstraintState } from "../../constraints/system";
import { formatNumber } from "../../math/format";
import { Role } from "../../solver/cursor";
import { measure, newMeasurement } from "../../solver/measure";
import type { RunState } from "../../solver/run-source";
import type { Schedule } from "../../solver/schedule";
import type { ExceptionFilter } from "./filters";
import type { Firing, Trigger } from "./triggers";

const measurement = newMeasurement();

function firing(state: RunState, constraints: readonly number[], what: string): Firing {
  const [c] = constraints;
  return {
    constraint: c,
    explain() {
      const others = constraints.length > 1 ? ` (and ${constraints.length - 1} more)` : "";
      const text = `${state.model.constraints.names.at(c)} ${what}${others}.`;
      return { notice: { tone: "info", text }, subject: { sort: "constraint", index: c } };
    },
  };
}

/** Judged when a substep's passes are over: before that, λ = 0 makes a loaded rope look slack. */
function ropeTrigger(): Trigger {
  let ropes: number[] | null = null;
  let states: ConstraintState[] = [];
  const readStates = (state: RunState): ConstraintState[] => {
    const { system } = state;
    ropes ??= [...system.kind.keys()].filter((c) => KINDS[system.kind[c]].traits(system, c).oneSided);
    return ropes.map((c) => measure(state, c, measurement).state);
  };
  const isSlackOrTaut = (state: ConstraintState): boolean =>
    state === ConstraintState.slack || state === ConstraintState.active;
  return {
    remembersTick: true,
    reset(state) {
      states = readStates(state);
    },
    check(state) {
      const { role, item } = state.at;
      if (state.system.moving ? role !== Role.finish && !state.hidesWork : item > 0) return null;
      const was = states;
      states = readStates(state);
      const turned = [...states.keys()].filter(
        (i) => states[i] !== was[i] && isSlackOrTaut(states[i]) && isSlackOrTaut(was[i]),
      );
      if (turned.length === 0) return null;
      const what = states[turned[0]] === ConstraintState.slack ? "turned slack" : "turned taut";
      return firing(
        state,
        turned.map((i) => ropes?.[i] ?? -1),
        what,
      );
    },
  };
}

function degenerateTrigger(): Trigger {
  return {
    check(state) {
      const c = state.nextConstraint;
      const standing = c < 0 ? null : measure(state, c, measurement).state;
      // Another engine may well work on it.
      const verdict = state.model.engine ? "is degenerate" : "is skipped";
      if (standing === ConstraintState.pinned)
        return firing(state, [c], `${verdict}: both its ends are pinned`);
      return standing === ConstraintState.coincident
        ? firing(state, [c], `${verdict}: its ends are at one point`)
        : null;
    },
  };
}

function breakTrigger(): Trigger {
  let schedule: Schedule | null = null;
  return {
    reset(state) {
      schedule = state.schedule;
    },
    check(state) {
      // The solver makes a new schedule whenever a constraint joins or leaves.
      if (schedule === state.schedule) return null;
      const { absent, life } = state;
      const broken = [...((absent ? schedule?.positional : schedule?.breakable) ?? [])].filter((c) =>
        absent ? absent.constraints[c] : life[c] === ConstraintState.broken,
      );
      schedule = state.schedule;
      if (broken.length === 0) return null;
      if (absent) return firing(state, broken, "was taken out of the world");
      const limit = formatNumber(state.model.constraints.breakForce[broken[0]]);
      return firing(state, broken, `broke: its force passed ${limit}`);
    },
  };
}

/** The filters that need a look at every piece of work. NaN and divergence are found per frame instead. */
export const FILTER_TRIGGERS: Partial<Record<ExceptionFilter, () => Trigger>> = {
  rope: ropeTrigger,
  degenerate: degenerateTrigger,
  break: breakTrigger,
};
