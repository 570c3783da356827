// Finds the motors that do not keep their speed.
import { KINDS } from "../../constraints/registry";
import { Rows } from "../../constraints/rows";
import { ConstraintState } from "../../constraints/system";
import { toRadians } from "../../math/trig";
import type { Solver } from "../../solver/solver";
import { runningMotors } from "../drives";

export interface Stall {
  readonly constraint: number;
  /** The mean of its speed in the second half of its run, as a share of the one that it is set to. */
  readonly share: number;
  /** The joint's limit, or a thing in its way, is where it was meant to stop. */
  readonly stop: "limit" | "contact" | null;
}

/** A motor that makes less of its speed is told of, and one that makes less still is at fault. */
const BEHIND = 0.9;
export const STALLED = 0.1;
/** A joint this near its limit stands at it, in radians or as a share of the scene's size. */
const AT_LIMIT = toRadians(0.1);

const rows = new Rows();

export function isStalled({ share, stop }: Stall): boolean {
  return share < STALLED && !stop;
}

/** The share of its speed that a motor makes, counting one at a stop as whole. */
export function speedKept(stalls: readonly Stall[] | undefined, c: number): number {
  return stalls?.find(({ constraint, stop }) => constraint === c && !stop)?.share ?? 1;
}

export class Stalls {
  private readonly motors: { constraint: number; shares: number[]; atLimit: boolean }[];

  constructor(private readonly solver: Solver) {
    this.motors = runningMotors(solver.model).map((constraint) => ({
      constraint,
      shares: [],
      atLimit: false,
    }));
  }

  /** At the end of a frame. */
  take(motion: Float64Array): void {
    const { system, life, model } = this.solver;
    for (const motor of this.motors) {
      if (life[motor.constraint] !== ConstraintState.active) continue;
      const near = AT_LIMIT * (KINDS[system.kind[motor.constraint]].name === "hinge" ? 1 : model.size);
      rows.readOne(system, motor.constraint);
      motor.atLimit = false;
      for (let r = 0; r < rows.count; r++) {
        if (rows.isMotor(r)) motor.shares.push(rows.along(r, motion) / rows.speed[r]);
        else motor.atLimit ||= rows.oneSided[r] && rows.value[r] > -near;
      }
    }
  }

  /** A run that `cameToRest` would have stayed there. */
  found(cameToRest: boolean): Stall[] {
    return this.motors.flatMap(({ constraint, shares, atLimit }) => {
      const late = shares.slice(shares.length >> 1);
      const stands = (cameToRest || atLimit) && Math.abs(late.at(-1) ?? 1) < 0.01;
      const share = stands ? 0 : late.reduce((sum, one) => sum + one, 0) / late.length;
      return share < BEHIND ? { constraint, share, stop: atLimit && stands ? "limit" : null } : [];
    });
  }
}
