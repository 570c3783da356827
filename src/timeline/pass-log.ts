import type { Sliced } from "../base/slices";
import { KINDS } from "../constraints/registry";
import type { Model } from "../model/model";
import type { Cursor } from "../solver/cursor";
import { measureResidualSliced, type Residual } from "../solver/measure";
import type { RunState } from "../solver/run-source";
import { measureVelocityError, solvesVelocities } from "../solver/velocity-error";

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

const MOST_PASSES = 256;
const MOST_ROWS = 200;

export interface PassSample extends Residual {
  /** The passes finished. */
  readonly at: number;
  /** For each row, the signed residual that is furthest from zero. */
  readonly heat: Float32Array;
  /** Null if no pass works on the velocities. */
  readonly velocityError: Residual | null;
  /** In a moving scene, what each of the run's gauges read. */
  readonly plotted?: readonly (number | string)[];
}

/** How a model's positional constraints are gathered into the heat map's rows. */
export class HeatRows {
  readonly constraints: Int32Array;
  readonly perRow: number;
  readonly count: number;
  private readonly residuals: Float64Array;

  constructor({ constraints }: Model) {
    const positional = new Int32Array(constraints.count);
    let length = 0;
    for (let c = 0; c < constraints.count; c++)
      if (KINDS[constraints.kind[c]].project) positional[length++] = c;
    this.constraints = positional.slice(0, length);
    this.perRow = Math.max(1, Math.ceil(length / MOST_ROWS));
    this.count = Math.ceil(length / this.perRow);
    this.residuals = new Float64Array(constraints.count);
  }

  *sample(state: RunState): Sliced<PassSample> {
    const residual = yield* measureResidualSliced(state, this.residuals.fill(0));
    const velocityError = solvesVelocities(state) ? yield* measureVelocityError(state) : null;
    return { at: state.at.pass, ...residual, velocityError, heat: this.worstOfEachRow() };
  }

  private worstOfEachRow(): Float32Array {
    const { constraints, residuals, perRow } = this;
    const heat = new Float32Array(this.count);
    for (let row = 0; row < this.count; row++) {
      const end = Math.min(constraints.length, (row + 1) * perRow);
      let worst = 0;
      for (let place = row * perRow; place < end; place++) {
        const value = residuals[constraints[place]];
        if (Math.abs(value) > Math.abs(worst) || Number.isNaN(value)) worst = value;
      }
      heat[row] = worst;
    }
    return heat;
  }
}

/** The residuals after the passes of one substep, or of a still solve. */
export class PassLog extends Series<PassSample> {
  constructor(readonly substep: Cursor) {
    super(MOST_PASSES);
  }
}
