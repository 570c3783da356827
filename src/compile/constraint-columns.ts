import { KINDS } from "../constraints/registry";
import type { Constraints } from "../model/model";
import type { Names } from "../model/names";
import type { Checked } from "./constraint-keys";

const CAN_COLLIDE = KINDS.map(({ keys }) => "collides" in keys.shape);

export function collides({ kind, keys }: Pick<Checked, "kind" | "keys">): boolean {
  return CAN_COLLIDE[kind] && keys.collides !== false;
}

/** The constraints of a model while they are filled in, in order. */
export class ConstraintColumns {
  private filled = 0;
  private readonly kind: Uint8Array;
  private readonly enabled: Uint8Array;
  private readonly collides: Uint8Array;
  private readonly breakForce: Float64Array;
  private readonly endStart: Int32Array;
  private readonly paramStart: Int32Array;
  private readonly multiplierStart: Int32Array;
  private ends = new Int32Array(0);
  private params = new Float64Array(0);

  constructor(private readonly count: number) {
    this.kind = new Uint8Array(count);
    this.enabled = new Uint8Array(count);
    this.collides = new Uint8Array(count);
    this.breakForce = new Float64Array(count);
    this.endStart = new Int32Array(count + 1);
    this.paramStart = new Int32Array(count + 1);
    this.multiplierStart = new Int32Array(count + 1);
  }

  add({ kind, keys }: Checked, ends: readonly number[], params: readonly number[]): void {
    const c = this.filled++;
    const firstEnd = this.endStart[c];
    const firstParam = this.paramStart[c];
    if (firstEnd + ends.length > this.ends.length)
      this.ends = this.grown(this.ends, Int32Array, firstEnd, ends.length);
    if (firstParam + params.length > this.params.length) {
      this.params = this.grown(this.params, Float64Array, firstParam, params.length);
    }
    for (let i = 0; i < ends.length; i++) this.ends[firstEnd + i] = ends[i];
    for (let i = 0; i < params.length; i++) this.params[firstParam + i] = params[i];
    this.kind[c] = kind;
    this.enabled[c] = keys.enabled === false ? 0 : 1;
    this.collides[c] = Number(collides({ kind, keys }));
    this.breakForce[c] = keys.breakForce ?? Infinity;
    this.endStart[c + 1] = firstEnd + ends.length;
    this.paramStart[c + 1] = firstParam + params.length;
    this.multiplierStart[c + 1] = this.multiplierStart[c] + KINDS[kind].multipliers;
  }

  /** Keeps the place of a constraint that has an error. */
  skip(): void {
    this.add({ kind: 0, keys: { enabled: false }, sound: false }, [], []);
  }

  named(names: Names): Constraints {
    const { count, kind, enabled, collides, breakForce, endStart, paramStart, multiplierStart } = this;
    const ends = trimmed(this.ends, endStart[count]);
    const params = trimmed(this.params, paramStart[count]);
    return {
      count,
      names,
      kind,
      enabled,
      collides,
      breakForce,
      endStart,
      ends,
      paramStart,
      params,
      multiplierStart,
    };
  }

  /** Most scenes are of one kind, so room for all that are left to be like this one is usually exact. */
  private grown<Column extends Int32Array | Float64Array>(
    column: Column,
    Column: new (length: number) => Column,
    used: number,
    each: number,
  ): Column {
    const left = this.count - this.filled;
    const larger = new Column(
      Math.max(used + each + left * Math.min(each, LIKELY_AT_MOST), Math.ceil(1.5 * used)),
    );
    larger.set(column);
    return larger;
  }
}

/** Numbers per constraint. One over many particles says nothing of the next. */
const LIKELY_AT_MOST = 16;

function trimmed<Column extends Int32Array | Float64Array>(column: Column, length: number): Column {
  return column.length === length ? column : (column.slice(0, length) as Column);
}
