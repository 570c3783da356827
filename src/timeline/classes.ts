import { isInPass, type Cursor } from "../solver/cursor";
import { classEnds } from "../solver/orders";
import type { RunState } from "../solver/run-source";
import type { Schedule } from "../solver/schedule";
import type { Stage } from "../solver/stage";
import { endOfStage } from "./boundaries";

const known = new WeakMap<Schedule, number[]>();

/** How many of a pass's work items come before its constraints. */
export function contactsAhead({ model, contacts }: RunState): number {
  return model.solver.contactsFirst ? contacts.count : 0;
}

/** Whether its constraints' corrections wait for the end of their sweep. */
export function isDeferred(stage: Stage | undefined): boolean {
  return stage?.sweeps.some((sweep) => sweep.over !== "system" && sweep.changes === "pending") ?? false;
}

/** `classed` has the classes, and `source` the contacts. */
type Classed = Readonly<Record<"classed" | "source", RunState>>;

function endsIn({ classed: { model, schedule }, source }: Classed): number[] {
  const ends = known.get(schedule) ?? classEnds(model.constraints, schedule.orderOf(0));
  known.set(schedule, ends);
  const ahead = contactsAhead(source);
  return ahead > 0 ? [ahead, ...ends.map((end) => ahead + end)] : ends;
}

/** The start of the class that holds the work at a cursor. A pass's contacts are one more, and other work is its own. */
export function startOfClass(run: Classed, cursor: Cursor): Cursor {
  return isInPass(cursor)
    ? { ...cursor, item: endsIn(run).findLast((end) => end <= cursor.item) ?? 0 }
    : cursor;
}

export function endOfClass(run: Classed, cursor: Cursor): Cursor {
  const item = isInPass(cursor) ? endsIn(run).find((end) => end > cursor.item) : cursor.item + 1;
  return item === undefined ? endOfStage(cursor) : { ...cursor, item };
}
