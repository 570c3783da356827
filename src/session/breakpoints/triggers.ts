import { ABSENT, formatValue, isAbsent, propertiesOf } from "../../expressions/properties";
import type { Value } from "../../expressions/value";
import { nameOf, type Item } from "../../model/model";
import { Role, isInPass } from "../../solver/cursor";
import type { RunState } from "../../solver/run-source";
import type { Stop } from "../events";
import { inspectNext } from "../snapshot/inspection";

export interface Firing {
  /** The constraint that a condition's `error`, `force` and `state` mean, or -1. */
  readonly constraint: number;
  /** More that the moment is about. The first that meets the condition is the one. */
  readonly others?: readonly number[];
  /** Only asked for when the run does stop. */
  readonly explain?: (constraint: number) => Pick<Stop, "notice" | "subject">;
}

/** Notices one sort of moment. It is asked between every two pieces of work, so it must be quick to say no. */
export interface Trigger {
  /** True if it compares with the start of the tick. */
  readonly remembersTick?: boolean;
  reset?(state: RunState): void;
  check(state: RunState): Firing | null;
}

/** Before any of these constraints is projected, or its force is taken. */
export function constraintTrigger(first: number, count: number): Trigger {
  return {
    check(state) {
      const c = state.nextConstraint;
      if (c >= 0 || !state.nextSolvesAll) return c >= first && c < first + count ? { constraint: c } : null;
      const own = state.schedule.positional.filter((one) => one >= first && one < first + count);
      const explain: Firing["explain"] = (index) => ({ subject: { sort: "constraint", index } });
      return own.length > 0 ? { constraint: own[0], others: [...own.subarray(1)], explain } : null;
    },
  };
}

/** Before work in a pass or a warm start that will move this particle or body, or an impulse that it will get. */
export function nodeTrigger(node: number): Trigger {
  const touches = ({ system: { ends, endStart } }: RunState, c: number): boolean => {
    for (let e = endStart[c]; e < endStart[c + 1]; e++) if (ends[e] === node) return true;
    return false;
  };
  return {
    check(state) {
      const c = state.nextConstraint;
      if (!(isInPass(state.at) || state.at.role === Role.prepare) || (c >= 0 && !touches(state, c)))
        return null;
      if (state.nextNode >= 0 && state.nextNode !== node) return null;
      const { moves = [], velocityChanges = [] } =
        (state.nextSolvesAll ? inspectNext(state) : state.tryNext()) ?? {};
      const move = [...moves, ...velocityChanges].find((candidate) => candidate.node === node);
      return move && [...move.delta, ...(move.turn ?? [])].some((part) => part !== 0)
        ? { constraint: c }
        : null;
    },
  };
}

/** After any work that changed a property of an item. */
export function changeTrigger(item: Item, property: string): Trigger {
  const read = (state: RunState): Value =>
    isAbsent(state, item)
      ? ABSENT
      : (propertiesOf(item.sort, state.model).get(property)?.read(state, item.index) ?? NaN);
  let value: Value = NaN;
  let atWork: Work = { constraint: -1, contact: -1, node: -1 };
  return {
    reset(state) {
      [value, atWork] = [read(state), workOf(state)];
    },
    check(state) {
      const [was, by] = [value, atWork];
      [value, atWork] = [read(state), workOf(state)];
      if (same(was, value)) return null;
      return {
        constraint: item.sort === "constraint" ? item.index : by.constraint,
        explain() {
          const what = `${nameOf(state.model, item)}.${property}`;
          const text = `${culprit(state, by)} changed ${what} from ${formatValue(was, state)} to ${formatValue(value, state)}.`;
          return { notice: { tone: "info", text }, subject: item };
        },
      };
    },
  };
}

type Work = Readonly<Record<"constraint" | "contact" | "node", number>>;

function workOf(state: RunState): Work {
  return { constraint: state.nextConstraint, contact: state.nextContact, node: state.nextNode };
}

function culprit(state: RunState, { constraint, contact, node }: Work): string {
  const last = state.last ?? state.at;
  const stage = state.stageAt(last);
  if (state.model.engine)
    return constraint >= 0
      ? state.model.constraints.names.at(constraint)
      : stage?.role === Role.events
        ? stage.name
        : "The engine";
  if (!isInPass(last)) return `The ${stage?.name} phase`;
  const [sweep] = stage?.sweeps ?? [];
  if (contact >= 0) return "A contact";
  if (node >= 0) return `The turn of ${state.model.nodes.names.at(node)}`;
  return constraint < 0 || sweep.over === "system" || sweep.changes === "pending"
    ? "The pass"
    : state.model.constraints.names.at(constraint);
}

function same(a: Value, b: Value): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.every((part: number, axis) => same(part, b[axis] as number));
  return a === b || Object.is(a, b);
}
