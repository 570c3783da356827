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
/** To measure a contact takes about as long as to solve it, which would slow the play of a large pile. */
const MOST_CONTACTS = 600;

export interface PassSample extends Residual {
  /** The passes finished. */
  readonly at: number;
  /** For each row, the signed residual that is furthest from zero. */
  readonly heat: Float32Array;
  readonly contacts: ContactRows;
  /** Null if no pass works on the velocities. */
  readonly velocityError: Residual | null;
  /** In a moving scene, what each of the run's gauges read. */
  readonly plotted?: readonly (number | string)[];
}

/** The heat map's last rows. A substep keeps its contacts through all its passes. */
export interface ContactRows {
  readonly ids: Float64Array;
  readonly perRow: number;
  /** An overlap counts as compressed, and a gap only while the contact pushes. */
  readonly heat: Float32Array;
}

function contactRows({ contacts }: RunState): ContactRows {
  const ids = contacts.id.slice(0, contacts.count > MOST_CONTACTS ? 0 : contacts.count);
  const perRow = Math.max(1, Math.ceil(ids.length / MOST_ROWS));
  const heat = worstOfEachRow(ids.length, perRow, (place) => {
    const { depth } = contacts.pointOf(place);
    return depth < 0 && contacts.lambda[place] === 0 ? 0 : -depth;
  });
  return { ids, perRow, heat };
}

function worstOfEachRow(count: number, perRow: number, valueAt: (place: number) => number): Float32Array {
  const heat = new Float32Array(Math.ceil(count / perRow));
  for (let row = 0; row < heat.length; row++) {
    const end = Math.min(count, (row + 1) * perRow);
    let worst = 0;
    for (let place = row * perRow; place < end; place++) {
      const value = valueAt(place);
      if (Math.abs(value) > Math.abs(worst) || Number.isNaN(value)) worst = value;
    }
    heat[row] = worst;
  }
  return heat;
}

/** How a model's positional constraints are gathered into the heat map's rows. */
export class HeatRows {
  readonly constraints: Int32Array;
  readonly perRow: number;
  readonly count: number;
  /** Whether there can never be a row. */
  readonly isEmpty: boolean;
  private readonly residuals: Float64Array;

  constructor({ constraints, world, nodes }: Model) {
    const positional = new Int32Array(constraints.count);
    let length = 0;
    for (let c = 0; c < constraints.count; c++)
      if (KINDS[constraints.kind[c]].project) positional[length++] = c;
    this.constraints = positional.slice(0, length);
    this.perRow = Math.max(1, Math.ceil(length / MOST_ROWS));
    this.count = Math.ceil(length / this.perRow);
    this.isEmpty = length === 0 && (!(world?.ground ?? world?.collisions) || nodes.count > MOST_CONTACTS);
    this.residuals = new Float64Array(constraints.count);
  }

  *sample(state: RunState): Sliced<PassSample> {
    const residual = yield* measureResidualSliced(state, this.residuals.fill(0));
    const velocityError = solvesVelocities(state) ? yield* measureVelocityError(state) : null;
    const { constraints, residuals, perRow } = this;
    const heat = worstOfEachRow(constraints.length, perRow, (place) => residuals[constraints[place]]);
    return { at: state.at.pass, ...residual, velocityError, heat, contacts: contactRows(state) };
  }
}

/** The residuals after the passes of one substep, or of a still solve. */
export class PassLog extends Series<PassSample> {
  constructor(readonly substep: Cursor) {
    super(MOST_PASSES);
  }
}
