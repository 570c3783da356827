import type { System } from "../../constraints/system";
import type { ItemSweep } from "../stage";
import type { State } from "../state";
import type { Formula } from "./assemble";

/** The parts of the state that a sweep reads or changes. */
export type Buffer = "pose" | "pending" | "velocity" | "multipliers" | "kept";

/** Takes the parts of a record, each sort in the order that its formula has them. */
export interface RecordWriter {
  place(buffer: Buffer, index: number): void;
  number(value: number): void;
}

/**
 * A sweep's `solve` for one sort of constraint with two ends, operation for operation, so that it rounds alike. The TypeScript is the
 * definition: change it first.
 */
export interface Kernel {
  readonly formula: Formula;
  /** The time that one takes, where a rod's projection takes 1. */
  readonly cost: number;
  /** Set if its formula heeds `FLAT`. */
  readonly flattens?: boolean;
  /** The share of the constraints that it must take to pay: the others take longer beside it. */
  readonly leastShare: number;
  /** How many must run at once, on average, for it to pay. */
  readonly leastWidth?: number;
  takes(state: State, c: number): boolean;
  /** Returns the traits that c needs. It is called again whenever h or an inverse mass has changed. */
  write(state: State, c: number, record: RecordWriter): number;
}

/** A sweep over the constraints, and what can do it sooner. */
export interface Offer {
  readonly sweep: ItemSweep;
  /** The first that takes enough of the constraints is used. */
  readonly kernels: readonly Kernel[];
  /** The sweep's `after`, on other buffers. */
  commit?(system: System, pose: Float64Array, pending: Float64Array): void;
}

/** A trait: every z is +0, and is left alone. */
export const FLAT = 1;
