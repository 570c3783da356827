import { distanceBetween, norm } from "../../math/vec3";
import { SpatialHash } from "./spatial-hash";

/** A sphere is widened by this share of its reach, and by as many substeps of its travel up to all of its reach. */
const SKIN = 0.1;
const SUBSTEPS = 4;

/**
 * The spheres that overlap, for spheres that move a little at a time. It lists those that would if they were wider, and
 * searches again only when one has left its wider self (Verlet 1967). What it visits does not depend on when that was.
 */
export class Neighbours {
  /** To be set before each search. A reach of 0 leaves a sphere out. */
  readonly centres: Float64Array;
  readonly reach: Float64Array;
  readonly travel: Float64Array;
  private readonly hash: SpatialHash;
  private readonly listedAt: Float64Array;
  private pairs = new Int32Array(0);
  private count = 0;

  /** `counts` must always say the same of a pair. */
  constructor(
    count: number,
    dimension: 2 | 3,
    private readonly counts: (a: number, b: number) => boolean,
  ) {
    [this.centres, this.listedAt, this.reach, this.travel] = [3, 3, 1, 1].map(
      (each) => new Float64Array(each * count),
    );
    this.hash = new SpatialHash(count, dimension);
  }

  /** Visits each pair once, with a < b, in order of a and then b. */
  forEachOverlap(visit: (a: number, b: number) => void): void {
    if (this.isStale()) this.list();
    const { centres, reach, pairs } = this;
    for (let at = 0; at < this.count; at += 2) {
      const a = pairs[at];
      const b = pairs[at + 1];
      if (reach[a] > 0 && reach[b] > 0 && distanceBetween(centres, a, b) < reach[a] + reach[b]) visit(a, b);
    }
  }

  private isStale(): boolean {
    const { centres, listedAt, reach, hash } = this;
    for (let i = 0, at = 0; i < reach.length; i++, at += 3) {
      const moved = norm(
        centres[at] - listedAt[at],
        centres[at + 1] - listedAt[at + 1],
        centres[at + 2] - listedAt[at + 2],
      );
      if (reach[i] > 0 && !(moved + reach[i] < hash.reach[i])) return true;
    }
    return false;
  }

  private list(): void {
    const { reach, travel, hash } = this;
    for (let i = 0; i < reach.length; i++)
      hash.reach[i] = reach[i] && (1 + SKIN) * reach[i] + Math.min(SUBSTEPS * travel[i], reach[i]);
    this.listedAt.set(this.centres);
    this.count = 0;
    const keep = (a: number, b: number): void => {
      if (this.count === this.pairs.length) {
        const grown = new Int32Array(Math.max(64, 2 * this.count));
        grown.set(this.pairs);
        this.pairs = grown;
      }
      this.pairs[this.count++] = a;
      this.pairs[this.count++] = b;
    };
    hash.forEachOverlap(this.centres, keep, this.counts);
  }
}
