/** Yields where it may be paused or cancelled, or a promise to wait for. */
export type Work<Result = void> = Generator<Wait, Result, void>;
type Wait = void | Promise<unknown>;

const SLICE_MS = 8;

export function delay(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Works until it is done, has something to wait for, or has had a few milliseconds. */
export function runSlice<Result>(work: Work<Result>): IteratorResult<Wait, Result> {
  const deadline = performance.now() + SLICE_MS;
  for (;;) {
    const step = work.next();
    if (step.done || step.value || performance.now() > deadline) return step;
  }
}

/**
 * Does long work a slice at a time, so that the thread is never held for long. The first slice is done before this
 * returns. Resolves to undefined if the work stops being `wanted`.
 */
export async function pump<Result>(
  work: Work<Result>,
  wanted = (): boolean => true,
  pause = (wait: Wait): Promise<unknown> => wait ?? delay(0),
): Promise<Result | undefined> {
  while (wanted()) {
    const step = runSlice(work);
    if (step.done) return step.value;
    await pause(step.value);
  }
  return undefined;
}
