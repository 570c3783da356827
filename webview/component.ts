import type {
  HostMessage,
  Names,
  RunSnapshot,
  SceneInfo,
  Snapshot,
  Topology,
  ViewMessage,
} from "../src/protocol";
import type { PersistedState } from "./persisted-state";
import type { ErrorScale } from "./stage/colour-scales";
import type { Palette } from "./stage/palette";
import type { Stage } from "./stage/stage";

/** All that is on show. A member stays the same object for as long as it is unchanged. */
export interface ViewData {
  readonly scene: SceneInfo;
  readonly snapshot: Snapshot;
  /** Of the scene's own run. */
  readonly topology: Topology;
  readonly run: RunSnapshot;
  readonly nodeNames: Names;
  readonly constraintNames: Names;
  readonly playing: boolean;
  readonly palette: Palette;
  readonly errorScale: ErrorScale;
}

/** What the view lends to each of its parts. */
export interface ViewContext {
  send(message: ViewMessage): void;
  /** Hears every message from the host, whether or not the part is on show. */
  listen(listener: (message: HostMessage) => void): void;
  /** Says a sentence to a screen reader. */
  announce(text: string): void;
  readonly stage: Stage;
  readonly persisted: PersistedState;
}

/** A piece of the view. It is updated only while it can be seen, and when it comes back into sight. */
export interface Component {
  readonly element: HTMLElement;
  update(data: ViewData): void;
  /** For a tab: it has been opened, just after its `update`, or closed. */
  setShown?(shown: boolean): void;
}
