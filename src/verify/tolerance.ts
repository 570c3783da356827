import { currentLength } from "../constraints/link";
import { KINDS } from "../constraints/registry";
import type { Solver } from "../solver/solver";
import type { Printed } from "./recording";

/**
 * What rounding a recording is allowed. `floats`: that of 32-bit floats, and of printing 6 digits or more.
 * `printed`: also of printing fewer. `doubles`: next to none, but for printing.
 */
export type Precision = "doubles" | "floats" | "printed";

/** One rounding, relative to the number's size. That for doubles is far above their own, and far below a float's. */
const ROUNDING: Record<Precision, number> = { doubles: 4e-14, floats: 2 ** -24, printed: 2 ** -24 };
/** How many roundings may pile up on a coordinate in one prediction and one pass. */
const ROUNDINGS = 24;
/** A prediction is about 2 p - previous: three printed roundings go in, one comes out, and a pass mixes them. */
const PRINTED_ROUNDINGS = 8;
/** What printf and iostream give by default. A trace that shows fewer may well hold round numbers. */
const LEAST_PRINTED = 6;
const MOST_GAIN = 100;

export interface Rounding {
  /** The largest coordinate or length. */
  readonly size: number;
  /** The most that one operation, or printing, changes a coordinate. */
  readonly computed: number;
  readonly printed: number;
  /** How far a coordinate may lie from ours after a step from the same state. */
  readonly ofStep: number;
}

export function roundingAt(solver: Solver, precision: Precision, digits: Printed | undefined): Rounding {
  const { system } = solver;
  let size = 0;
  for (let i = 0; i < 3 * system.nodeCount; i++) size = Math.max(size, Math.abs(system.pose[i]) || 0);

  // A rod squeezed to a tenth of its length turns an error across it into one ten times as large.
  let gain = 1;
  for (const c of solver.schedule.positional) {
    const { length = 0, oneSided } = KINDS[system.kind[c]].traits(system, c);
    if (length === 0 || oneSided) continue;
    const dist = currentLength(system, c);
    size = Math.max(size, length);
    if (dist > 0) gain = Math.max(gain, length / dist);
  }
  const computed = ROUNDING[precision] * size;
  const printed = printedRounding(size, precision, digits);
  const ofStep = (ROUNDINGS * computed + PRINTED_ROUNDINGS * printed) * Math.min(gain, MOST_GAIN);
  return { size, computed, printed, ofStep };
}

export function printedRounding(size: number, precision: Precision, printed: Printed | undefined): number {
  if (!printed) return 0;
  const least = precision === "floats" ? LEAST_PRINTED : 0;
  const wholeDigits = Math.floor(Math.log10(Math.min(size, printed.largest))) + 1;
  const lastPlace = Math.max(
    wholeDigits - Math.max(printed.digits, least),
    -Math.max(printed.decimals, least),
  );
  return 10 ** lastPlace / 2;
}

/** A spring turns an error in a position into one in its force, and so does its damping, through v = Δp / h. */
export function forceTolerance({ system }: Solver, c: number, force: number, position: number): number {
  const { compliance = Infinity, damping = 0 } = KINDS[system.kind[c]].traits(system, c);
  const throughVelocity = system.moving ? Math.abs(damping) / system.h : 0;
  return position * (1 / compliance + throughVelocity) + 1e-5 * force + 1e-6;
}
