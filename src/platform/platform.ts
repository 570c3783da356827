import type { StartGame } from "../game/messages";
import type { RunJob } from "./jobs/run";

/** What differs between Node and a browser. */
export interface Platform {
  readonly kind: "node" | "web";
  /** The path of the user's own folder. A browser has none. */
  readonly homeFolder?: string;
  /** Writes a file on the disk, whole or not at all. A browser has no disk. */
  writeWhole?(path: string, content: Uint8Array): Promise<void>;
  readonly runJob: RunJob;
  /** Starts a process for a game. A browser cannot. */
  readonly startGame?: StartGame;
  /** The text of a file that the build puts beside the running bundle, such as `handout.js`. */
  readAsset(name: string): Promise<string>;
  /** Resolves as soon as the messages that are waiting have been handled. */
  yieldToHost(): Promise<void>;
}
