import type { HostMessage, ViewMessage } from "../src/protocol";
import type { Figure } from "./export/figure";
import type { PersistedState } from "./persisted-state";
import type { Stage } from "./stage/stage";
import type { ViewData } from "./view-data";

/** What the view lends to each of its components. */
export interface ViewContext {
  send(message: ViewMessage): void;
  /** Hears every message from the host, whether or not the component is on show. */
  listen(listener: (message: HostMessage) => void): void;
  /** Says a sentence to a screen reader. */
  announce(text: string): void;
  readonly stage: Stage;
  readonly persisted: PersistedState;
  /** Each offers what a component has to export, beyond the figures of the moment. */
  readonly moreFigures: ((data: ViewData) => Figure[])[];
}

/** A piece of the view. It is updated only while it can be seen, and when it comes back into sight. */
export interface Component {
  readonly element: HTMLElement;
  update(data: ViewData): void;
  /** For a tab: it has been opened, just after its `update`, or closed. */
  setShown?(shown: boolean): void;
}
