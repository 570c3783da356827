import type { Problem } from "./types";

export type ErrorCode =
  "bad-scene" | "bad-constraint" | "bad-handle" | "bad-id" | "bad-argument" | "diverged";

const Declared = class TautlineError extends Error {
  override readonly name = "TautlineError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** For `bad-scene`, every error in the text. */
    readonly problems: readonly Problem[] = [],
  ) {
    super(message);
  }
};

// `import` and `require` each load a copy of the library. They share the class of whichever comes first.
const shared = globalThis as Partial<Record<symbol, typeof Declared>>;

/** All that the library throws. A call that throws changes nothing, but for a `step` that diverges. */
export const TautlineError = (shared[Symbol.for("tautline.TautlineError")] ??= Declared);
export type TautlineError = InstanceType<typeof Declared>;
