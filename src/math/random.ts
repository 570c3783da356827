/** Spreads the bits of a 32-bit number (the MurmurHash3 finaliser). */
function mix(value: number): number {
  let x = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return (x ^ (x >>> 16)) >>> 0;
}

const TWO_TO_32 = 0x1_0000_0000;
const GOLDEN_STEP = 0x9e3779b9 | 0;

/** A counter-based generator: any stream of any seed can be started without running the ones before it. */
export class SeededRandom {
  private counter = 0;

  constructor(seed: number, stream = 0) {
    this.restart(seed, stream);
  }

  restart(seed: number, stream: number): void {
    this.counter = mix(mix(mix(seed) + stream) + Math.floor(stream / TWO_TO_32));
  }

  /** Uniform in [0, 1). */
  next(): number {
    this.counter = (this.counter + GOLDEN_STEP) >>> 0;
    return mix(this.counter) / TWO_TO_32;
  }

  /** Draws what `next` would, in 32-bit integers, which an engine keeps out of the heap. */
  shuffle(items: Int32Array): void {
    let counter = this.counter | 0;
    for (let last = items.length - 1; last > 0; last--) {
      counter = (counter + GOLDEN_STEP) | 0;
      const pick = ((mix(counter) / TWO_TO_32) * (last + 1)) | 0;
      const kept = items[last];
      items[last] = items[pick];
      items[pick] = kept;
    }
    this.counter = counter >>> 0;
  }
}
