import { currentLength } from "../constraints/link";
import { KINDS } from "../constraints/registry";
import type { Solver } from "../solver/solver";
import type { Recording } from "./recording";

/** One rounding of a 32-bit float, relative to its size. */
const FLOAT_ROUNDING = 2 ** -24;
/** How many roundings may pile up on a coordinate in one prediction and one pass. */
const ROUNDINGS = 24;
/** A prediction is about 2 p - previous: three printed roundings go in, one comes out, and a pass mixes them. */
const PRINTED_ROUNDINGS = 8;
/** What printf and iostream give by default. A trace that shows fewer is taken to hold round numbers. */
const LEAST_PRINTED = 6;
const MOST_GAIN = 100;
/** Far above the rounding of doubles, and far below that of floats. */
const STRICT = 1e-12;

/** How far a coordinate may lie from ours after the work that a solver is about to do. */
export function positionTolerance(solver: Solver, { printed, strict }: Recording): number {
  const { system } = solver;
  let size = 0;
  for (let i = 0; i < 3 * system.nodeCount; i++) size = Math.max(size, Math.abs(system.pose[i]));

  // A rod squeezed to a tenth of its length turns an error across it into one ten times as large.
  let gain = 1;
  for (const c of solver.schedule.positional) {
    const { length = 0, oneSided } = KINDS[system.kind[c]].traits(system, c);
    if (length === 0 || oneSided) continue;
    const dist = currentLength(system, c);
    size = Math.max(size, length);
    if (dist > 0) gain = Math.max(gain, length / dist);
  }
  const rounding =
    (strict ? STRICT : ROUNDINGS * FLOAT_ROUNDING) * size +
    PRINTED_ROUNDINGS * printedRounding(size, printed);
  return rounding * Math.min(gain, MOST_GAIN);
}

function printedRounding(size: number, printed: Recording["printed"]): number {
  if (!printed) return 0;
  const wholeDigits = Math.floor(Math.log10(size)) + 1;
  const lastPlace = Math.max(
    wholeDigits - Math.max(printed.digits, LEAST_PRINTED),
    -Math.max(printed.decimals, LEAST_PRINTED),
  );
  return 10 ** lastPlace / 2;
}

/** A spring turns an error in a position into one in its force, and so does its damping, through v = Δp / h. */
export function forceTolerance({ system }: Solver, c: number, force: number, position: number): number {
  const { compliance = Infinity, damping = 0 } = KINDS[system.kind[c]].traits(system, c);
  const throughVelocity = system.moving ? Math.abs(damping) / system.h : 0;
  return position * (1 / compliance + throughVelocity) + 1e-5 * force + 1e-6;
}
