import { Role, isInPass, namePass, passesBefore, type RunSnapshot, type Topology } from "../src/protocol";
import { countText } from "./numbers";
import type { ViewData } from "./view-data";

type Budget = Pick<Topology, "engine" | "solver" | "stages" | "world">;

/** False for a game whose engine is stepped by whole frames. */
export function showsPasses({ engine }: Pick<Topology, "engine">): boolean {
  return engine?.wholeFrames === undefined;
}

/** The passes of a substep, in all its stages, or a still solve's budget. */
export function passesOf({ solver, stages, world }: Budget): number {
  return world ? passesBefore(stages, Role.done) : solver.passes;
}

export type Moment = Pick<RunSnapshot, "cursor" | "atFrameEnd">;

export interface Counter {
  readonly name: string;
  readonly value: number;
  /** Null where there is no limit, and past a still solve's budget. */
  readonly of: number | null;
}

/** The frame and substep that a moment is in, or has just ended, and how many of their passes are done. */
export function counters(budget: Budget, { cursor, atFrameEnd }: Moment): Counter[] {
  const { solver, world } = budget;
  const passes = passesOf(budget);
  const begun = cursor.frame > 0;
  const [frame, substep, done] = atFrameEnd
    ? [cursor.frame, begun ? solver.substeps : 0, begun ? passes : 0]
    : [cursor.frame + 1, cursor.substep + 1, cursor.pass];
  const pass = { name: "pass", value: done, of: done <= passes ? passes : null };
  if (!world) return [pass];
  const substeps = solver.substeps > 1 ? [{ name: "substep", value: substep, of: solver.substeps }] : [];
  return [{ name: "frame", value: frame, of: null }, ...substeps, ...(showsPasses(budget) ? [pass] : [])];
}

/** "frame 12, pass 3 of 8". */
export function positionText(budget: Budget, moment: Moment): string {
  return counters(budget, moment)
    .map(({ name, value, of }) => `${name} ${countText(value)}${of === null ? "" : ` of ${countText(of)}`}`)
    .join(", ");
}

/** "frame 12", or in a still solve "pass 3". */
export function tickText(budget: Budget, moment: Moment): string {
  const [{ name, value }] = counters(budget, moment);
  return `${name} ${value}`;
}

/** Where the next work is: "in substep 2/4, pass 1". The timeline has the substep of the scene's own run. */
export function whereNext({ topology: { world, solver, stages }, run: { cursor }, place }: ViewData): string {
  const parts = [
    place > 0 && world && solver.substeps > 1 && `substep ${cursor.substep + 1}/${solver.substeps}`,
    isInPass(cursor) && namePass(stages, cursor, countText),
  ].filter(Boolean);
  return parts.length > 0 ? `in ${parts.join(", ")}` : "";
}
