/** Long work that yields about every millisecond, so that its caller can pause it, drop it or let others run. */
export type Sliced<Result = void> = Generator<void, Result, void>;

export function drain<Result>(work: Generator<unknown, Result, void>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Projections between two yields. */
export const SLICE = 50_000;
