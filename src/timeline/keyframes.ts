import type { Keyframe } from "../solver/run-source";

export const DEFAULT_HISTORY_BYTES = 256 * 1024 * 1024;

/** What a keyframe costs besides its arena: its objects on the heap, and the buffer's own records. */
const OVERHEAD_BYTES = 512;

function bytesOf({ arena, contacts }: Keyframe): number {
  return arena.byteLength + (contacts?.byteLength ?? 0) + OVERHEAD_BYTES;
}

/**
 * Copies of a run's state at every `spacing`-th tick. When they fill their budget, every other one is dropped
 * and the spacing doubles, so a run of any length can be rewound.
 */
export class Keyframes {
  /** `kept[i]` is at tick `i * spacing`. The first is the start, which is never dropped. */
  private kept: Keyframe[];
  /** One more, near where the user is, so that stepping back stays quick however wide the spacing gets. */
  private recent: { tick: number; keyframe: Keyframe } | null = null;
  /** Keyframes differ by their contacts. Each is counted as the largest so far. */
  private bytesEach: number;

  constructor(
    start: Keyframe,
    private spacing: number,
    private budget: number,
  ) {
    this.kept = [start];
    this.bytesEach = bytesOf(start);
  }

  get bytes(): number {
    return (this.kept.length + (this.recent ? 1 : 0)) * this.bytesEach;
  }

  setBudget(budget: number): void {
    this.budget = budget;
    while (this.kept.length > 1 && !this.fits(this.kept.length)) this.thin();
    if (!this.fits(1)) this.recent = null;
  }

  /** Keeps the state at this tick, if it is due. */
  offer(tick: number, save: () => Keyframe): void {
    if (tick !== this.kept.length * this.spacing || !this.fits(2)) return;
    if (!this.fits(this.kept.length + 1)) this.thin();
    if (tick !== this.kept.length * this.spacing) return;
    this.kept.push(save());
    this.makeRoomFor(this.kept[this.kept.length - 1]);
  }

  keepRecent(tick: number, save: () => Keyframe): void {
    if (!this.fits(1) || this.latest(tick).tick === tick) return;
    this.recent = { tick, keyframe: save() };
    this.makeRoomFor(this.recent.keyframe);
  }

  private makeRoomFor(keyframe: Keyframe): void {
    this.bytesEach = Math.max(this.bytesEach, bytesOf(keyframe));
    this.setBudget(this.budget);
  }

  /** The last one at or before a tick. */
  latest(tick: number): { tick: number; keyframe: Keyframe } {
    const place = Math.min(Math.floor(tick / this.spacing), this.kept.length - 1);
    const { recent } = this;
    if (recent && recent.tick <= tick && recent.tick > place * this.spacing) return recent;
    return { tick: place * this.spacing, keyframe: this.kept[place] };
  }

  dropAfter(tick: number): void {
    this.kept.length = Math.min(this.kept.length, Math.floor(tick / this.spacing) + 1);
    if (this.recent && this.recent.tick > tick) this.recent = null;
  }

  /** Room for `recent` is always held back. */
  private fits(count: number): boolean {
    return (count + 1) * this.bytesEach <= this.budget;
  }

  private thin(): void {
    this.kept = this.kept.filter((_, place) => place % 2 === 0);
    this.spacing *= 2;
  }
}
