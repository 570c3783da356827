/**
 * A pass as a linear map of the residual r, which has a number for each row of the Jacobian J. No formula of any
 * method is here. Each work item is nudged along its own rows, and tried on scratch, to see that it does
 *
 *   motion += push r        and through its λ,        r += own r
 *
 * and then every row feels J motion. So omega, stiffness, compliance, masses and softness are all heeded, in passes
 * on positions and on velocities alike. The residual itself is read back from what each item would do next.
 */
import type { Sliced } from "../../base/slices";
import { Rows } from "../../constraints/rows";
import { angularAt, eachCoordinate, endsOf, orientationAt } from "../../constraints/system";
import { addScaled, difference, dot, largest, scale, solveSymmetric } from "../../math/dense";
import { Quaternion } from "../../math/quaternion";
import type { ItemSweep } from "../../solver/stage";
import type { State } from "../../solver/state";

/** One constraint. Its rows are next to each other. */
interface Item {
  readonly firstRow: number;
  /** Those of its ends. */
  readonly freedoms: Int32Array;
  /** Takes a move of those freedoms back to the residual that it answers. */
  readonly reader: readonly Float64Array[];
}

class SparseRows {
  private readonly start = [0];
  private readonly column: number[] = [];
  private readonly value: number[] = [];

  append(columns: ArrayLike<number>, values: Float64Array): void {
    values.forEach((value, k) => value !== 0 && this.column.push(columns[k]) && this.value.push(value));
    this.start.push(this.column.length);
  }

  along(row: number, vector: Float64Array): number {
    const { start, column, value } = this;
    let sum = 0;
    for (let k = start[row]; k < start[row + 1]; k++) sum += value[k] * vector[column[k]];
    return sum;
  }

  spread(row: number, factor: number, to: Float64Array): void {
    const { start, column, value } = this;
    for (let k = start[row]; k < start[row + 1]; k++) to[column[k]] += factor * value[k];
  }
}

/** As a share of the scene's size. */
const NUDGE = 1e-6;

export class ProbedPass {
  /** By row. */
  readonly constraints: number[] = [];
  private readonly items: Item[] = [];
  private readonly slopes = new SparseRows();
  private readonly push = new SparseRows();
  private readonly own = new SparseRows();
  private readonly rows = new Rows();
  private readonly onVelocities: boolean;
  /** All zeros between trials. */
  private readonly scratch: Float64Array;
  private readonly motion: Float64Array;
  private readonly seen: number[] = [];

  private constructor(
    private readonly state: State,
    private readonly sweep: ItemSweep,
  ) {
    this.onVelocities = sweep.changes === "velocity";
    this.scratch = new Float64Array(state.system.pose.length);
    this.motion = new Float64Array(state.system.velocity.length);
  }

  /** Linearises a sweep over the constraints where the state now stands, and leaves that as it was. */
  static *of(state: State, sweep: ItemSweep): Sliced<ProbedPass> {
    const pass = new ProbedPass(state, sweep);
    for (const c of state.schedule.positional) {
      pass.items[c] = pass.probe(c);
      yield;
    }
    return pass;
  }

  /** The residual of the state, wherever it has got to. */
  *read(): Sliced<Float64Array> {
    const residual = new Float64Array(this.constraints.length);
    for (const c of this.state.schedule.positional) {
      const { firstRow, freedoms, reader } = this.items[c];
      const [move] = this.trials(c, freedoms, 1);
      reader.forEach((factors, row) => (residual[firstRow + row] = dot(factors, move)));
      if (c % 256 === 255) yield;
    }
    return residual;
  }

  /** What a pass in this order leaves of a residual. */
  apply(order: Int32Array, residual: Float64Array): Float64Array {
    const { items, slopes, push, own, motion, seen } = this;
    const waits = this.sweep.changes === "pending";
    const left = residual.slice();
    motion.fill(0);
    for (let place = 0; place < order.length; place++) {
      const { firstRow, reader } = items[order[place]];
      for (let k = 0; k < reader.length; k++)
        seen[k] = left[firstRow + k] + (waits ? 0 : slopes.along(firstRow + k, motion));
      for (let k = 0; k < reader.length; k++) {
        push.spread(firstRow + k, seen[k], motion);
        own.spread(firstRow + k, seen[k], left);
      }
    }
    for (let row = 0; row < left.length; row++) left[row] += slopes.along(row, motion);
    return left;
  }

  private probe(c: number): Item {
    const { system, model } = this.state;
    const rows = this.rows.readOne(system, c);
    const each = Array.from({ length: rows.count }, (_, row) => row);
    const freedoms = Int32Array.from(
      [...endsOf(system, c)]
        .flatMap((node) => (node < system.particleCount ? 3 * node : [3 * node, angularAt(system, node)]))
        .flatMap((first) => [first, first + 1, first + 2]),
    );
    const slopes = each.map((row) => (rows.spread(row, 1, this.scratch), this.take(freedoms)));
    const masses = each.flatMap((row) => each.map((other) => rows.inverseMassOf(row, system, other)));

    const nudge = (NUDGE * model.size) / (this.onVelocities ? system.h : 1);
    const unnudged = this.trials(c, freedoms, 2);
    const responses = each.map((row) => {
      const amounts = each.map((other) => (other === row ? nudge : 0));
      solveSymmetric([...masses], amounts, rows.count);
      const changes = this.nudged(c, freedoms, amounts).map((move, turn) => difference(move, unnudged[turn]));
      for (const change of changes) scale(change, 1 / nudge);
      return changes;
    });

    // A slack rope does not answer, nor does a limit that is not reached, or a row that the others imply.
    const closing = responses.map(([first], row) => Math.abs(dot(slopes[row], first)));
    const answers = each.map((row) => closing[row] > (rows.oneSided[row] ? largest(closing) / 10 : 0) + 1e-9);
    const none = new Float64Array(freedoms.length);
    const push = responses.map(([first], row) => (answers[row] ? first : none));
    const reader = leftInverse(push);
    const firstRow = this.constraints.length;
    const ownRows = each.map((row) => firstRow + row);
    responses.forEach(([first, second], row) => {
      const throughLambda = answers[row] ? difference(second, first) : none;
      this.constraints.push(c);
      this.slopes.append(freedoms, answers[row] ? slopes[row] : none);
      this.push.append(freedoms, push[row]);
      this.own.append(
        ownRows,
        Float64Array.from(reader, (factors) => dot(factors, throughLambda)),
      );
    });
    // If an idle item wakes, that must show as a residual that the map did not foresee.
    const watcher = slopes.map((slope) => slope.map((value) => -value));
    return { firstRow, freedoms, reader: answers.includes(true) ? reader : watcher };
  }

  /** Two trials, after the ends have been moved by impulses along the rows that were read last. */
  private nudged(c: number, freedoms: Int32Array, amounts: readonly number[]): Float64Array[] {
    const { rows, onVelocities } = this;
    const { system } = this.state;
    const buffer = onVelocities ? system.velocity : system.pose;
    const places = onVelocities ? [...freedoms] : [];
    if (!onVelocities) eachCoordinate(system, c, (place) => places.push(place));
    const before = places.map((place) => buffer[place]);
    if (onVelocities) amounts.forEach((amount, row) => rows.applyImpulse(row, amount, system, buffer));
    else rows.applyCorrection(amounts, system, buffer);
    const moves = this.trials(c, freedoms, 2);
    places.forEach((place, k) => (buffer[place] = before[k]));
    return moves;
  }

  /** The moves that an item makes in so many turns running, if only its λ is kept from one to the next. */
  private trials(c: number, freedoms: Int32Array, turns: number): Float64Array[] {
    const { state, scratch } = this;
    const { multipliers, multiplierStart } = state.system;
    const own = [multipliers.subarray(multiplierStart[c], multiplierStart[c + 1]), state.keptFor(c)];
    const before = own.map((numbers) => numbers.slice());
    const moves = Array.from({ length: turns }, () => {
      this.sweep.solve(state, c, scratch);
      if (!this.onVelocities) this.asRotationVectors(c);
      return this.take(freedoms);
    });
    own.forEach((numbers, place) => numbers.set(before[place]));
    return moves;
  }

  /** Makes the scratch, which holds a change of pose, a buffer of freedoms. */
  private asRotationVectors(c: number): void {
    const { scratch } = this;
    const { system } = this.state;
    const bodies = [...endsOf(system, c)].filter((node) => node >= system.particleCount);
    const turns = bodies.map((node) => {
      const at = orientationAt(system, node);
      const turn = new Quaternion()
        .read(scratch, at)
        .multiply(new Quaternion().read(system.pose, at).invert());
      scratch.fill(0, at, at + 4);
      return turn;
    });
    turns.forEach(({ x, y, z }, k) => scratch.set([2 * x, 2 * y, 2 * z], angularAt(system, bodies[k])));
  }

  private take(freedoms: Int32Array): Float64Array {
    const taken = new Float64Array(freedoms.length);
    for (let k = 0; k < freedoms.length; k++) {
      taken[k] = this.scratch[freedoms[k]];
      this.scratch[freedoms[k]] = 0;
    }
    return taken;
  }
}

/** For each of some vectors, what tells how much of it a sum of them holds: least squares. */
function leftInverse(vectors: readonly Float64Array[]): Float64Array[] {
  const products = vectors.flatMap((one) => vectors.map((other) => dot(one, other)));
  return vectors.map((vector, place) => {
    const factors = vectors.map((_, other) => Number(other === place));
    solveSymmetric([...products], factors, vectors.length);
    const sum = new Float64Array(vector.length);
    vectors.forEach((other, k) => addScaled(sum, other, factors[k]));
    return sum;
  });
}
