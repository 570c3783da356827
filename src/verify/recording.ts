import { KINDS } from "../constraints/registry";
import type { Model } from "../model/model";
import { Role, type Cursor } from "../solver/cursor";
import type { PassNumber, Take } from "../solver/tape";
import type { Problem } from "./problem";

export interface RecordedPass extends Take {
  /** 3 numbers for each of `recordedSprings`: the force on its A at the start of the substep. */
  readonly springForces?: Float64Array;
  /** Where it stands in a trace. */
  readonly line?: number;
  /** Why the line may not mean what it was read as. That is then to blame for a difference, and not the solver. */
  readonly doubt?: Problem;
}

/** How finely the numbers of a trace were printed: the most significant digits and decimals that any has. */
export interface Printed {
  readonly digits: number;
  readonly decimals: number;
  readonly largest: number;
  /** Whether one shows that it was rounded, as 0.50 and -0.0 do. 0.5 may be exact. */
  readonly rounded: boolean;
}

/** What somebody else's solver did with a scene: read from a trace, or taken down while a module ran. */
export interface Recording {
  readonly origin: "trace" | "module";
  /** In order of time, and never empty. Passes may be missing between them. */
  readonly passes: readonly RecordedPass[];
  /** Left out for all the digits of a double. */
  readonly printed?: Printed;
  readonly warnings?: readonly Problem[];
  /** Whether the program was stopped while it wrote. */
  readonly cut?: boolean;
}

export function substepsBefore({ solver }: Model, { frame, substep }: PassNumber): number {
  return (frame - 1) * solver.substeps + substep - 1;
}

export function comparePassNumbers(a: PassNumber, b: PassNumber): number {
  return a.frame - b.frame || a.substep - b.substep || a.pass - b.pass;
}

export function sameSubstep(a: PassNumber, b: PassNumber): boolean {
  return a.frame === b.frame && a.substep === b.substep;
}

/** After the frame's events, and before the first force. */
export function startOfForces({ frame, substep }: PassNumber): Cursor {
  return { frame: frame - 1, substep: substep - 1, role: Role.forces, pass: 0, item: 0 };
}

/** "pass 2", or where the scene moves "frame 3, pass 2". */
export function describePassNumber(model: Model, { frame, substep, pass }: PassNumber): string {
  return [
    ...(model.world ? [`frame ${frame}`] : []),
    ...(model.world && model.solver.substeps > 1 ? [`substep ${substep}`] : []),
    `pass ${pass}`,
  ].join(", ");
}

/** The springs that a recording gives forces for: all of the scene's, in input order. */
export function recordedSprings({ constraints }: Model): number[] {
  return [...constraints.kind.keys()].filter((c) => KINDS[constraints.kind[c]].force);
}

/** Whether it has all the digits of numbers that no 32-bit float could hold. */
export function isInDoubles({ printed, passes }: Recording): boolean {
  return !printed && passes.some(({ positions }) => positions.some((value) => Math.fround(value) !== value));
}
