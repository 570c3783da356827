import type { AnyItem, ViewMessage } from "../../../src/protocol";
import type { Camera } from "../camera";
import type { DrawnRun } from "../drawn-run";
import type { RenderScheduler } from "../render-scheduler";
import type { StageState } from "../stage-state";

/** What the stage lends to its input handlers. */
export interface InputContext {
  /** It has the focus, and takes the pointer's events. */
  readonly element: HTMLElement;
  readonly state: StageState;
  readonly scheduler: RenderScheduler;
  /** As they were last drawn. */
  runs(): readonly DrawnRun[];
  send(message: ViewMessage): void;
  /** Highlights an item of the inspected run. */
  hover(item: AnyItem | null): void;
  /** Puts the camera where the user has panned or zoomed it. */
  setCamera(camera: Camera): void;
  /** Turns the camera, which goes on following the scene if it was. */
  orbit(camera: Camera): void;
  fit(): void;
  /** Says a sentence to a screen reader. */
  say(text: string): void;
}

/**
 * The text holds the start, so an edit that depends on where things are is made with the start on show.
 * Returns whether the run had to go there.
 */
export function rewind({ state, send }: InputContext): boolean {
  const { snapshot, playing } = state;
  if (!snapshot || (snapshot.atStart && !playing)) return false;
  const [{ cursor, atFrameEnd }] = snapshot.runs;
  state.rewoundFrom = { cursor, atFrameEnd };
  send({ type: "scrub", to: 0, released: true });
  return true;
}

/** Goes back to the moment that was left for the start. */
export function undoRewind({ state, send }: InputContext): void {
  if (state.rewoundFrom) send({ type: "seek", cursor: state.rewoundFrom.cursor });
}
