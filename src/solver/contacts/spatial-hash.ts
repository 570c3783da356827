/**
 * Finds the spheres that overlap, in time proportional to their number.
 *
 * A sphere goes into one cell of a grid whose cells are at least as wide as it is, so whatever of its size or
 * smaller touches it has its centre in a neighbouring cell. There is a grid for each doubling of the size:
 * with only one, a single large sphere would put all the small ones into the same cell.
 */
import { formatWhole } from "../../math/format";
import { distanceBetween } from "../../math/vec3";
import { LIMITS } from "../../model/limits";

const EMPTY = -1;

type Filter = (a: number, b: number) => boolean;

export class TooManyContacts extends Error {
  override readonly message = `more than ${formatWhole(LIMITS.contacts)} pairs touch at once, which is the limit; use a smaller radius, or turn "collisions" off`;
}

export class SpatialHash {
  /** Each sphere's radius, to be set before a search. 0 leaves it out. */
  readonly reach: Float64Array;
  private readonly level: Uint16Array;
  /** Each bucket is a list: its first sphere, and each sphere's next. */
  private readonly first: Int32Array;
  private readonly next: Int32Array;
  private found = new Float64Array(64);
  private foundCount = 0;

  constructor(
    private readonly count: number,
    private readonly dimension: 2 | 3,
  ) {
    this.reach = new Float64Array(count);
    this.level = new Uint16Array(count);
    this.first = new Int32Array(1 << (33 - Math.clz32(count)));
    this.next = new Int32Array(count);
  }

  /** Visits each pair that `counts` once, with a < b, in order of a and then b. */
  forEachOverlap(
    centres: Float64Array,
    visit: (a: number, b: number) => void,
    counts: Filter = () => true,
  ): void {
    const { count, reach } = this;
    const widths = this.fill(centres);
    this.foundCount = 0;
    for (const [level, width] of widths) {
      for (let a = 0; a < count; a++) {
        if (reach[a] > 0 && this.level[a] <= level) this.search(centres, a, level, width, counts);
      }
    }
    const pairs = this.found.subarray(0, this.foundCount).sort();
    for (let place = 0; place < pairs.length; place++) {
      // Two neighbouring cells can share a bucket, and then a pair is found twice.
      if (place === 0 || pairs[place] !== pairs[place - 1]) {
        visit(Math.floor(pairs[place] / count), pairs[place] % count);
      }
    }
  }

  /** Returns the cell width of each level that holds a sphere. */
  private fill(centres: Float64Array): Map<number, number> {
    const { count, reach, first, next } = this;
    let smallest = Infinity;
    for (let a = 0; a < count; a++) if (reach[a] > 0) smallest = Math.min(smallest, reach[a]);
    const widths = new Map<number, number>();
    for (let a = 0; a < count; a++) {
      if (!(reach[a] > 0)) continue;
      let level = 0;
      for (let bound = 2 * smallest; bound < reach[a]; bound *= 2) level++;
      this.level[a] = level;
      if (!((widths.get(level) ?? 0) >= 2 * reach[a])) widths.set(level, 2 * reach[a]);
    }
    first.fill(EMPTY);
    for (let a = 0; a < count; a++) {
      if (!(reach[a] > 0)) continue;
      const level = this.level[a];
      const width = widths.get(level) ?? 1;
      const bucket = this.bucketOf(
        level,
        Math.floor(centres[3 * a] / width),
        Math.floor(centres[3 * a + 1] / width),
        Math.floor(centres[3 * a + 2] / width),
      );
      next[a] = first[bucket];
      first[bucket] = a;
    }
    return widths;
  }

  private search(centres: Float64Array, a: number, level: number, width: number, counts: Filter): void {
    const { reach, first, next } = this;
    const x = Math.floor(centres[3 * a] / width);
    const y = Math.floor(centres[3 * a + 1] / width);
    const z = Math.floor(centres[3 * a + 2] / width);
    const depth = this.dimension - 2;
    // Between equals the lower sphere finds the pair; otherwise the smaller one does.
    const lowest = this.level[a] === level ? a + 1 : 0;
    for (let dx = -1; dx <= 1; dx++) {
      for (let dy = -1; dy <= 1; dy++) {
        for (let dz = 0 - depth; dz <= depth; dz++) {
          for (let b = first[this.bucketOf(level, x + dx, y + dy, z + dz)]; b !== EMPTY; b = next[b]) {
            if (b < lowest || this.level[b] !== level) continue;
            if (
              distanceBetween(centres, a, b) < reach[a] + reach[b] &&
              counts(Math.min(a, b), Math.max(a, b))
            )
              this.keep(a, b);
          }
        }
      }
    }
  }

  private keep(a: number, b: number): void {
    if (this.foundCount === LIMITS.contacts) throw new TooManyContacts();
    if (this.foundCount === this.found.length) {
      const grown = new Float64Array(2 * this.foundCount);
      grown.set(this.found);
      this.found = grown;
    }
    this.found[this.foundCount++] = Math.min(a, b) * this.count + Math.max(a, b);
  }

  /** The three primes are those of Teschner et al. 2003. */
  private bucketOf(level: number, x: number, y: number, z: number): number {
    const hash = Math.imul(x, 73856093) ^ Math.imul(y, 19349663) ^ Math.imul(z, 83492791);
    return (hash + level) & (this.first.length - 1);
  }
}
