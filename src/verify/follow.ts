import { ConstraintState } from "../constraints/system";
import { norm, vectorAt, type Vec3 } from "../math/vec3";
import { Role } from "../solver/cursor";
import type { Solver } from "../solver/solver";
import { endOf, type PassNumber } from "../solver/tape";
import {
  comparePassNumbers,
  recordedSprings,
  sameSubstep,
  startOfForces,
  type RecordedPass,
  type Recording,
} from "./recording";
import { forceTolerance, positionTolerance } from "./tolerance";

/** The first place where a recording parts from a solver. */
export interface Difference extends PassNumber {
  /** `missing`: the recording ends the substep before this pass, which still had work to do. */
  readonly what: "position" | "force" | "missing";
  readonly node: number;
  /** For a force, its spring. Otherwise -1. */
  readonly spring: number;
  readonly expected: Vec3;
  readonly actual: Vec3;
  readonly line?: number;
}

/**
 * Takes a fresh solver through a recording. After each pass it adopts the recorded positions, so that every
 * pass is judged from the other solver's own previous state, and rounding cannot build up.
 * With `upTo`, it stops short of that pass.
 */
export function follow(
  solver: Solver,
  recording: Recording,
  beat?: () => void,
  upTo?: PassNumber,
): Difference | null {
  const springs = recordedSprings(solver.model);
  const forces = new Float64Array(solver.system.velocity.length);
  let before: PassNumber | undefined;

  for (const recorded of withIdlePasses(solver, recording)) {
    if (upTo && comparePassNumbers(recorded, upTo) >= 0) return null;
    beat?.();
    const beginsSubstep = !before || !sameSubstep(before, recorded);
    if (beginsSubstep) solver.advance(startOfForces(recorded));
    const tolerance = positionTolerance(solver, recording);
    if (recorded.springForces && beginsSubstep) {
      const difference = compareForces(solver, springs, forces, recorded, tolerance);
      if (difference) return difference;
    }
    solver.advance(endOf(recorded));
    // A scene that starts at the origin has no size until it has moved.
    const difference = comparePositions(
      solver,
      recorded,
      Math.max(tolerance, positionTolerance(solver, recording) || 0),
    );
    if (difference) return difference;
    // Both have blown up in the same place, and what follows is NaN either way.
    if (!recorded.positions.every(Number.isFinite)) return null;
    solver.system.pose.set(recorded.positions);
    before = recorded;
  }
  return null;
}

type FollowedPass = RecordedPass & { readonly idle?: true };

/**
 * A substep that ends early is filled up with passes that move nothing: leaving the loop once all is solved is
 * right, and leaving it sooner shows as a difference. A recording may stop anywhere, but not after one pass.
 */
function* withIdlePasses(solver: Solver, { passes }: Recording): Generator<FollowedPass> {
  for (const [place, recorded] of passes.entries()) {
    yield recorded;
    const next = passes.at(place + 1);
    if (next ? sameSubstep(recorded, next) : place > 0 || recorded.pass > 1) continue;
    for (let pass = recorded.pass + 1; pass <= solver.passes && solver.at.role === Role.solve; pass++) {
      yield { ...recorded, pass, idle: true };
    }
  }
}

/** Two ways of writing one formula may blow up to different non-numbers, so those all count as equal. */
function agree(expected: Vec3, actual: Vec3, tolerance: number): boolean {
  if (!expected.every(Number.isFinite)) return !actual.every(Number.isFinite);
  return expected.every((value, axis) => Math.abs(value - actual[axis]) <= tolerance);
}

function comparePositions({ system }: Solver, recorded: FollowedPass, tolerance: number): Difference | null {
  const { pose, inverseMass, particleCount } = system;
  const { frame, substep, pass, line, positions } = recorded;
  const differing: number[] = [];
  let blownUp = false;
  for (let node = 0; node < particleCount; node++) {
    const expected = vectorAt(pose, node);
    const spoiled = inverseMass[node] > 0 && !expected.every(Number.isFinite);
    if (!agree(expected, vectorAt(positions, node), tolerance)) differing.push(node);
    else blownUp ||= spoiled;
  }
  // How far a NaN spreads, and whether it reaches a pin, depends on how the code is written.
  if (blownUp || differing.length === 0) return null;
  const [node] = differing;
  const [expected, actual] = [vectorAt(pose, node), vectorAt(positions, node)];
  const what = recorded.idle ? "missing" : "position";
  return { frame, substep, pass, line, what, node, spring: -1, expected, actual };
}

function compareForces(
  solver: Solver,
  springs: readonly number[],
  forces: Float64Array,
  { frame, substep, pass, line, springForces = new Float64Array() }: RecordedPass,
  tolerance: number,
): Difference | null {
  const { system, rules, life } = solver;
  for (const [place, spring] of springs.entries()) {
    if (life[spring] !== ConstraintState.active) continue;
    const node = system.ends[system.endStart[spring]];
    forces.fill(0, 3 * node, 3 * node + 3);
    rules.kinds[system.kind[spring]].force?.(system, spring, forces);
    const [expected, actual] = [vectorAt(forces, node), vectorAt(springForces, place)];
    if (agree(expected, actual, forceTolerance(solver, spring, norm(...expected), tolerance))) continue;
    return { frame, substep, pass, line, what: "force", node, spring, expected, actual };
  }
  return null;
}
