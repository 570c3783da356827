import { isInPass, type Cursor } from "../solver/cursor";
import { classEnds } from "../solver/orders";
import type { RunState } from "../solver/run-source";
import type { Schedule } from "../solver/schedule";
import { endOfStage } from "./boundaries";

const known = new WeakMap<Schedule, number[]>();

function endsIn({ model, schedule }: RunState): number[] {
  const ends = known.get(schedule) ?? classEnds(model.constraints, schedule.orderOf(0));
  known.set(schedule, ends);
  return ends;
}

/** The start of the class that holds the work at a cursor. A pass's contacts are one more, and other work is its own. */
export function startOfClass(state: RunState, cursor: Cursor): Cursor {
  return isInPass(cursor)
    ? { ...cursor, item: endsIn(state).findLast((end) => end <= cursor.item) ?? 0 }
    : cursor;
}

export function endOfClass(state: RunState, cursor: Cursor): Cursor {
  const item = isInPass(cursor) ? endsIn(state).find((end) => end > cursor.item) : cursor.item + 1;
  return item === undefined ? endOfStage(cursor) : { ...cursor, item };
}
