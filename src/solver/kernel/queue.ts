import { BATCH, type Run } from "./assemble";

/** An engine first compiles a module roughly, and goes over to its good code only between two calls. */
const BYTES_PER_CALL = 8 * 64;

/** The batches that a formula is still to run, as two addresses each in its memory. */
export class Queue {
  private length = 0;
  /** How often it has run since `begin`, and the length that it had then. */
  private runs = 0;
  private ran = 0;
  private readonly start: number;

  constructor(
    private readonly entries: Int32Array,
    private readonly run: Run,
  ) {
    this.start = entries.byteOffset;
  }

  begin(): void {
    this.runs = 0;
  }

  /** Takes the addresses of a stretch of a list. */
  add(first: number, end: number): void {
    const { entries } = this;
    while (first < end) {
      entries[this.length++] = first;
      entries[this.length++] = first = Math.min(end, first + 4 * BATCH);
      if (this.length === entries.length) this.flush();
    }
  }

  flush(): void {
    if (this.length === 0) return;
    this.ran = this.length;
    this.length = 0;
    this.runs++;
    this.runAgain();
  }

  /** Whether it still has every batch since `begin`. */
  get isWhole(): boolean {
    return this.runs === 1;
  }

  runAgain(): void {
    const end = this.start + 4 * this.ran;
    for (let at = this.start; at < end; at += BYTES_PER_CALL)
      this.run(at, Math.min(end, at + BYTES_PER_CALL));
  }
}
