// Takes one of our solvers along a recording, and measures how far off each recorded pass is.
import { ConstraintState, endsOf } from "../constraints/system";
import { largest } from "../math/dense";
import { distanceAcross, ZERO, magnitude, subtract, vectorAt, type Vec3 } from "../math/vec3";
import { substepLength, type Model } from "../model/model";
import { Role } from "../solver/cursor";
import type { Solver } from "../solver/solver";
import { endOf } from "../solver/tape";
import { solverFor, type Guess } from "./guesses/guess";
import {
  recordedSprings,
  sameSubstep,
  startOfForces,
  substepsBefore,
  type RecordedPass,
  type Recording,
} from "./recording";
import { forceTolerance, roundingAt, type Precision, type Rounding } from "./tolerance";
import { Twins, adopt } from "./twins";

/** A recording, and how it is to be judged. */
export interface Evidence {
  readonly model: Model;
  readonly recording: Recording;
  readonly precision: Precision;
  /** Called for every pass that is followed. */
  readonly beat?: () => void;
}

/**
 * `stepwise`: after each pass we take over the recorded positions, so that the next is judged from the other solver's
 * own state, and rounding cannot build up. `free`: we never do, so that what is too small for one step does build up.
 */
export type Way = "stepwise" | "free";

export interface Comparison {
  /** Its place in the recording. An `idle` pass is one that the recording ends its substep without. */
  readonly place: number;
  readonly recorded: RecordedPass;
  readonly idle: boolean;
  /** Ours, until the next comparison. */
  readonly pose: Float64Array;
  /** Theirs less ours, for each coordinate. Infinite where only one is a number. */
  readonly off: Float64Array;
  readonly forces: readonly ForceComparison[];
  readonly rounding: Rounding;
  /** For each particle. */
  readonly tolerances: Float64Array;
}

export interface ForceComparison {
  readonly spring: number;
  readonly node: number;
  readonly expected: Vec3;
  readonly actual: Vec3;
  /** As a share of what is allowed. */
  readonly off: Vec3;
}

/** Room for rounding that is less kind than the twins'. */
const SPREADS = 4;
/** A free run may be off by this share of the furthest that a particle has moved, which no eye would see. */
export const UNSEEN = 0.01;
/** Rounding that can move things by this share of the scene's size leaves nothing to compare. */
const CHAOS = 0.05;

/** So many times the scene's size away, or at NaN, there is nothing more to learn. */
const BLOWN_UP = 1e9;

/** A given `solver` is left where the comparisons stop, and runs without twins: it is for measuring, not judging. */
export function* follow(evidence: Evidence, guess: Guess, way: Way, solver?: Solver): Generator<Comparison> {
  const { model, recording, precision, beat } = evidence;
  const needsTwins = !solver && model.world && (way === "free" || hasGaps(model, recording));
  const twins = needsTwins ? new Twins(() => solverFor(model, guess)) : undefined;
  const ours = solver ?? solverFor(model, guess);
  const { pose } = ours.system;
  const springs = recordedSprings(model);
  const furthest = BLOWN_UP * (largest(model.nodes.pose) + model.size);
  let before: RecordedPass | undefined;
  let substeps = 1;
  const spread = new Float64Array(model.nodes.particleCount);
  let moved = spread.slice();

  for (const { place, recorded, idle } of withIdlePasses(ours, recording)) {
    beat?.();
    const begins = !before || !sameSubstep(before, recorded);
    if (begins) {
      substeps = substepsBefore(model, recorded) - (before ? substepsBefore(model, before) : -1);
      ours.advance(startOfForces(recorded));
    }
    const earlier = roundingAt(ours, precision, recording.printed);
    const hasForces = begins && way === "stepwise" && recorded.springForces;
    const forces = hasForces ? springForces(ours, springs) : [];
    ours.advance(endOf(recorded));
    // A scene that starts at the origin has no size until it has moved.
    const later = roundingAt(ours, precision, recording.printed);
    const rounding = later.ofStep > earlier.ofStep && later.ofStep < Infinity ? later : earlier;

    twins?.advance(
      recorded,
      way === "free" ? Math.min(rounding.computed, mostPush(model)) : rounding.computed,
    );
    const skipped = recorded.pass - (before && !begins ? before.pass : 0);
    const own = way === "free" && precision === "printed" ? 1.01 * rounding.printed : rounding.ofStep;
    const least = own * Math.max(1, Math.sqrt(skipped / 16));
    // Rounding at random in each substep's velocity goes so far, even where the twins happen to push along the links.
    const walk = way === "stepwise" ? (rounding.computed * substeps ** 1.5) / 2 : 0;
    twins?.spreadAround(ours, walk).forEach((now, node) => {
      // Twins that swing pass through our own pose now and then. A guess gets no credit for being chaotic.
      const most = way === "stepwise" && guess.length > 0 ? UNSEEN * rounding.size : Infinity;
      spread[node] = Math.min(most, Math.max(SPREADS * now, spread[node] / (way === "free" ? 1 : 2)));
    });
    if (way === "free") {
      if (spread.toSorted()[spread.length >> 1] > CHAOS * rounding.size) return;
      moved = moved.map((far, node) => Math.max(far, distanceAcross(pose, ours.model.nodes.pose, node) || 0));
    }
    const unseen = precision === "doubles" ? 0 : UNSEEN;
    const tolerances = spread.map((wide, node) => least + wide + unseen * moved[node]);

    yield {
      ...{ place, recorded, idle, pose, rounding, tolerances },
      off: differenceOf(ours, recorded.positions),
      forces: forces.map((force) => compareForce(ours, force, recorded, largest(tolerances))),
    };
    if (!(largest(recorded.positions) < furthest)) return;
    if (way === "stepwise") {
      adopt(ours, recorded.positions, substeps);
      twins?.adopt(recorded.positions, substeps, rounding.computed + rounding.printed);
    }
    before = recorded;
  }
}

export function followToEnd(evidence: Evidence, way: Way, solver: Solver): void {
  const comparisons = follow(evidence, [], way, solver);
  while (!comparisons.next().done);
}

/** However coarse floats are in a scene, a solver that loses a good part of its gravity to them is not right. */
export function mostPush(model: Model): number {
  const h = substepLength(model);
  return (magnitude(model.world?.gravity ?? ZERO) * h * h) / (4 * SPREADS) || Infinity;
}

function hasGaps(model: Model, { passes }: Recording): boolean {
  return passes.some(
    (pass, place) =>
      substepsBefore(model, pass) > (place > 0 ? substepsBefore(model, passes[place - 1]) + 1 : 0),
  );
}

/**
 * A substep that ends early is filled up with passes that move nothing: leaving the loop once all is solved is
 * right, and leaving it sooner shows as a difference. A recording may stop anywhere, but not after one pass.
 */
function* withIdlePasses(
  solver: Solver,
  { passes, cut }: Recording,
): Generator<Pick<Comparison, "place" | "recorded" | "idle">> {
  for (const [place, recorded] of passes.entries()) {
    yield { place, recorded, idle: false };
    const next = passes.at(place + 1);
    if (next ? sameSubstep(recorded, next) : cut || place > 0 || recorded.pass > 1) continue;
    for (let pass = recorded.pass + 1; pass <= solver.passes && solver.at.role === Role.solve; pass++)
      yield { place, recorded: { ...recorded, pass }, idle: true };
  }
}

function differenceOf(solver: Solver, positions: Float64Array): Float64Array {
  const { pose, inverseMass } = solver.system;
  const off = positions.map((value, i) => value - pose[i]);
  if (Number.isFinite(largest(off))) return off;
  // Two ways of writing one formula may blow up to different non-numbers. How far those spread along the constraints,
  // and whether they reach a pin, depends on how the code is written too.
  const isSpoiled = (buffer: Float64Array, node: number): boolean =>
    !vectorAt(buffer, node).every(Number.isFinite);
  const nodes = Array.from({ length: positions.length / 3 }, (_, node) => node);
  const excused = new Set(
    nodes.filter((node) => inverseMass[node] > 0 && isSpoiled(pose, node) && isSpoiled(positions, node)),
  );
  for (let known = 0; known < excused.size;) {
    known = excused.size;
    for (let c = 0; c < solver.system.count; c++) {
      const ends = [...endsOf(solver.system, c)];
      if (ends.some((node) => excused.has(node))) ends.forEach((node) => excused.add(node));
    }
  }
  return off.map((value, i) =>
    excused.has(Math.floor(i / 3)) ? 0 : Number.isFinite(value) ? value : Infinity,
  );
}

type OurForce = Pick<ForceComparison, "spring" | "node" | "expected"> & { readonly place: number };

function springForces({ system, rules, life }: Solver, springs: readonly number[]): OurForce[] {
  const forces = new Float64Array(system.velocity.length);
  return springs.flatMap((spring, place) => {
    if (life[spring] !== ConstraintState.active) return [];
    const node = system.ends[system.endStart[spring]];
    forces.fill(0, 3 * node, 3 * node + 3);
    rules.kinds[system.kind[spring]].force?.(system, spring, forces);
    return { place, spring, node, expected: vectorAt(forces, node) };
  });
}

function compareForce(
  solver: Solver,
  force: OurForce,
  { springForces = new Float64Array() }: RecordedPass,
  tolerance: number,
): ForceComparison {
  const { spring, expected, place } = force;
  const actual = vectorAt(springForces, place);
  const allowed = forceTolerance(solver, spring, magnitude(actual) || 0, tolerance);
  const bothSpoiled = [expected, actual].every((vector) => !vector.every(Number.isFinite));
  const [x, y, z] = subtract(actual, expected).map((part) =>
    bothSpoiled ? 0 : Number.isFinite(part) ? part / allowed : Infinity,
  );
  return { ...force, actual, off: [x, y, z] };
}
