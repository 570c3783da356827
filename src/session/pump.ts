import type { Sliced } from "../base/slices";
import { SLICE_MS, delay } from "./tasks";

/** Does long work beside a session's tasks, a few milliseconds at a time. Undefined if it stops being `wanted`. */
export async function pump<Result>(work: Sliced<Result>, wanted: () => boolean): Promise<Result | undefined> {
  let pauseAt = performance.now() + SLICE_MS;
  while (wanted()) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() < pauseAt) continue;
    await delay(0);
    pauseAt = performance.now() + SLICE_MS;
  }
  return undefined;
}
