import { GCProfiler, getHeapStatistics } from "node:v8";

export function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  const place = share * (sorted.length - 1);
  return (sorted[Math.floor(place)] + sorted[Math.ceil(place)]) / 2;
}

export const median = (values) => quantile(values, 0.5);

export function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/**
 * Each piece of work's median time in milliseconds. They take turns, so that whatever else the machine does
 * falls on all alike. The first rounds let the compiler finish, and are not counted.
 */
export function inTurn(works, { rounds = 11, warmUp = 2 } = {}) {
  const times = works.map(() => []);
  for (let round = -warmUp; round < rounds; round++) {
    works.forEach((work, i) => {
      const time = milliseconds(work);
      if (round >= 0) times[i].push(time);
    });
  }
  return times.map(median);
}

export function repeat(count, work) {
  for (let i = 0; i < count; i++) work();
}

/** Calls in turn, and resolves to the results. */
export async function collect(count, work) {
  const results = [];
  for (let i = 0; i < count; i++) results.push(await work(i));
  return results;
}

/** The heap's growth, and all that was collected meanwhile. */
export function bytesAllocated(work) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  const growth = getHeapStatistics().used_heap_size - before;
  const used = ({ heapStatistics }) => heapStatistics.usedHeapSize;
  return profiler
    .stop()
    .statistics.reduce((sum, { beforeGC, afterGC }) => sum + used(beforeGC) - used(afterGC), growth);
}

/** What is alive, on the heap and in buffers. A buffer is let go one collection after its owner. */
export function megabytes() {
  repeat(2, globalThis.gc);
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1e6;
}

/** The most memory that this process has had resident. */
export const peakMegabytes = () => (1024 * process.resourceUsage().maxRSS) / 1e6;
