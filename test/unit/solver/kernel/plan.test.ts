import fc from "fast-check";
import { expect, test } from "vitest";
import { drain } from "../../../../src/base/slices";
import { readScene } from "../../../../src/compile/read-scene";
import * as joint from "../../../../src/constraints/joints/joint";
import { LENGTH } from "../../../../src/constraints/link";
import { COMPLIANCE, PULLS_ONLY, STIFFNESS } from "../../../../src/constraints/rod";
import { ConstraintState } from "../../../../src/constraints/system";
import { EXACT, isClear } from "../../../../src/solver/blocks/sweeps";
import { findLevels } from "../../../../src/solver/kernel/levels";
import { linkPositions, linkVelocities, linkWarmStarts } from "../../../../src/solver/kernel/link-rows";
import { Plan } from "../../../../src/solver/kernel/plan";
import { commit } from "../../../../src/solver/methods/jacobi";
import { projectionKernels, projections } from "../../../../src/solver/methods/position-based";
import { standardRules } from "../../../../src/solver/solver";
import { bufferOf } from "../../../../src/solver/stage";
import { State } from "../../../../src/solver/state";
import { bits } from "./bits";

const [PARTICLES, BODIES, LINKS, JOINTS] = [20, 8, 30, 10];
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Only its shape counts: each case writes its own ends and numbers over it. */
const MODEL = readScene(
  JSON.stringify({
    world: {},
    particles: many(PARTICLES, (i) => ({ id: `P${i}`, position: [i, 0, 0] })),
    bodies: many(BODIES, (i) => ({ id: `B${i}`, position: [i, 1, 0] })),
    constraints: [
      ...many(LINKS, () => ({ a: "P0", b: "P1" })),
      ...many(JOINTS, () => ({ type: "ball", a: "B0", b: "B1" })),
      { type: "ball", a: "P0", b: "P1" },
      { type: "hinge", a: "B0", b: "B1", axis: [0, 0, 1] },
    ],
  }),
).scene!.model;
const RULES = standardRules(MODEL);

// Few distinct values, so that ends coincide and ropes are exactly taut.
const round = fc.constantFrom(0, -0, 0, -0, 1, -1, 2);
const uneven = (most) => fc.integer({ min: 1, max: 1e6 }).map((n) => (most * n) / 999_983);
const tame = fc.oneof(round, uneven(5), uneven(-5));
const wild = fc.oneof(
  { arbitrary: tame, weight: 60 },
  fc.constantFrom(NaN, Infinity, -Infinity, 1e200, -1e-200, 5e-324),
);
const exactly = (count, element) => fc.array(element, { minLength: count, maxLength: count });

const cases = (number) =>
  fc.record({
    nodes: exactly(
      PARTICLES + BODIES,
      fc.record({
        position: fc.oneof(exactly(3, round), exactly(3, number)),
        w: fc.oneof(fc.constantFrom(0, 1), uneven(10)),
      }),
    ),
    constraints: exactly(
      MODEL.constraints.count,
      fc.record({
        a: fc.nat(1000),
        b: fc.nat(1000),
        length: fc.oneof(fc.constantFrom(0, 1, 2), uneven(6)),
        stiffness: fc.oneof(fc.constantFrom(1, 0), uneven(1.5)),
        compliance: fc.oneof(fc.constantFrom(0, 0, 0, 5e-324), uneven(1e-3)),
        rope: fc.boolean(),
        rank: fc.nat(1000),
      }),
    ),
    /** For the velocities, the multipliers, the anchors and the orientations. */
    numbers: exactly(37, number),
    order: fc.constantFrom("input", "listed", "alternating", "random"),
    /** How many in 10 take part, of those that the kernel is for and of the others. */
    shares: fc.tuple(fc.constantFrom(2, 9), fc.constantFrom(0, 0, 3)),
    isChain: fc.boolean(),
    ropes: fc.boolean(),
    soft: fc.boolean(),
    stiff: fc.boolean(),
    flattened: fc.boolean(),
    evenWeight: fc.constantFrom(null, null, 1, 0.25, 4),
    carried: fc.nat(PARTICLES - 1),
    h: fc.constantFrom(1 / 60, 1 / 600, 2),
    omega: fc.oneof(fc.constant(1), uneven(2)),
    calls: fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 3 }),
  });

function stateOf(given, forJoints) {
  const { paramStart, count } = MODEL.constraints;
  const [ends, params] = [MODEL.constraints.ends.slice(), MODEL.constraints.params.slice()];
  let drawn = 0;
  const draw = () => given.numbers[drawn++ % given.numbers.length];
  given.constraints.forEach((it, c) => {
    const [a, skip] = given.isChain ? [c, 0] : [it.a, it.b];
    const [first, range] = c < LINKS || c === LINKS + JOINTS ? [0, PARTICLES] : [PARTICLES - 1, BODIES + 1];
    ends.set([first + (a % range), first + ((a + 1 + (skip % (range - 1))) % range)], 2 * c);
    const own = params.subarray(paramStart[c]);
    own[c < LINKS ? STIFFNESS : joint.STIFFNESS] = given.stiff ? 1 : it.stiffness;
    own[c < LINKS ? COMPLIANCE : joint.COMPLIANCE] = given.soft ? it.compliance : 0;
    if (c < LINKS) [own[LENGTH], own[PULLS_ONLY]] = [it.length, +(given.ropes && it.rope)];
    else own.set(many(6, draw), joint.ANCHORS);
  });
  const enabled = given.constraints.map(
    ({ rank }, c) => +(rank % 10 < given.shares[+(c < LINKS === forJoints)]),
  );
  const listed = many(count, (c) => c).sort((a, b) => given.constraints[a].rank - given.constraints[b].rank);
  const inverseInertia = MODEL.nodes.inverseInertia.map((_, i) => (i < 3 ? 0 : 0.3 + given.nodes[i].w));
  const model = {
    ...MODEL,
    nodes: { ...MODEL.nodes, inverseInertia },
    constraints: { ...MODEL.constraints, ends, params, enabled },
    solver: { ...MODEL.solver, omega: given.omega, order: given.order === "listed" ? listed : given.order },
  };
  const state = new State(model, 1, 0, 1);
  const { system } = state;
  for (const buffer of [system.pose, system.velocity, system.multipliers, state.kept])
    buffer.set(buffer.map(draw));
  given.nodes.forEach(({ position, w }, node) => {
    system.pose.set(given.flattened ? position.with(2, 0) : position, 3 * node);
    system.inverseMass[node] = w && (given.evenWeight ?? w);
  });
  for (let at = 3 * system.nodeCount; at < system.pose.length; at += 4) {
    const length = Math.hypot(...system.pose.subarray(at, at + 4));
    system.pose.set(
      length ? system.pose.subarray(at, at + 4).map((part) => part / length) : [0, 0, 0, 1],
      at,
    );
  }
  system.h = given.h;
  return state;
}

const SOFT = { beta: 0.3, massScale: 0.9, impulseScale: 0.1 };
const scaleOf = ({ model, schedule }, c) => model.solver.omega / schedule.crowding[c];
const projecting = (kernel) => ({
  sweep: projections(RULES, "pose"),
  kernels: [projectionKernels(RULES, "pose")[kernel]],
});

const OFFERS = {
  "rigid rods": projecting(0),
  links: projecting(1),
  "ball joints": projecting(2),
  "links under Jacobi": {
    sweep: projections(RULES, "pending", scaleOf),
    kernels: projectionKernels(RULES, "pending", scaleOf).slice(1),
    commit,
  },
  "warm starts": linkWarmStarts(0.8),
  velocities: linkVelocities((rows, r) => (rows.compliance[r] > 0 || isClear(rows, r) ? EXACT : SOFT)),
  "relaxed velocities": linkVelocities((rows, r) => (rows.compliance[r] > 0 ? null : SOFT)),
  positions: linkPositions(),
};

const SAMPLES = [tame, wild].flatMap((number) => fc.sample(cases(number), { seed: 8, numRuns: 200 }));
const summary = ({ system, pending, kept }) =>
  bits(system.pose, system.velocity, system.multipliers, pending, kept);

test.each(Object.keys(OFFERS))(
  "the kernel for %s gives the sweep's bits, for ordinary and extreme numbers",
  (name) => {
    const { sweep, kernels, commit } = OFFERS[name];
    const offer = { sweep, commit, kernels: [{ ...kernels[0], leastShare: 0.01 }] };
    const states = new Set();
    let planned = 0;
    for (const given of SAMPLES) {
      const [stepped, run] = [0, 1].map(() => stateOf(given, name === "ball joints"));
      const plan = drain(Plan.create(run, offer));
      if (!plan) continue;
      planned++;
      given.calls.forEach((passes, call) => {
        drain(plan.run(passes));
        for (let pass = run.at.pass; pass < run.at.pass + passes; pass++) {
          for (const c of stepped.schedule.orderOf(pass))
            states.add(sweep.solve(stepped, c, bufferOf(stepped, sweep.changes)));
          commit?.(stepped.system, stepped.system.pose, stepped.pending);
        }
        run.at.pass += passes;
        expect(summary(run)).toBe(summary(stepped));
        for (const { system } of [run, stepped])
          if (call === given.carried % 2) system.inverseMass[given.carried] = 0;
          else if (given.stiff) system.h *= 3;
      });
    }
    expect(planned).toBeGreaterThan(SAMPLES.length / 2);
    const { active, slack, pinned, coincident } = ConstraintState;
    if (name !== "ball joints") expect(states).toEqual(new Set([active, slack, pinned, coincident]));
  },
);

test("a flat scene's z is heeded even if a joint has brought it back to 0 by the end of the call", () => {
  const particles = many(3, (i) => ({ id: `P${i}`, position: [i, 0, 0], pinned: i === 2 }));
  const constraints = [
    { a: "P0", b: "P1" },
    { type: "ball", a: "P1", b: "P2" },
  ];
  const { model } = readScene(JSON.stringify({ particles, constraints })).scene!;
  const [stepped, run] = [0, 1].map(() => new State(model, 1, 0));
  const { sweep, kernels } = OFFERS.links;
  const plan = drain(Plan.create(run, { sweep, kernels: [{ ...kernels[0], leastShare: 0.5 }] }))!;
  for (const { system } of [run, stepped]) system.pose[5] = 1;
  drain(plan.run(1));
  for (const c of [0, 1]) sweep.solve(stepped, c, stepped.system.pose);
  expect(summary(run)).toBe(summary(stepped));
});

test("passes follow each other closely on a chain, wherever its foot is listed, but not on a ring", () => {
  const lagOf = (nodeCount, order) => {
    const ends = Int32Array.from({ length: 200 }, (_, e) => Math.ceil(e / 2) % nodeCount);
    const system = { nodeCount, ends, endStart: Int32Array.from({ length: 101 }, (_, c) => 2 * c) };
    return drain(findLevels(system, Int32Array.from(many(100, order)), new Uint8Array(100))).lag;
  };
  expect(lagOf(101, (c) => c)).toBe(2);
  expect(lagOf(101, (c) => (c + 99) % 100)).toBe(2);
  expect(lagOf(100, (c) => c)).toBe(100);
});
