/** The work of a substep, in order. `events` comes only before a frame that has some. */
export const PHASES = ["events", "forces", "predict", "pass", "velocities", "done"] as const;
export type PhaseName = (typeof PHASES)[number];

/** `done` ends a still solve that has no positional constraint. */
export const Phase = { events: 0, forces: 1, predict: 2, pass: 3, velocities: 4, done: 5 } as const;
export type Phase = (typeof Phase)[PhaseName];

/**
 * A moment of a run: the work that is next. Each count is of what is finished, so all start at 0.
 * It is not one number, because contacts, breaks and edits change how much work a pass holds.
 */
export interface Cursor {
  readonly frame: number;
  readonly substep: number;
  readonly phase: Phase;
  readonly pass: number;
  /** The place among this phase's springs, or this pass's constraints and then contacts. */
  readonly item: number;
}

/** At or before the first work of any run. */
export const ORIGIN: Cursor = startOfFrame(0);

export function startOfFrame(frame: number): Cursor {
  return { frame, substep: 0, phase: Phase.events, pass: 0, item: 0 };
}

export function startOfPass({ frame, substep }: Pick<Cursor, "frame" | "substep">, pass: number): Cursor {
  return { frame, substep, phase: Phase.pass, pass, item: 0 };
}

/** Negative if `a` comes before `b`. */
export function compareCursors(a: Cursor, b: Cursor): number {
  return (
    a.frame - b.frame || a.substep - b.substep || a.phase - b.phase || a.pass - b.pass || a.item - b.item
  );
}
