import type { Sliced } from "../scene/slices";

const SLICE_MS = 10;

/** Does long work a few milliseconds at a time. Resolves to undefined if it stops being `wanted`. */
export async function inSlices<Result>(
  work: Sliced<Result>,
  wanted: () => boolean,
): Promise<Result | undefined> {
  let pauseAt = performance.now() + SLICE_MS;
  while (wanted()) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() < pauseAt) continue;
    await new Promise((resolve) => setTimeout(resolve));
    pauseAt = performance.now() + SLICE_MS;
  }
  return undefined;
}
