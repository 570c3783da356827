import type { Desk } from "./desk";

/**
 * The text holds the start, so an edit that depends on where things are is made with the start on show.
 * Returns whether the run had to go there.
 */
export function rewind({ show, send }: Desk): boolean {
  const { snapshot, playing } = show;
  if (!snapshot || (snapshot.atStart && !playing)) return false;
  show.rewoundFrom = snapshot.runs[0].cursor;
  send({ type: "scrub", to: 0, released: true });
  return true;
}

/** Goes back to the moment that was left for the start. */
export function undoRewind({ show, send }: Desk): void {
  if (show.rewoundFrom) send({ type: "seek", cursor: show.rewoundFrom });
}
