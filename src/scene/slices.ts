/** Work that yields every few milliseconds, so that its caller may let other things run. */
export type Sliced<Result = void> = Generator<void, Result, void>;

/** True once in so many turns of a loop over entries. */
export function isSliceEnd(turn: number): boolean {
  return (turn & 511) === 511;
}

export function drain<Result>(work: Sliced<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
