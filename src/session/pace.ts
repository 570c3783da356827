import type { Run } from "../timeline/run";

/** A batch of ticks is sized to take about this long, so that the view hears from a free run often. */
const BATCH_MS = 16;
const SHORTEST_WAIT_MS = 4;
/** A still solve starts slowly enough to follow, and speeds up as its passes do less and less. */
const LEAST_PASSES_A_SECOND = 6;
const GROWTH_A_SECOND = 0.8;

/** Says how far to play next. Time that the machine could not keep up with is let go, never made up. */
export class Pace {
  private batch = 1;
  private owed = 1;
  private askedAt = performance.now();

  /** The ticks that are due now; with none, how long to wait. A null speed is as fast as possible. */
  next(run: Run, speed: number | null): { ticks: number; waitMs: number } {
    const now = performance.now();
    const seconds = (now - this.askedAt) / 1000;
    this.askedAt = now;
    if (speed === null) return { ticks: this.batch, waitMs: 0 };

    const { world } = run.model;
    const perSecond =
      speed * (world ? 1 / world.dt : Math.max(LEAST_PASSES_A_SECOND, GROWTH_A_SECOND * run.tick));
    this.owed = Math.min(this.owed + seconds * perSecond, this.batch + 1);
    const ticks = Math.floor(this.owed);
    this.owed -= ticks;
    const waitMs = Math.min(2 * BATCH_MS, Math.max(SHORTEST_WAIT_MS, (1000 * (1 - this.owed)) / perSecond));
    return { ticks, waitMs };
  }

  /** Those ticks have been played. */
  played(ticks: number): void {
    const took = performance.now() - this.askedAt;
    if (took > 2 * BATCH_MS) this.batch = Math.ceil(this.batch / 2);
    else if (took < BATCH_MS && ticks >= this.batch) this.batch *= 2;
  }
}
