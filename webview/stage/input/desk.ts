import type { Item, ViewMessage } from "../../../src/protocol";
import type { Camera } from "../camera";
import type { Director } from "../director";
import type { DrawnRun } from "../drawn-run";
import type { Show } from "../show";

/** What the stage lends to the parts that take input. */
export interface Desk {
  /** It has the focus, and takes the pointer's events. */
  readonly element: HTMLElement;
  readonly show: Show;
  readonly director: Director;
  /** As they were last drawn. */
  runs(): readonly DrawnRun[];
  send(message: ViewMessage): void;
  /** Lights an item of the scene's own run, and tells the rest of the view. */
  hover(item: Item | null): void;
  /** Puts the camera where the user has panned or zoomed it. */
  steer(camera: Camera): void;
  /** Turns the camera, which goes on following the scene if it was. */
  turn(camera: Camera): void;
  fit(): void;
  /** Says a sentence to a screen reader. */
  say(text: string): void;
}
