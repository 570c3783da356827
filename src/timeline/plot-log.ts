import { lastAtMost } from "../base/lines";
import type { RunState } from "../solver/run-source";

/** Reads one number off a run, or says why it has none. */
export type Gauge = (state: RunState) => number | string;

const MOST_SAMPLES = 2048;

/**
 * A gauge's value at the end of each tick. When it is full, each stretch of ticks keeps only its lowest and highest
 * value, and the first that is not finite: so every sample is one that was read, and no peak is lost.
 */
export class PlotLog {
  ticks: number[] = [];
  values: number[] = [];
  /** The last tick that has been read. */
  lastAt = -1;
  /** Why the first tick that has no value has none. */
  problem: string | null = null;
  private stride = 1;

  constructor(readonly gauge: Gauge) {}

  /** A tick that has been thinned out is put back. */
  read(state: RunState, tick: number): void {
    if (this.ticks.length >= MOST_SAMPLES) this.thin();
    const { ticks, values } = this;
    const place = tick > this.lastAt ? ticks.length : this.countUpTo(tick);
    this.lastAt = Math.max(this.lastAt, tick);
    if (ticks[place - 1] === tick) return;
    const value = this.gauge(state);
    if (typeof value === "string") return void (this.problem ??= value);
    ticks.splice(place, 0, tick);
    values.splice(place, 0, value);
  }

  dropAfter(tick: number): void {
    this.ticks.length = this.values.length = this.countUpTo(tick);
    this.lastAt = Math.min(this.lastAt, tick);
  }

  private countUpTo(tick: number): number {
    const { ticks } = this;
    return ticks[0] <= tick ? lastAtMost(ticks.length, (place) => ticks[place], tick) + 1 : 0;
  }

  private thin(): void {
    const { ticks, values } = this;
    while (this.lastAt / this.stride > MOST_SAMPLES / 4) this.stride *= 2;
    const kept = new Set([0, ticks.length - 1]);
    for (let first = 0, end = 0; first < ticks.length; first = end) {
      const endTick = (Math.floor(ticks[first] / this.stride) + 1) * this.stride;
      let [low, high, failure] = [-1, -1, -1];
      for (; ticks[end] < endTick; end++) {
        if (Number.isFinite(values[end])) {
          if (low < 0 || values[end] < values[low]) low = end;
          if (high < 0 || values[end] > values[high]) high = end;
        } else if (failure < 0) failure = end;
      }
      kept.add(low).add(high).add(failure);
    }
    this.ticks = ticks.filter((_, place) => kept.has(place));
    this.values = values.filter((_, place) => kept.has(place));
  }
}
