import type { Platform } from "../platform/platform";
import type { PictureSize, SceneInfo, Snapshot } from "../protocol";

export const CHARTS = ["passes", "frames", "energy", "compare", "plots", "heat", "arithmetic"] as const;
export type Chart = (typeof CHARTS)[number];

/** The view's drawing code, which only an entry may import. Without a chart, it draws the stage. */
export type DrawSvg = (scene: SceneInfo, snapshot: Snapshot, chart?: Chart, size?: PictureSize) => string;

/** What a command may use of the process. */
export interface Context {
  readonly platform: Platform;
  readonly drawSvg: DrawSvg;
  /** Each writes a text and ends the line. */
  out(text: string): void;
  err(text: string): void;
  /** Writes to standard output with no line break, and resolves once the reader has taken it. */
  write(text: string): Promise<void>;
  /** Hears how far long work has come, as often as that changes, and null at its end. */
  progress?(describe: (() => string) | null): void;
}
