import { Role, passesBefore, type Cursor, type Topology } from "../src/protocol";
import { countText } from "./numbers";

type Budget = Pick<Topology, "solver" | "stages" | "world">;

/** The passes of a substep, in all its stages, or a still solve's budget. */
export function passesOf({ solver, stages, world }: Budget): number {
  return world ? passesBefore(stages, Role.done) : solver.passes;
}

export interface Counter {
  readonly name: string;
  readonly done: number;
  /** Null where there is no limit, and past a still solve's budget. */
  readonly of: number | null;
}

/** What is finished, counted as the debugger's `frame`, `substep` and `pass` are. */
export function counters(budget: Budget, cursor: Cursor): Counter[] {
  const { solver, world } = budget;
  const passes = passesOf(budget);
  const pass = { name: "pass", done: cursor.pass, of: cursor.pass <= passes ? passes : null };
  if (!world) return [pass];
  const substep = solver.substeps > 1 ? [{ name: "substep", done: cursor.substep, of: solver.substeps }] : [];
  return [{ name: "frame", done: cursor.frame, of: null }, ...substep, pass];
}

/** "frame 12, pass 3 of 8". */
export function positionText(budget: Budget, cursor: Cursor): string {
  return counters(budget, cursor)
    .map(({ name, done, of }) => `${name} ${countText(done)}${of === null ? "" : ` of ${countText(of)}`}`)
    .join(", ");
}

/** "frame 12", or in a still solve "pass 3". */
export function tickText({ world }: Budget, { frame, pass }: Cursor): string {
  return world ? `frame ${frame}` : `pass ${pass}`;
}
