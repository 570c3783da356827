/**
 * What a stage of a substep is for, in the order that they come. Every method gives its stages roles, so a cursor
 * means the same in any run.
 */
export const Role = {
  /** Only before a frame that has some, and before each substep while something oscillates. */
  events: 0,
  forces: 1,
  /** What comes before the passes, such as predicting positions or warm starting. */
  prepare: 2,
  /** The passes. */
  solve: 3,
  /** For a method that solves velocities: moving by them, and then more passes on the positions. */
  integrate: 4,
  stabilise: 5,
  finish: 6,
  /** No work is left: the end of a tape, or of a still solve that has nothing to project. */
  done: 7,
} as const;
export type Role = (typeof Role)[keyof typeof Role];

/**
 * A moment of a run: the work that is next. Each count is of what is finished, so all start at 0.
 * It is not one number, because contacts, breaks and edits change how much work a pass holds.
 */
export interface Cursor {
  readonly frame: number;
  readonly substep: number;
  readonly role: Role;
  /** Counts on through the substep: after 8 passes that solve, the first that stabilises is pass 8. */
  readonly pass: number;
  /** The place among the work items of this pass, or of this stage if it has no passes. */
  readonly item: number;
}

/** At or before the first work of any run. */
export const ORIGIN: Cursor = startOfFrame(0);

export function startOfFrame(frame: number): Cursor {
  return { frame, substep: 0, role: Role.events, pass: 0, item: 0 };
}

/** The first moment at which so many of a substep's passes are finished, whichever stage has the next. */
export function startOfPass({ frame, substep }: Pick<Cursor, "frame" | "substep">, pass: number): Cursor {
  return { frame, substep, role: Role.solve, pass, item: 0 };
}

export function isInPass({ role }: Pick<Cursor, "role">): boolean {
  return role === Role.solve || role === Role.stabilise;
}

/** From a substep's first pass to its last. */
export function isAmongPasses({ role }: Cursor): boolean {
  return role >= Role.solve && role < Role.finish;
}

/** Negative if `a` comes before `b`. */
export function compareCursors(a: Cursor, b: Cursor): number {
  const passes = isAmongPasses(a) && isAmongPasses(b) ? a.pass - b.pass : 0;
  return a.frame - b.frame || a.substep - b.substep || passes || a.role - b.role || a.item - b.item;
}
