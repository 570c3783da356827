import type { Problem } from "./types";

export type ErrorCode =
  "bad-scene" | "bad-constraint" | "bad-handle" | "bad-id" | "bad-argument" | "diverged";

/** All that the library throws. A call that throws changes nothing, but for a `step` that diverges. */
export class TautlineError extends Error {
  override readonly name = "TautlineError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** For `bad-scene`, every error in the text. */
    readonly problems: readonly Problem[] = [],
  ) {
    super(message);
  }
}
