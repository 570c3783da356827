// The sweeps of ../blocks/sweeps.ts, for rods and ropes between particles. Each has one row, whose gradient is -u at A
// and u at B. `Rows` keeps no derivative that is 0, so an axis on which u is 0 adds nothing, even where a speed is NaN.
import { LENGTH } from "../../constraints/link";
import { KINDS } from "../../constraints/registry";
import { COMPLIANCE, PULLS_ONLY, rod } from "../../constraints/rod";
import { Blocks } from "../blocks/blocks";
import { solvingPositions, solvingVelocities, warmStarting, type SoftnessOf } from "../blocks/sweeps";
import type { ItemSweep } from "../stage";
import type { State } from "../state";
import { between, read, type Change, type Formula, type Place } from "./assemble";
import type { Kernel, Offer, RecordWriter } from "./kernel";
import {
  add,
  and,
  atMost,
  below,
  choose,
  constant,
  div,
  equal,
  later,
  max,
  mul,
  neg,
  norm,
  or,
  sub,
  sum,
  unless,
  type Mask,
  type Value,
  type Values,
} from "./lanes";

const [ROPE, IDLE] = [2, 4];

/** The first two places and four numbers of each record are the row's. */
class Row {
  readonly error: Value;
  readonly K: Value;
  readonly isRope: Mask;
  /** Set for one that the sweep leaves alone. */
  readonly isIdle: Mask;
  readonly isStuck: Mask;
  private readonly u: Values;
  private readonly weights: Values;

  constructor([A, B]: readonly Place[], [wA, wB, length, sort]: Values) {
    const d = between(A, B, 3);
    const dist = norm(d);
    this.u = d.map((part) => later(unless(div(part, dist), equal(dist, 0))));
    this.weights = [neg(wA), wB];
    this.error = sub(dist, length);
    this.K = sum(this.u.flatMap((u) => [wA, wB].map((w) => mul(u, mul(w, u)))));
    this.isStuck = equal(this.K, 0);
    this.isRope = equal(sort, ROPE);
    this.isIdle = atMost(IDLE, sort);
  }

  /** J v. */
  along([A, B]: readonly Place[]): Value {
    const [vA, vB] = [read(A, 3), read(B, 3)];
    const term = (u: Value, v: Value): Value => unless(mul(u, v), equal(u, 0));
    return this.u.reduce((total, u, i) => add(sub(total, term(u, vA[i])), term(u, vB[i])), constant(0));
  }

  /** M⁻¹ Jᵀ `amount`, for each end. */
  response(amount: Value, isSkipped: Mask): Values[] {
    const isNone = or(isSkipped, equal(amount, 0));
    return this.weights.map((w) =>
      this.u.map((u) => unless(mul(mul(w, u), amount), or(isNone, equal(u, 0)))),
    );
  }
}

/** `solve` gives the impulse and the new total, from the total so far. */
function onVelocities(
  numbers: number,
  solve: (row: Row, speed: Value, total: Value, numbers: Values, traits: number) => Values,
): Formula {
  return {
    places: 6,
    numbers: 5 + numbers,
    changes(places, numbers, traits): Change[] {
      const row = new Row(places, numbers);
      const [A, B, kept, multiplier] = places.slice(2);
      const h = numbers[4];
      const [amount, total] = solve(
        row,
        row.along([A, B]),
        div(read(kept, 1)[0], h),
        numbers.slice(4),
        traits,
      );
      const [atA, atB] = row.response(amount, row.isStuck);
      return [
        { at: A, less: atA },
        { at: B, less: atB },
        ...[kept, multiplier].map((at) => ({
          at,
          becomes: [choose(row.isStuck, read(at, 1)[0], mul(total, h))],
        })),
      ];
    },
  };
}

const WARM_START = onVelocities(1, (_row, _speed, total, [, share]) => [
  mul(total, share),
  mul(total, share),
]);

const VELOCITIES = onVelocities(7, (row, speed, total, [h, alpha, ...factors], traits) => {
  const isClear = and(row.isRope, below(row.error, 0));
  const [beta, gain, leak] = [0, 1, 2].map((i) =>
    traits & ROPE ? choose(isClear, factors[3 + i], factors[i]) : factors[i],
  );
  const wanted = mul(gain, sub(add(speed, div(mul(beta, row.error), h)), mul(alpha, total)));
  let amount = sub(later(div(wanted, add(row.K, alpha))), mul(leak, total));
  if (traits & ROPE) amount = choose(row.isRope, max(neg(total), amount), amount);
  const after = add(total, amount);
  return traits & IDLE ? [unless(amount, row.isIdle), choose(row.isIdle, total, after)] : [amount, after];
});

const POSITIONS: Formula = {
  places: 2,
  numbers: 5,
  changes(places, numbers) {
    const row = new Row(places, numbers);
    const isSkipped = or(row.isIdle, and(row.isRope, atMost(row.error, 0)));
    const moves = row.response(later(div(mul(numbers[4], row.error), row.K)), isSkipped);
    // A move is summed in scratch first, so it is never -0.
    return moves.map((move, end) => ({
      at: places[end],
      less: move.map((part) => unless(neg(sub(0, part)), row.isStuck)),
    }));
  },
};

function takes({ system }: State, c: number): boolean {
  const { ends, endStart, inverseMass } = system;
  const A = ends[endStart[c]];
  const B = ends[endStart[c] + 1];
  return KINDS[system.kind[c]].project === rod.project && inverseMass[A] + inverseMass[B] < Infinity;
}

const complianceOf = ({ system }: State, c: number): number =>
  system.params[system.paramStart[c] + COMPLIANCE];

/** Writes what all the records start with, and returns the traits. */
function writeRow({ system }: State, c: number, record: RecordWriter, isIdle: boolean): number {
  const { ends, endStart, params, paramStart } = system;
  for (let e = endStart[c]; e < endStart[c + 1]; e++) {
    record.place("pose", 3 * ends[e]);
    record.number(system.inverseMass[ends[e]]);
  }
  const sort = isIdle ? IDLE : params[paramStart[c] + PULLS_ONLY] === 1 ? ROPE : 0;
  record.number(params[paramStart[c] + LENGTH]);
  record.number(sort);
  return sort;
}

function writeVelocityRow(state: State, c: number, record: RecordWriter, isIdle: boolean): number {
  const { ends, endStart, multiplierStart, h } = state.system;
  const traits = writeRow(state, c, record, isIdle);
  for (let e = endStart[c]; e < endStart[c + 1]; e++) record.place("velocity", 3 * ends[e]);
  record.place("kept", state.keptStart[c]);
  record.place("multipliers", multiplierStart[c]);
  record.number(h);
  return traits;
}

function offer(sweep: ItemSweep, formula: Formula, write: Kernel["write"]): Offer {
  return { sweep, kernels: [{ formula, cost: 3, leastShare: 0.3, takes, write }] };
}

export function linkWarmStarts(share: number): Offer {
  return offer(warmStarting("constraints", share), WARM_START, (state, c, record) => {
    writeVelocityRow(state, c, record, false);
    record.number(share);
    return 0;
  });
}

const rows = new Blocks();

/** Of all that changes in a run, a link's softness may depend only on h and on whether it is slack, and a null on neither. */
export function linkVelocities(softnessOf: SoftnessOf): Offer {
  return offer(solvingVelocities("constraints", softnessOf), VELOCITIES, (state, c, record) => {
    const { omega } = state.model.solver;
    rows.ofConstraint(state, c);
    const both = [1, -1].map((error) => {
      rows.value[0] = error;
      return softnessOf(rows, 0, state);
    });
    const traits = writeVelocityRow(state, c, record, both[0] === null);
    record.number(complianceOf(state, c) / (state.system.h * state.system.h));
    for (const softness of both) {
      record.number(softness?.beta ?? 0);
      record.number(omega * (softness?.massScale ?? 0));
      record.number(omega * (softness?.impulseScale ?? 0));
    }
    return traits;
  });
}

export function linkPositions(): Offer {
  return offer(solvingPositions("constraints", 1), POSITIONS, (state, c, record) => {
    writeRow(state, c, record, complianceOf(state, c) > 0);
    record.number(state.model.solver.omega);
    return 0;
  });
}
