import type { InputContext } from "./input-context";

/**
 * The text holds the start, so an edit that depends on where things are is made with the start on show.
 * Returns whether the run had to go there.
 */
export function rewind({ state, send }: InputContext): boolean {
  const { snapshot, playing } = state;
  if (!snapshot || (snapshot.atStart && !playing)) return false;
  state.rewoundFrom = snapshot.runs[0].cursor;
  send({ type: "scrub", to: 0, released: true });
  return true;
}

/** Goes back to the moment that was left for the start. */
export function undoRewind({ state, send }: InputContext): void {
  if (state.rewoundFrom) send({ type: "seek", cursor: state.rewoundFrom });
}
