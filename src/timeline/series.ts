/** Samples at rising whole-number places. When it is full, the stride doubles and those off it are dropped. */
export class Series<Sample extends { readonly at: number }> {
  samples: Sample[] = [];

  constructor(
    private readonly capacity: number,
    public stride = 1,
  ) {}

  get lastAt(): number {
    return this.samples.at(-1)?.at ?? -1;
  }

  /** The first place on the stride that has no sample yet. */
  get due(): number {
    return (Math.floor(this.lastAt / this.stride) + 1) * this.stride;
  }

  add(sample: Sample): void {
    this.samples.push(sample);
    while (this.samples.length > this.capacity) {
      if (this.samples.every(({ at }) => at % this.stride === 0)) this.stride *= 2;
      this.samples = this.samples.filter(({ at }) => at % this.stride === 0);
    }
  }

  dropAfter(at: number): void {
    while (this.lastAt > at) this.samples.pop();
  }
}
