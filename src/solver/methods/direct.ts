/**
 * A direct solver. A pass is one step of Newton's method on all constraints and contacts at once, as in fast
 * projection (Goldenthal et al. 2007), with the geometric stiffness of Tournier et al. 2015:
 *
 *   (M + K) Δp + Jᵀ Δλ = 0             K = Σ λ ∇²C: how a taut link resists a push from the side
 *   C + J Δp = α (λ + Δλ) + ε Δλ       α = compliance / h²
 *
 * Without ε, redundant constraints would make these singular. With it, Δλ can be taken out:
 *
 *   (M + K + Jᵀ D J) Δp = -Jᵀ D (C - α λ)        D = 1 / (α + ε)
 *
 * That matrix is positive definite whatever the constraints, so sparse LDLᵀ needs no pivoting. ε is `damping` times
 * a row's W. It is next to nothing, unless a step does much worse than the equations promised: then it is raised, and the
 * step tried again (Levenberg 1944). A one-sided row takes part while it pulls, or would be broken without it.
 * A row of friction or of a motor takes part while it can hold, and is otherwise a steady force at its bound.
 */
import { Rows, type Element } from "../../constraints/rows";
import { addScaled, largest } from "../../math/dense";
import { formatCount } from "../../math/format";
import type { SparseLdl } from "../../math/sparse/ldl";
import { startingSystem } from "../../model/model";
import { displace } from "../displace";
import { Role } from "../cursor";
import { ItemRows } from "../item-rows";
import type { Method } from "../method";
import type { Schedule } from "../schedule";
import { SparseSystem, type Curved } from "../sparse-system";
import type { SystemStep } from "../stage";
import type { State } from "../state";
import { notEquations, predicting, velocityPhase } from "./position-based";

// A pass cannot be paused, so these keep it short.
const MOST_ITEMS = 5000;
const MOST_SPHERES = 500;
const MOST_MULTIPLICATIONS = 1e7;
const MOST_FACTORINGS = 12;

const LEAST_DAMPING = 1e-11;
const SAFE = 1e-2;
const CLOSELY = 1e-2;
const MOST_DAMPING = 1e3;
const DAMPING_UP = 30;
const DAMPING_DOWN = 100;
const MOST_ACTIVE_SETS = 6;
const ROUNDS = 6;
/** A step that aims to leave more than this share of an error says so. */
const SHORT = 1e-3;
/** An error under this share of the largest coordinate is rounding. */
const ROUNDING = 1e-14;

export const direct: Method = {
  name: "direct",
  title: "Direct",
  help: "Each pass is one Newton step on all constraints at once, by sparse LDLᵀ. For scenes that are not large.",
  lacks: ["mistakes", "contacts first"],
  refuses: notEquations,
  tooLarge(model) {
    const { nodes, constraints, world } = model;
    if (nodes.count + constraints.count > MOST_ITEMS)
      return `more than ${formatCount(MOST_ITEMS, "particle")}, bodies and constraints together`;
    const all = world?.collisions === "all";
    if (world?.collisions && nodes.radius.filter((radius) => all || radius > 0).length > MOST_SPHERES)
      return `more than ${all ? `${MOST_SPHERES} particles and bodies` : formatCount(MOST_SPHERES, "sphere")} that collide`;
    return new SparseSystem(startingSystem(model), constraints.kind.keys()).plan(MOST_MULTIPLICATIONS)
      ? undefined
      : `a scene so interlinked that factoring it takes more than ${formatCount(MOST_MULTIPLICATIONS, "multiplication")}`;
  },
  perRow: 1,
  carried: () => 1,
  advice: {
    slowness: "A Newton step is exact only for a small error",
    pass: "solveAllAtOnce(); // by sparse LDLᵀ",
    offer: {
      passes: 3,
      detail: "It solves all constraints at once, whatever the masses, but suits no large scene.",
    },
  },
  stages: (rules) => [
    { role: Role.prepare, name: "predict", sweeps: [predicting(rules)] },
    { role: Role.solve, name: "pass", passes: rules.passes, cost: 100, sweeps: [newtonStep] },
    velocityPhase(rules),
  ],
};

const factoring = new WeakMap<Schedule, number>();

const newtonStep: SystemStep = {
  over: "system",
  name: "Newton step",
  solvesAll: true,
  // Each constraint is read, put into the matrix and checked. Factoring and solving take 20 multiplications to a projection.
  worth({ system, schedule }) {
    if (!factoring.has(schedule))
      factoring.set(schedule, new SparseSystem(system, schedule.positional).plan()?.work ?? 0);
    return 4 * schedule.positional.length + Math.round((2 * (factoring.get(schedule) ?? 0)) / 20);
  },
  isDue: ({ schedule, contacts }) => schedule.positional.length + contacts.count > 0,
  run(state) {
    const step = new Step(state);
    step.find();
    step.take();
  },
  describe(state, derivation, shown) {
    const step = new Step(state);
    const found = step.find();
    const { rows, motion, errors, lambda } = step;
    const equations = formatCount(
      step.active.reduce((sum, flag) => sum + flag, 0),
      "equation",
    );
    if (!step.isNeeded) return "Every equation holds, to rounding, so there is nothing to do.";
    if (!found)
      return "No step was found that reduces the error as predicted, so the next pass tries a shorter one.";
    const worst = errors.findIndex((error) => Math.abs(error) === largest(errors));
    const { omega } = state.model.solver;
    if (shown) addScaled(shown, motion, omega);
    const [mended, after] = [omega * rows.along(worst, motion), step.read(omega).value[worst]];
    derivation.term("worst", rows.value[worst]);
    derivation.term("JΔp", mended);
    const promised = rows.value[worst] + mended;
    const isShort = Math.abs(promised) > SHORT * Math.abs(mended);
    if (isShort) derivation.term("promised", promised, "{worst} + {JΔp}");
    derivation.term("after", after);
    derivation.term("Δλ", omega * step.change[worst]);
    if (lambda[worst] !== 0) derivation.term("λ", lambda[worst]);
    const held =
      isShort && step.damping > step.safe ? ", held back since a full step has done worse than promised" : "";
    return `Solves ${equations} at once${held}. The worst is ${step.titleOf(worst)}: the step should change its error by JΔp, and really leaves it at "after".`;
  },
};

/**
 * A chain pulled straight, or a flat braced square in space, needs a force without bound to hold exactly. A long beam
 * is as hard to move, but its equations are almost linear and theirs are not. So in a moving scene, a step with less
 * damping than this must keep its promise closely. It is a small share of what a chain of all the scene's mass can bear.
 */
function safeDamping({ system: { inverseMass, moving }, schedule }: State): number {
  if (!moving) return LEAST_DAMPING;
  const mass = inverseMass.reduce((sum, w) => (w > 0 ? sum + 1 / w : sum), 0);
  return Math.max(LEAST_DAMPING, SAFE / (mass * largest(inverseMass) * schedule.freeNodes.length));
}

const item = new ItemRows();

/** One pass. It changes nothing until it is taken. */
class Step {
  readonly rows: Rows;
  /** For each row: λ so far in this substep, its residual C - α λ or 0 if it is slack, and whether it takes part. */
  readonly lambda: Float64Array;
  readonly errors: Float64Array;
  readonly active: Uint8Array;
  /** Δp and Δλ. */
  readonly motion: Float64Array;
  readonly change: Float64Array;
  readonly isNeeded: boolean;
  readonly safe: number;
  damping: number;

  private readonly sparse: SparseSystem;
  private readonly elements: Element[];
  /** The λ that K is made of. In a substep's first pass, the last substep's. */
  private readonly tension: Float64Array;
  private readonly alpha: Float64Array;
  private readonly W: Float64Array;
  private readonly rounding: Float64Array;
  /** The elements that have friction or a motor, and the λ of each row that takes no part. */
  private readonly capped: number[] = [];
  private readonly steady: Float64Array;
  private curved: Curved = "all";
  private factorings = 0;

  constructor(private readonly state: State) {
    const { system, contacts, at } = state;
    this.sparse = SparseSystem.of(state);
    const touching = Array.from({ length: contacts.count }, (_, contact): Element => ({
      constraint: -1,
      nodes: contacts.nodesOf(contact),
      jacobian(rows) {
        const point = contacts.pointOf(contact);
        point.jacobian(rows);
        if (contacts.grips && point.friction > 0) point.frictionJacobian(rows, contacts.slideOf(contact));
      },
    }));
    this.elements = [...this.sparse.constraints, ...touching];
    const rows = (this.rows = new Rows().read(this.elements));
    const each = (of: (r: number) => number): Float64Array =>
      new Float64Array(rows.count).map((_, r) => of(r));

    this.tension = new Float64Array(rows.count);
    this.elements.forEach(({ constraint: c }, e) => {
      for (let r = rows.firstRow[e]; r < rows.firstRow[e + 1]; r++)
        this.tension[r] = (c < 0 ? contacts.keptFor(this.contactOf(e)) : state.keptFor(c))[
          r - rows.firstRow[e]
        ];
      const last = rows.firstRow[e + 1] - 1;
      if (c < 0 ? last > rows.firstRow[e] : rows.isMotor(last)) this.capped.push(e);
    });
    this.lambda = each((r) => (at.pass > 0 ? this.tension[r] : 0));
    this.alpha = each((r) => rows.compliance[r] / (system.h * system.h));
    this.W = each((r) => rows.inverseMassOf(r, system));
    const noise = ROUNDING * largest(system.pose);
    this.rounding = each(
      (r) => noise * largest(rows.slope.slice(rows.firstEntry[r], rows.firstEntry[r + 1])),
    );
    const isTight = (r: number): boolean => this.tension[r] > 0 || rows.value[r] > -this.rounding[r];
    this.active = Uint8Array.from(each((r) => Number(this.W[r] > 0 && (!rows.oneSided[r] || isTight(r)))));
    this.errors = each((r) => {
      const error = this.W[r] > 0 ? rows.value[r] - this.alpha[r] * this.lambda[r] : 0;
      return rows.oneSided[r] ? Math.max(error, -this.W[r] * this.lambda[r]) : error;
    });
    this.steady = new Float64Array(rows.count);
    this.eachCapped(
      (r) => this.lambda[r] + rows.value[r] / this.W[r],
      (r, bounded) => (this.errors[r] = this.W[r] * (bounded - this.lambda[r])),
    );
    this.cap((r) => this.tension[r] + (at.pass > 0 ? rows.value[r] / this.W[r] : 0));
    this.isNeeded = this.errors.some((error, r) => Math.abs(error) > this.rounding[r]);
    this.motion = new Float64Array(system.velocity.length);
    this.change = new Float64Array(rows.count);
    this.safe = safeDamping(state);
    this.damping = Math.max(at.pass === 0 ? this.safe : LEAST_DAMPING, state.carried[0] / DAMPING_DOWN);
  }

  /** Fills `motion` and `change`, or leaves them 0 and returns false. */
  find(): boolean {
    const matrix = this.isNeeded && this.sparse.plan();
    if (!matrix) return false;
    this.sparse.curvature.measure(this.tension, this.rows.firstRow);
    this.sparse.findResistance(this.curved);
    while (this.factorings < MOST_FACTORINGS) {
      if (this.solveWithLimits(matrix) && this.keepsItsPromise()) return true;
      this.damping = this.damping < this.safe ? this.safe : Math.min(MOST_DAMPING, DAMPING_UP * this.damping);
    }
    this.damping *= DAMPING_DOWN;
    this.motion.fill(0);
    this.change.fill(0);
    return false;
  }

  take(): void {
    const { state, rows, lambda, change } = this;
    const { omega } = state.model.solver;
    displace(state.system, this.motion, omega);
    state.carried[0] = this.damping;
    this.elements.forEach((_, e) => {
      this.itemOf(e);
      for (let r = rows.firstRow[e]; r < rows.firstRow[e + 1]; r++)
        item.setLambda(
          r - rows.firstRow[e],
          Math.max(lambda[r] + omega * change[r], rows.oneSided[r] ? 0 : -Infinity),
        );
      item.publish();
    });
  }

  /** The rows as they would be after a multiple of the step. */
  read(share: number): Rows {
    const { system } = this.state;
    const kept = system.pose.slice();
    displace(system, this.motion, share);
    const rows = new Rows().read(this.elements);
    system.pose.set(kept);
    return rows;
  }

  titleOf(r: number): string {
    const e = this.rows.firstRow.findLastIndex((first) => first <= r);
    const { constraint: c } = this.elements[e];
    return c < 0 ? this.state.contacts.titleOf(this.contactOf(e)) : this.state.model.constraints.names.at(c);
  }

  private contactOf(element: number): number {
    return element - this.sparse.constraints.length;
  }

  private itemOf(e: number): ItemRows {
    const { constraint: c } = this.elements[e];
    return c < 0 ? item.ofContact(this.state, this.contactOf(e)) : item.ofConstraint(this.state, c);
  }

  /** Tells of each row of friction or of a motor what is left of a trial λ within its bound. */
  private eachCapped(
    trialOf: (r: number) => number,
    visit: (r: number, bounded: number, holds: boolean) => void,
  ): void {
    for (const e of this.capped) {
      const [first, own] = [this.rows.firstRow[e], this.itemOf(e)];
      const trials = Array.from({ length: own.count }, (_, r) =>
        this.W[first + r] > 0 ? trialOf(first + r) : 0,
      );
      const bounded = [...trials];
      own.bound(bounded);
      const isPressed = own.contact < 0 || bounded[0] > 0;
      bounded.forEach((lambda, r) => {
        if (own.isFriction(r) || own.isMotor(r))
          visit(first + r, lambda, isPressed && lambda === trials[r] && this.W[first + r] > 0);
      });
    }
  }

  /** Chooses which of those rows take part. Returns whether that, or a steady force, has changed. */
  private cap(trialOf: (r: number) => number): boolean {
    const { active, steady, W, rounding } = this;
    let changed = false;
    this.eachCapped(trialOf, (r, bounded, holds) => {
      const shift = holds ? 0 : Math.abs(bounded - steady[r]) - CLOSELY * CLOSELY * Math.abs(bounded);
      changed ||= active[r] !== Number(holds) || W[r] * shift > rounding[r];
      [active[r], steady[r]] = [Number(holds), holds ? 0 : bounded];
    });
    return changed;
  }

  /** Solves again while a one-sided row that takes part would push, or one that does not would be broken. */
  private solveWithLimits(matrix: SparseLdl): boolean {
    const { rows, active, lambda, change } = this;
    for (let round = 1; this.factor(matrix); round++) {
      this.solve(matrix);
      const wanted = active.map((flag, r) => {
        if (!rows.oneSided[r] || this.W[r] === 0) return flag;
        const margin = flag
          ? this.W[r] * (lambda[r] + change[r])
          : rows.value[r] + rows.along(r, this.motion);
        return Math.abs(margin) <= this.rounding[r] ? flag : Number(margin > 0);
      });
      const isLast = round === MOST_ACTIVE_SETS || this.factorings >= MOST_FACTORINGS;
      if (isLast) return true;
      const isSame = wanted.every((flag, r) => flag === active[r]);
      const trials = change.map(
        (part, r) =>
          lambda[r] + part + (active[r] ? 0 : (rows.value[r] + rows.along(r, this.motion)) / this.W[r]),
      );
      active.set(wanted);
      if (!this.cap((r) => trials[r]) && isSame) return true;
    }
    return false;
  }

  private factor(matrix: SparseLdl): boolean {
    const { rows, sparse } = this;
    this.factorings++;
    matrix.clear();
    sparse.addResistance(matrix);
    for (let r = 0; r < rows.count; r++)
      if (this.active[r]) sparse.unknowns.addRow(matrix, rows, r, this.D(r));
    if (matrix.factor()) return true;
    if (this.curved === "none") return false;
    this.curved = this.curved === "all" ? "tension" : "none";
    this.sparse.findResistance(this.curved);
    return this.factor(matrix);
  }

  private D(r: number): number {
    return 1 / (this.alpha[r] + this.damping * this.W[r]);
  }

  /**
   * Solves in pairs of rounds, each pair for the error that ε made the last one leave. After a pair's first round,
   * ε Δλ is the part that no move can mend, where redundant rows disagree. Over so small an ε it would be a huge force,
   * so the second leaves it out, but for the force that a projection would make of it.
   */
  private solve(matrix: SparseLdl): void {
    const { rows, sparse, motion, change, active, lambda, alpha, damping, W } = this;
    const [wanted, before, left] = [0, 1, 2].map(() => new Float64Array(rows.count));
    const forces = new Float64Array(motion.length);
    motion.fill(0);
    for (let r = 0; r < rows.count; r++) change[r] = active[r] ? 0 : this.steady[r] - lambda[r];
    for (let round = 0; round < ROUNDS; round++) {
      forces.fill(0);
      sparse.resist(motion, forces);
      for (let r = 0; r < rows.count; r++) {
        const epsilon = damping * W[r];
        if (round % 2 === 0)
          wanted[r] = rows.value[r] - alpha[r] * lambda[r] + epsilon * (before[r] = change[r]);
        else wanted[r] -= Math.max(0, 1 - damping) * epsilon * (change[r] - before[r]);
        left[r] = active[r] ? this.D(r) * (wanted[r] + rows.along(r, motion)) - change[r] : 0;
        rows.spread(r, -change[r] - left[r], forces);
      }
      sparse.unknowns.solve(matrix, forces);
      addScaled(motion, forces, 1);
      for (let r = 0; r < rows.count; r++)
        if (active[r]) change[r] += left[r] + this.D(r) * rows.along(r, forces);
    }
  }

  /** Whether the error falls by at least a quarter of what the equations promise. Errors add up as √(Σ C² / W). */
  private keepsItsPromise(): boolean {
    const { rows, motion } = this;
    const after = this.read(1).value;
    const sizeOf = (errorOf: (r: number) => number): number =>
      Math.sqrt(this.W.reduce((sum, W, r) => (W > 0 ? sum + (errorOf(r) * errorOf(r)) / W : sum), 0));
    const residual = (r: number, C: number): number =>
      this.active[r] ? C - this.alpha[r] * (this.lambda[r] + this.change[r]) : 0;
    const promised = sizeOf((r) => residual(r, rows.value[r] + rows.along(r, motion)));
    const before = sizeOf((r) => this.errors[r]);
    const gain = Math.abs(before - promised);
    const miss = this.damping < this.safe ? (CLOSELY * gain * gain) / before : 0.75 * gain;
    return sizeOf((r) => residual(r, after[r])) <= promised + miss + sizeOf((r) => this.rounding[r]);
  }
}
