import { Role, type Cursor } from "../solver/cursor";
import { passesBefore } from "../solver/stage";
import type { GameModel } from "./game-model";
import { ITEM, type Detail, type Newcomers, type Roster } from "./messages";

/** A piece of an engine's recorded work: on a constraint, or else as its task says. */
export interface WorkItem {
  readonly cursor: Cursor;
  readonly constraint: number;
  readonly task?: { readonly name: string; readonly note: string };
  /** Laid out as in `Detail`. */
  readonly changes: Float64Array;
  readonly roster?: Roster;
}

const NO_CHANGES = new Float64Array();
const IDLE = {
  name: "",
  note: "The engine has no work here: no joint is awake, or it stopped early.",
};

/** A frame's work. Every stage and pass gets at least one item, so that steps fall alike in every frame. */
export function workOf(
  { items, changes, tasks, rosters }: Detail,
  frame: number,
  { about: { stages, substeps }, constraintOf }: GameModel,
  { joints }: Newcomers,
): WorkItem[] {
  const work: WorkItem[] = [];
  let row = 0;
  /** Takes the items up to a pass of a stage. Those of passes that the model lacks count as its last. */
  const take = (cursor: Omit<Cursor, "item">, lastPass: number): number => {
    const first = work.length;
    const isDue = (): boolean =>
      items[row + ITEM.substep] === cursor.substep &&
      items[row + ITEM.role] === cursor.role &&
      items[row + ITEM.pass] <= lastPass;
    for (; isDue(); row += ITEM.length) {
      const what = items[row + ITEM.work];
      const constraint = constraintOf[what] ?? -1;
      const task =
        what < 0
          ? tasks[~what]
          : constraint < 0
            ? { name: joints[what].type, note: "The engine solves a joint that is not measured." }
            : undefined;
      work.push({
        cursor: { ...cursor, item: work.length - first },
        constraint,
        task,
        changes: changes.subarray(items[row + ITEM.firstChange], items[row + ITEM.endChange]),
        roster: rosters[items[row + ITEM.roster]],
      });
    }
    return work.length - first;
  };
  take({ frame, substep: 0, role: Role.events, pass: 0 }, 0);
  for (let substep = 0; substep < substeps; substep++) {
    for (const { role, passes = 1 } of stages) {
      for (let pass = 0; pass < passes; pass++) {
        const cursor = { frame, substep, role, pass: passesBefore(stages, role) + pass };
        if (take(cursor, pass < passes - 1 ? pass : Infinity) === 0)
          work.push({ cursor: { ...cursor, item: 0 }, constraint: -1, task: IDLE, changes: NO_CHANGES });
      }
      if (passes === 0) take({ frame, substep, role, pass: passesBefore(stages, role) }, Infinity);
    }
  }
  return work;
}
