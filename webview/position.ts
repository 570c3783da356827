import { Phase, type Cursor, type Topology } from "../src/protocol";
import { countText } from "./numbers";

type Budget = Pick<Topology, "solver" | "world">;

/** Passes finished in this substep, or in the still solve. */
export function passesDone({ solver, world }: Budget, cursor: Cursor): number {
  return world && cursor.phase === Phase.velocities ? solver.passes : cursor.pass;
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
  const done = passesDone(budget, cursor);
  const pass = { name: "pass", done, of: done <= solver.passes ? solver.passes : null };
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
