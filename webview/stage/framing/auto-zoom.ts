import { Bounds } from "./bounds";

/** Seconds that a scene must keep to a smaller space. It doubles each time, so that a slow swing cannot pump the zoom. */
const FIRST_PATIENCE = 5;
/** The first fraction of that time may still hold the end of a fall, and is not framed. */
const ARRIVING = 0.3;
/** The least gain in scale that is worth a move of the camera. */
const WORTHWHILE = 1.45;
const CLOSING_SECONDS = 1.2;

/** Lets the camera close in, once and slowly, on a scene that has come down: dropped cubes, a swing that has died. */
export class AutoZoom {
  private patience = FIRST_PATIENCE;
  /** The room that the scene has taken since a time, and since it has arrived. */
  private watch: { readonly since: number; readonly taken: Bounds; readonly lately: Bounds } | null = null;
  private closing: { readonly until: number; readonly target: Bounds } | null = null;
  private time = NaN;

  /** Shrinks `seen`, a little at each call, when that is due. `now` is the scene's bounds at `time`. */
  update(seen: Bounds, now: Bounds, time: number, room: readonly number[]): void {
    const elapsed = time - this.time;
    this.time = time;
    if (!(elapsed >= 0 && elapsed < 1)) this.interrupt();

    if (this.closing) {
      const { until, target } = this.closing;
      seen.approach(target.addBounds(now), Math.min(1, (2 * elapsed) / (until - time + elapsed)));
      if (time + elapsed >= until) this.closing = null;
      return;
    }
    this.watch ??= { since: time, taken: new Bounds(now.basis), lately: new Bounds(now.basis) };
    const { since, taken, lately } = this.watch;
    taken.addBounds(now);
    if (time - since > ARRIVING * this.patience) lately.addBounds(now);
    const worthwhile = taken.extent > 0 && taken.scaleIn(room) > WORTHWHILE * seen.scaleIn(room);
    if (worthwhile && time - since < this.patience) return;
    this.watch = null;
    if (!worthwhile || lately.extent === 0) return;
    this.closing = { until: time + CLOSING_SECONDS, target: lately };
    this.patience *= 2;
  }

  /** What was watched no longer holds: the camera has turned, or time has jumped. */
  interrupt(): void {
    this.watch = this.closing = null;
  }
}
