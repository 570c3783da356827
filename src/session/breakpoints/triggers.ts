import { ABSENT, formatValue, isAbsent, propertiesOf } from "../../expressions/properties";
import type { Value } from "../../expressions/value";
import { covers, nameOfAny, type AnyItem } from "../../model/contact-ids";
import { lambdaOf } from "../../solver/contacts/shown";
import { Role, isInPass } from "../../solver/cursor";
import type { RunState } from "../../solver/run-source";
import { nextItem } from "../../timeline/align";
import { isDeferred } from "../../timeline/classes";
import type { Stop } from "../events";
import { inspectNext } from "../snapshot/inspection";

export interface Firing {
  /** The constraint that a condition's `error`, `force` and `state` mean, or -1. */
  readonly constraint: number;
  /** Or the id of such a contact, where it is not itself next. */
  readonly contact?: number;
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

/** Whether the contact at this place overlaps or pushes, or is next and will. The solver also visits those that are only near. */
function acts(state: RunState, place: number): boolean {
  const { contacts } = state;
  if (lambdaOf(state, contacts, place) > 0 || contacts.pointOf(place).depth > 0) return true;
  return place === state.nextContact && (state.tryNext()?.velocityChanges.some(isMove) ?? false);
}

function isMove({ delta, turn }: { delta: Iterable<number>; turn: Iterable<number> | null }): boolean {
  return [...delta, ...(turn ?? [])].some((part) => part !== 0);
}

/** Before the turn of a contact that this id stands for, if it acts. */
export function contactTrigger(id: number): Trigger {
  const explain: Firing["explain"] = () => ({ subject: { sort: "contact", index: id } });
  return {
    check(state) {
      const { model, contacts, nextContact } = state;
      const isHit = (place: number): boolean => covers(model, id, contacts.id[place]) && acts(state, place);
      if (nextContact >= 0) return isHit(nextContact) ? { constraint: -1 } : null;
      for (let place = 0; place < contacts.count && state.nextSolvesAll; place++)
        if (isHit(place)) return { constraint: -1, contact: id, explain };
      return null;
    },
  };
}

/** Before work in a pass or a warm start that will move this particle or body, an impulse that it will get, or a contact that acts on it. */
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
      const { contacts, nextContact } = state;
      if (nextContact >= 0) {
        if (!contacts.nodesOf(nextContact).includes(node)) return null;
        // What cannot move, such as a post, has no other work to stop before.
        if (state.system.inverseMass[node] === 0) return acts(state, nextContact) ? { constraint: -1 } : null;
      }
      const { moves = [], velocityChanges = [] } =
        (state.nextSolvesAll ? inspectNext(state) : state.tryNext()) ?? {};
      const move = [...moves, ...velocityChanges].find((candidate) => candidate.node === node);
      return move && isMove(move) ? { constraint: c } : null;
    },
  };
}

/** After any work that changed a property of an item. */
export function changeTrigger(item: AnyItem, property: string): Trigger {
  const read = (state: RunState): Value =>
    isAbsent(state, item)
      ? ABSENT
      : (propertiesOf(item.sort, state.model).get(property)?.read(state, item.index) ?? NaN);
  let value: Value = NaN;
  let atWork: Work = { item: null, node: -1 };
  return {
    reset(state) {
      [value, atWork] = [read(state), workOf(state)];
    },
    check(state) {
      const [was, by] = [value, atWork];
      [value, atWork] = [read(state), workOf(state)];
      if (same(was, value)) return null;
      return {
        constraint:
          item.sort === "constraint" ? item.index : by.item?.sort === "constraint" ? by.item.index : -1,
        contact: item.sort === "contact" ? item.index : undefined,
        explain() {
          const what = `${nameOfAny(state.model, item)}.${property}`;
          const text = `${culprit(state, by)} changed ${what} from ${formatValue(was, state)} to ${formatValue(value, state)}.`;
          return { notice: { tone: "info", text }, subject: item };
        },
      };
    },
  };
}

type Work = { readonly item: AnyItem | null; readonly node: number };

function workOf(state: RunState): Work {
  return { item: nextItem(state), node: state.nextNode };
}

function culprit(state: RunState, { item, node }: Work): string {
  const last = state.last ?? state.at;
  const stage = state.stageAt(last);
  const name = item && nameOfAny(state.model, item);
  if (state.model.engine) return name ?? (stage?.role === Role.events ? stage.name : "The engine");
  if (!isInPass(last)) return `The ${stage?.name} phase`;
  if (node >= 0) return `The turn of ${state.model.nodes.names.at(node)}`;
  return name === null || (item?.sort === "constraint" && isDeferred(stage)) ? "The pass" : name;
}

function same(a: Value, b: Value): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.every((part: number, axis) => same(part, b[axis] as number));
  return a === b || Object.is(a, b);
}
