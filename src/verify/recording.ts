import { KINDS } from "../constraints/registry";
import type { Model } from "../model/model";
import { Role, type Cursor } from "../solver/cursor";
import type { PassNumber, Take } from "../solver/tape";

export interface RecordedPass extends Take {
  /** 3 numbers for each of `recordedSprings`: the force on its A at the start of the substep. */
  readonly springForces?: Float64Array;
  /** Where it stands in a trace. */
  readonly line?: number;
}

/** What somebody else's solver did with a scene: read from a trace, or taken down while a module ran. */
export interface Recording {
  readonly origin: "trace" | "module";
  /** In order of time, and never empty. Passes may be missing between them. */
  readonly passes: readonly RecordedPass[];
  /** How finely the numbers were printed: the most significant digits and decimals that any has. */
  readonly printed?: { readonly digits: number; readonly decimals: number };
  /** Hold it to the rounding of doubles, not of 32-bit floats. */
  readonly strict?: boolean;
}

export function comparePassNumbers(a: PassNumber, b: PassNumber): number {
  return a.frame - b.frame || a.substep - b.substep || a.pass - b.pass;
}

export function keyOf({ frame, substep, pass }: PassNumber): string {
  return `${frame} ${substep} ${pass}`;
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
