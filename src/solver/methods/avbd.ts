/**
 * Augmented Vertex Block Descent (Giles, Diaz and Yuksel 2025). It takes nodes in turn, not constraints. Each goes to
 * where its own energy is least, with every constraint standing in as a spring of stiffness k that already pulls by λ:
 *
 *   inertia       y = p + h v + h² g                        where a node would go if it were free
 *   warm start    λ = α γ λ        k = max(γ k, 1 / W)
 *   each pass     for each node:   p += H⁻¹ (-m (p - y) - Σ f J)        f = λ + k (C - α C₀)
 *                                  H = m + Σ (k Jᵀ J + G)
 *                 for each row:    λ = f        k += β |C - α C₀|
 *
 * C is a row's error, J its gradient, and C₀ its error as the substep began: only 1 - α of that is mended at once, so
 * that it does not turn into speed. G is diagonal, and holds the length of each column of f ∇²C. f is bounded for a
 * rope, a limit, a contact, a motor and friction. All is multiplied by h² here, so k is a mass.
 *
 * It departs from the paper in three ways. There β and the least k have units. Here k starts from the mass 1 / W that a
 * row moves, and β is `growth` times that mass for an error as long as the link. A compliant row keeps a λ, where the paper
 * only lets its k grow to the true stiffness. And a slack row counts in H only if the move would tighten it, and
 * friction that slips by the share of its f that holds, so that neither slows a node as if it were held.
 */
import { showFactor } from "../../constraints/derivation";
import type { Derivation } from "../../constraints/kind";
import { KINDS } from "../../constraints/registry";
import { addTurn } from "../../constraints/rows";
import { ConstraintState, angularAt, type System } from "../../constraints/system";
import { dot as dotProduct, solveSymmetric } from "../../math/dense";
import {
  AXES,
  ZERO,
  addScaled,
  distanceBetween,
  dot,
  scaled,
  subtract,
  vectorAt,
  type Vec3,
} from "../../math/vec3";
import { Vector } from "../../math/vector";
import { applyInertia, turnSince } from "../bodies";
import type { Contacts } from "../contacts/contacts";
import { Role } from "../cursor";
import { RELATIVE_STEP, nudged } from "../curvature";
import { ItemRows } from "../item-rows";
import { measure } from "../measure";
import type { Method, Rules } from "../method";
import type { ItemSweep, SystemStep } from "../stage";
import type { State } from "../state";
import { notEquations, predicting, velocityPhase } from "./position-based";

const ALPHA = 0.95;
const GAMMA = 0.99;
/** From about this `growth` on, the forces ring. */
const RINGING = 1e4;

/** What is kept for a row, after its λ: k, and α C₀. */
const PENALTY = 1;
const EXCUSED = 2;

export const avbd: Method<"growth"> = {
  name: "avbd",
  title: "AVBD",
  help: "Augmented Vertex Block Descent: each particle in turn minimises its own energy, then multipliers and penalties grow.",
  settings: {
    growth: {
      default: 100,
      least: 0,
      most: 1e9,
      help: "How fast a penalty grows: by this many times the mass that it moves, in a pass whose error is as long as the link.",
    },
  },
  lacks: ["mistakes", "contacts first"],
  refuses: notEquations,
  carried: ({ nodes }) => nodes.pose.length + nodes.count,
  perRow: 3,
  solvesFriction: true,
  advice: {
    slowness: "A constraint learns its load a little in each pass",
    pass: "{ moveEachParticle(); growMultipliersAndPenalties(); }",
    substep: (passes) => ["predict(h);", "decayMultipliersAndPenalties();", passes, "updateVelocities(h);"],
    tunings: ({ growth }) =>
      growth > 0 && growth < RINGING / 10
        ? [
            {
              title: `A growth of ${10 * growth}`,
              detail: "Penalties then stiffen sooner, which slows the swing of what is light.",
              code: `penalty += ${10 * growth} * Math.abs(error) / (length * (wA + wB));`,
              keys: { growth: 10 * growth },
            },
          ]
        : [],
    offer: {
      passes: 10,
      detail: "Each constraint keeps its force from step to step, and stiffens until it holds.",
    },
  },
  stages: (rules, { growth }) => [
    {
      role: Role.prepare,
      name: "predict",
      cost: 10,
      sweeps: [findingInertia(rules), ...overItems("warm start", warmStart), firstGuess],
    },
    {
      role: Role.solve,
      name: "pass",
      passes: rules.passes,
      cost: 40,
      sweeps: [descend, ...overItems("multiplier update", updating(growth))],
    },
    velocityPhase(rules),
  ],
};

const rows = new ItemRows();

/** A sweep over the constraints and one over the contacts. `work` finds the item in `rows`, and moves nothing. */
function overItems(
  name: string,
  work: (state: State, derivation?: Derivation) => ConstraintState,
): ItemSweep[] {
  return (["constraints", "contacts"] as const).map((over) => ({
    over,
    name,
    changes: "multipliers",
    solve(state, item, _, derivation) {
      if (over === "contacts") rows.ofContact(state, item);
      else rows.ofConstraint(state, item);
      const outcome = work(state, derivation);
      rows.publish();
      return outcome;
    },
  }));
}

// `carried` is y, and then for each node the share of its last fall that was held back.

const contactsOn = new WeakMap<Contacts, Map<number, number[]>>();

function findingInertia(rules: Rules): SystemStep {
  const predict = predicting(rules);
  return {
    over: "system",
    name: "inertia",
    run(state) {
      const { system, carried, contacts, at } = state;
      const { pose } = system;
      const fall = fallOf(state);
      const hasPast = at.frame + at.substep > 0 && dot(fall, fall) > 0;
      for (let node = 0; hasPast && node < system.nodeCount; node++) {
        const held = dot(subtract(vectorAt(carried, node), vectorAt(pose, node)), fall) / dot(fall, fall);
        carried[pose.length + node] = Math.min(Math.max(held, 0), 1);
      }
      predict.run(state);
      carried.set(pose);
      pose.set(state.previous);
      const lists = new Map<number, number[]>();
      for (let contact = 0; contact < contacts.count; contact++)
        for (const node of contacts.nodesOf(contact)) lists.set(node, [...(lists.get(node) ?? []), contact]);
      contactsOn.set(contacts, lists);
    },
    describe(state, derivation) {
      predict.describe(state, derivation);
      return "Finds y, where each would go if it were unconstrained, and the contacts there. Nothing moves yet.";
    },
  };
}

function fallOf({ model, system: { h } }: State): Vec3 {
  return scaled(model.world?.gravity ?? ZERO, h * h);
}

function warmStart({ system }: State, derivation?: Derivation): ConstraintState {
  const shown = derivation && largestOf((r) => rows.lambda(r));
  for (let r = 0; r < rows.count; r++) {
    // A compliant row's stretch is no error, and friction and a motor have none yet.
    const alpha = rows.compliance[r] > 0 || rows.isFriction(r) || rows.isMotor(r) ? 1 : ALPHA;
    const [lambda, k, least] = [rows.lambda(r), rows.kept(r, PENALTY), massOf(r, system)];
    rows.setLambda(r, alpha * GAMMA * lambda);
    rows.keep(r, PENALTY, Math.max(GAMMA * k, least));
    rows.keep(r, EXCUSED, alpha < 1 ? alpha * rows.violation(r) : 0);
    if (!derivation || r !== shown) continue;
    showInputs(derivation, r, { γ: GAMMA, λ: lambda, k, mass: least });
    derivation.term("λ′", rows.lambda(r), `${showFactor(derivation, "α", alpha)}{γ} · {λ}`);
    derivation.term("k′", rows.kept(r, PENALTY), "max({γ} · {k}, {mass})");
  }
  return ConstraintState.active;
}

/** The adaptive start of Chen et al. 2024. What hangs or rests would otherwise start every substep by falling. */
const firstGuess: SystemStep = {
  over: "system",
  name: "first guess",
  run(state) {
    const { pose, inverseMass, nodeCount } = state.system;
    const fall = fallOf(state);
    pose.set(state.carried.subarray(0, pose.length));
    for (let node = 0; node < nodeCount; node++)
      for (let axis = 0; inverseMass[node] > 0 && axis < 3; axis++)
        pose[3 * node + axis] -= state.carried[pose.length + node] * fall[axis];
  },
  describe: () => "Everything moves to y, less the share of its fall that was held back in the last substep.",
};

/** For each row at hand: C - α C₀, k, f, and how fast f grows with C. */
const [errors, penalties, pulls, slopes]: number[][] = [[], [], [], []];
const unbounded: number[] = [];

function findPulls({ system }: State): void {
  for (let r = 0; r < rows.count; r++) {
    // A still solve has no warm start to set the first k.
    const k = (penalties[r] = rows.kept(r, PENALTY) || massOf(r, system));
    const give = 1 + (k * rows.compliance[r]) / (system.h * system.h);
    errors[r] = rows.value[r] - rows.kept(r, EXCUSED);
    pulls[r] = unbounded[r] = (rows.lambda(r) + k * errors[r]) / give;
    slopes[r] = k / give;
  }
  rows.bound(pulls);
}

// One node's equations. It has 3 freedoms, and a body 3 more for its turn.
const [H, spoilt] = [new Float64Array(36), new Float64Array(36)];
const [force, move, gradient, pull, nudgedPull] = Array.from({ length: 5 }, () => new Float64Array(6));
/** The one-sided rows that do not pull now, with the f under 0 that they would have if they could push. */
const slack: { f: number; k: number; J: Float64Array }[] = [];
const vector = new Vector();
const elsewhere = new ItemRows();

const descend: ItemSweep = {
  over: "nodes",
  changes: "pose",
  solve(state, node, to, derivation) {
    const { system, model } = state;
    if (system.inverseMass[node] === 0) return ConstraintState.pinned;
    const n = node < system.particleCount ? 3 : 6;
    const m = 1 / system.inverseMass[node];
    const y = system.moving ? state.carried : state.previous;
    H.fill(0);
    force.fill(0);
    slack.length = 0;
    for (const c of state.schedule.constraintsOn(node)) {
      rows.ofConstraint(state, c);
      addRows(state, node, n);
      addCurvature(state, node, n);
    }
    for (const contact of contactsOn.get(state.contacts)?.get(node) ?? []) {
      rows.ofContact(state, contact);
      addRows(state, node, n);
    }
    for (let axis = 0; axis < 3; axis++) {
      force[axis] -= m * (system.pose[3 * node + axis] - y[3 * node + axis]);
      H[axis * n + axis] += m;
      if (n === 3) continue;
      applyInertia(system, node, vector.read(AXES[axis])).addTo(H, (3 + axis) * n + 3);
    }
    if (n === 6) applyInertia(system, node, turnSince(system, node, y, vector)).addTo(force, 3, -1);

    do {
      move.set(force);
      spoilt.set(H);
      solveSymmetric(spoilt, move, n);
    } while (tighten(n));
    const { omega } = model.solver;
    for (let axis = 0; axis < 3; axis++) to[3 * node + axis] += omega * move[axis];
    if (n === 6) addTurn(system, node, vector.read(move, 3).scale(omega), to);
    if (derivation) showDescent(derivation, m, vectorAt(system.pose, node), vectorAt(y, node), n, omega);
    return ConstraintState.active;
  },
};

/** Adds the rows' -f J to `force`, and their k Jᵀ J to H. */
function addRows(state: State, node: number, n: number): void {
  findPulls(state);
  for (let r = 0; r < rows.count; r++) {
    addGradient(rows, r, state.system, node, 1, gradient.fill(0));
    const share = pulls[r] === unbounded[r] ? 1 : pulls[r] / unbounded[r];
    if (share > 0) addSpring(pulls[r], share * slopes[r], gradient, n);
    else if (rows.oneSided[r]) slack.push({ f: unbounded[r], k: slopes[r], J: gradient.slice() });
  }
}

function addSpring(f: number, k: number, J: Float64Array, n: number): void {
  for (let i = 0; i < n; i++) {
    force[i] -= f * J[i];
    for (let j = 0; j < n; j++) H[i * n + j] += k * J[i] * J[j];
  }
}

/** Adds a slack row that the move would tighten, if there is one. */
function tighten(n: number): boolean {
  const place = slack.findIndex(({ f, k, J }) => f + k * dotProduct(J, move) > 0);
  if (place < 0) return false;
  const [{ f, k, J }] = slack.splice(place, 1);
  addSpring(f, k, J, n);
  return true;
}

/** Adds G to H. A kind gives only its gradients, so this takes their differences. */
function addCurvature(state: State, node: number, n: number): void {
  const { system } = state;
  const sumPulls = (of: ItemRows, sum: Float64Array): void => {
    sum.fill(0);
    for (let r = 0; r < of.count; r++) addGradient(of, r, system, node, pulls[r], sum);
  };
  sumPulls(rows, pull);
  if (rows.count === 1 && pulls[0] === 0) return;
  const shift = RELATIVE_STEP * lengthOf(state);
  for (let i = 0; i < n; i++) {
    if (system.dimension === 2 && i >= 2 && i < 5) continue;
    const freedom = i < 3 ? 3 * node + i : angularAt(system, node) + i - 3;
    const step = nudged(system, freedom, shift, () =>
      sumPulls(elsewhere.readOne(system, rows.constraint), nudgedPull),
    );
    // A force and a torque have different units, so each has a length of its own.
    const part = i < 3 ? 0 : 1;
    H[i * n + i] +=
      vector
        .read(nudgedPull, 3 * part)
        .subtract(before.read(pull, 3 * part))
        .length() / (step || 1);
  }
}
const before = new Vector();

/** Adds a multiple of a row's gradient at one node to 6 numbers. */
function addGradient(
  of: ItemRows,
  r: number,
  system: System,
  node: number,
  factor: number,
  to: Float64Array,
): void {
  const angular = node < system.particleCount ? Infinity : angularAt(system, node);
  for (let k = of.firstEntry[r]; k < of.firstEntry[r + 1]; k++) {
    const [axis, turn] = [of.freedom[k] - 3 * node, of.freedom[k] - angular];
    if (axis >= 0 && axis < 3) to[axis] += factor * of.slope[k];
    else if (turn >= 0 && turn < 3) to[3 + turn] += factor * of.slope[k];
  }
}

function updating(growth: number): (state: State, derivation?: Derivation) => ConstraintState {
  return (state, derivation) => {
    const { system } = state;
    findPulls(state);
    const shown = derivation && largestOf((r) => (pulls[r] === 0 ? 0 : errors[r]));
    let [isSlack, isStuck] = [true, true];
    for (let r = 0; r < rows.count; r++) {
      const [lambda, k, mass] = [rows.lambda(r), penalties[r], massOf(r, system)];
      const soft = rows.compliance[r] / (system.h * system.h);
      const isBounded = pulls[r] !== unbounded[r];
      const beta =
        isBounded || mass === 0
          ? 0
          : (growth * mass * Math.sqrt(mass * inverseMassOfEnds(system))) / lengthOf(state);
      rows.setLambda(r, mass === 0 ? 0 : pulls[r]);
      rows.keep(r, PENALTY, k + beta * Math.abs(errors[r] - soft * pulls[r]));
      isSlack &&= isBounded && lambda === 0 && pulls[r] === 0;
      isStuck &&= mass === 0;
      if (derivation && r === shown) showUpdate(derivation, r, { λ: lambda, k }, beta, soft);
    }
    if (isStuck) return measure(state, rows.constraint).state;
    return isSlack ? ConstraintState.slack : ConstraintState.active;
  };
}

// The scales of the item at hand, which take the place of units.

/** 1 / W, or 0 for a row that can move nothing. */
function massOf(r: number, system: System): number {
  const W = rows.inverseMassOf(r, system);
  return W > 0 ? 1 / W : 0;
}

/** Over W, its root turns any row's error into a distance, be it an angle or a volume. For a rod the two are equal. */
function inverseMassOfEnds({ inverseMass }: System): number {
  let sum = 0;
  for (const node of rows.nodes) sum += inverseMass[node];
  return sum;
}

/** A link's length, or how far apart the ends start, or how large they are. Failing all those, the scene's size. */
function lengthOf({ model: { nodes, size }, system }: State): number {
  const ends = rows.nodes;
  const c = rows.constraint;
  let length =
    c < 0
      ? 0
      : (KINDS[system.kind[c]].traits(system, c).length ?? distanceBetween(nodes.pose, ends[0], ends[1]));
  for (const node of ends) {
    const turning =
      node < system.particleCount ? 0 : nodes.inverseInertia[3 * (node - system.particleCount) + 2];
    length = Math.max(length, nodes.radius[node], turning && Math.sqrt(nodes.inverseMass[node] / turning));
  }
  return length || reachOf(nodes.pose, nodes.count) || size;
}

const reaches = new WeakMap<Float64Array, number>();

/** How far the furthest node is from the first. The model's `size` is never under 1, which is a unit. */
function reachOf(pose: Float64Array, count: number): number {
  let reach = reaches.get(pose);
  if (reach !== undefined) return reach;
  reach = 0;
  for (let node = 1; node < count; node++) reach = Math.max(reach, distanceBetween(pose, 0, node));
  reaches.set(pose, reach);
  return reach;
}

// The rest only shows the arithmetic. Of an item with several rows, that is of one.

function largestOf(sizeOf: (r: number) => number): number {
  let best = 0;
  for (let r = 1; r < rows.count; r++) if (Math.abs(sizeOf(r)) > Math.abs(sizeOf(best))) best = r;
  return best;
}

function showInputs(derivation: Derivation, r: number, inputs: Record<string, number>): void {
  if (rows.count > 1) derivation.term("row", r + 1);
  for (const [name, value] of Object.entries({ error: rows.value[r], ...inputs }))
    derivation.term(name, value);
}

function showUpdate(
  derivation: Derivation,
  r: number,
  inputs: Record<string, number>,
  beta: number,
  soft: number,
): void {
  const excused = rows.kept(r, EXCUSED);
  showInputs(derivation, r, {
    ...inputs,
    ...(excused !== 0 && { excused }),
    ...(soft > 0 && { soft }),
    ...(beta > 0 && { β: beta }),
  });
  if (excused !== 0) derivation.term("C", errors[r], "{error} − {excused}");
  const C = excused === 0 ? "{error}" : "{C}";
  const f = soft > 0 ? `({λ} + {k} · ${C}) / (1 + {k} · {soft})` : `{λ} + {k} · ${C}`;
  if ((rows.isFriction(r) || rows.isMotor(r)) && pulls[r] !== unbounded[r]) {
    derivation.term("grip", pulls[r] / unbounded[r]);
    derivation.term("λ′", pulls[r], `{grip} · (${f})`);
  } else derivation.term("λ′", pulls[r], rows.oneSided[r] ? `max(0, ${f})` : f);
  if (beta > 0)
    derivation.term("k′", rows.kept(r, PENALTY), `{k} + {β} · |${C}${soft > 0 ? " − {soft} · {λ′}" : ""}|`);
}

function showDescent(derivation: Derivation, m: number, p: Vec3, y: Vec3, n: number, omega: number): void {
  const pulled = addScaled(vectorAt(force, 0), subtract(p, y), m);
  for (const [name, value] of Object.entries({ m, p, y, pull: pulled })) derivation.term(name, value);
  const partOf = (axis: number, part: number): Vec3 => vectorAt(H, (axis * n) / 3 + part);
  ["Hx", "Hy", "Hz"].forEach((name, axis) => derivation.term(name, partOf(axis, 0)));
  derivation.term("force", vectorAt(force, 0), "{pull} − {m} · ({p} − {y})");
  const factor = showFactor(derivation, "ω", omega);
  const step = scaled(vectorAt(move, 0), omega);
  if (n === 3) return derivation.term("Δp", step, `${factor}H⁻¹ {force}`);
  // A body's move and turn are solved together. `turning` is the force that the turn takes up.
  const turn = vectorAt(move, 1);
  derivation.term("torque", vectorAt(force, 1));
  derivation.term("Δθ", scaled(turn, omega));
  derivation.term("turning", [dot(partOf(0, 1), turn), dot(partOf(1, 1), turn), dot(partOf(2, 1), turn)]);
  derivation.term("Δp", step, `${factor}H⁻¹ ({force} − {turning})`);
}
