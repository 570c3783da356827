import type { Platform } from "../platform/platform";

/** What a command may use of the process. */
export interface Context {
  readonly platform: Platform;
  /** Each writes one line. */
  out(text: string): void;
  err(text: string): void;
}
