import type { Platform } from "../platform/platform";
import type { DrawSvg } from "./export";

/** What a command may use of the process. */
export interface Context {
  readonly platform: Platform;
  readonly drawSvg: DrawSvg;
  /** Each writes one line. */
  out(text: string): void;
  err(text: string): void;
}
