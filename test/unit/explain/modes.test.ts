import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { drain } from "../../../src/base/slices";
import { Rows } from "../../../src/constraints/rows";
import { MODE_LIMITS, NO_MODES, TOLERANCE, findModes } from "../../../src/explain/modes/modes";
import { partAfter, split } from "../../../src/explain/modes/split";
import { difference, largest } from "../../../src/math/dense";
import { ORIGIN, Role, startOfPass } from "../../../src/solver/cursor";
import { measure, measureResidual } from "../../../src/solver/measure";
import { Solver } from "../../../src/solver/solver";
import { Stepper } from "../../../src/solver/stepper";
import { Run } from "../../../src/timeline/run";
import { chain, free, pin, sceneOf } from "./scenes";

function modesOf(source, span = {}) {
  const { model } = sceneOf(source);
  const whole = { frame: 0, substep: 0, role: Role.solve, until: model.solver.passes, ...span };
  return drain(findModes(Run.of(model), whole));
}

const example = (name) => readFileSync(`examples/${name}.scene.json`, "utf8");
const ratesOf = (source, span?) => modesOf(source, span).modes.map(({ rate }) => rate);
const angleOf = (rank, links) => ((2 * rank - 1) * Math.PI) / (2 * links);

/** What matters near 1 is the distance from it. */
function expectRate(actual, expected) {
  expect(Math.abs((1 - actual) / (1 - expected) - 1)).toBeLessThan(1e-3);
}

describe("the modes of n equal rods", () => {
  it.each([2, 10, 50, 300])("fade at cos²((2k - 1)π/2n) under Gauss-Seidel, for n = %i", (links) => {
    const { modes, isWhole } = modesOf(chain({ links }));
    expect([modes.length >= Math.min(3, links - 1), isWhole]).toEqual([true, links < 300]);
    for (const { rank, rate, turn } of modes) {
      expectRate(rate, Math.cos(angleOf(rank, links)) ** 2);
      expect(turn).toBe(0);
    }
  });

  it("are quarter waves under Jacobi, and the most jagged is as slow as the smoothest", () => {
    const { modes, found, rest } = modesOf(chain({ links: 12 }, { method: "jacobi", order: "random" }));
    const [smooth, jagged] = modes;
    expect([found, rest, smooth.turn, jagged.turn]).toEqual([12, null, 0, Math.PI]);
    for (const { rate } of [smooth, jagged]) expectRate(rate, Math.cos(Math.PI / 24));
    // The first rod has a pin for one end, and so answers an error with a step of twice the size.
    for (let link = 0; link < 12; link++) {
      const wave = Math.cos((link * Math.PI) / 24) * (link === 0 ? 1 : 2);
      expect(smooth.re[link] / smooth.re[0]).toBeCloseTo(wave, 6);
      expect(jagged.re[link] / jagged.re[0]).toBeCloseTo((-1) ** link * wave, 6);
    }
  });

  it("come in complex pairs of size omega - 1 beyond the best omega", () => {
    const { modes } = modesOf(chain({ links: 10 }, { omega: 1.8 }));
    for (const { rank, rate, turn } of modes) {
      expectRate(rate, 0.8);
      expect(Math.cos(turn / 2)).toBeCloseTo((1.8 * Math.cos(angleOf(rank, 10))) / (2 * Math.sqrt(0.8)), 6);
    }
    expect(modes).toHaveLength(5);
  });

  it("are the same in the passes on velocities, and in those on positions that follow", () => {
    const hanging = chain({ links: 10 }, { method: "impulses" });
    const [velocities, positions] = [{}, { role: Role.stabilise, until: 11 }].map((span) =>
      modesOf(hanging, span),
    );
    expect([velocities.ofVelocities, positions.ofVelocities, positions.pass[0]]).toEqual([true, false, 8]);
    for (const { modes } of [velocities, positions]) expectRate(modes[0].rate, Math.cos(Math.PI / 20) ** 2);
  });

  it("leave part of the error in no mode under Gauss-Seidel, which is gone in a few passes", () => {
    const { rest, found } = modesOf(example("stretched-chain"));
    expect(found).toBeLessThanOrEqual(5);
    expect(rest.goneBy).toBeLessThan(10);
  });
});

describe("one mode", () => {
  const rod = (keys, solver = {}) => ({
    solver,
    particles: [pin(0, 0), free(2, 0)],
    constraints: [{ type: "rod", a: 0, b: 1, length: 1, ...keys }],
  });

  it("heeds stiffness, omega, compliance and masses", () => {
    expectRate(ratesOf(rod({ stiffness: 0.25 }))[0], 0.75);
    expect(modesOf(rod({}, { omega: 1.5 })).modes).toMatchObject([
      { rate: expect.closeTo(0.5), turn: Math.PI },
    ]);
    expect(ratesOf(rod({ compliance: 0.01 }))).toEqual([0]);
    expectRate(ratesOf(chain({ links: 2, endMass: 1e4 }))[0], 1e4 / (1e4 + 1));
  });

  it("stays where the constraints cannot all be met", () => {
    const constraints = [0, 2].map((a) => ({ type: "rod", a, b: 1, length: 1 }));
    expect(ratesOf({ particles: [pin(0, 0), free(1.5, 0), pin(3, 0)], constraints })[0]).toBe(1);
  });
});

describe("the modes, faded at their rates", () => {
  const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
  const link = fc.record({
    bend: between(-1, 1),
    mass: between(1, 5),
    error: between(0.1, 1),
    keys: fc.constantFrom({}, {}, { stiffness: 0.6 }, { compliance: 1e-4 }),
  });
  const links = fc.array(link, { minLength: 2, maxLength: 5 });
  const order = fc.constantFrom("input", "reverse", "alternating", "colored");

  function bentChain(all, solver, world?) {
    const particles = [pin(0, 0)];
    const constraints = all.map(({ bend, mass, error, keys }, a) => {
      const [x, y] = particles[a].position;
      particles.push(free(x + Math.sin(bend), y - Math.cos(bend), { mass }));
      return { type: "rod", a, b: a + 1, length: 1 - 1e-5 * error, ...keys };
    });
    return { solver: { passes: 12, ...solver }, world, particles, constraints };
  }

  /** Whether there was anything to compare: all the modes are on show, and they are all of the error. */
  function expectForetold(source, errorsOf, frame = 0) {
    const { modes, pass, cycle, rest, found } = modesOf(source, { frame });
    if (rest?.goneBy === null || modes.length < found) return false;
    const solver = new Solver(sceneOf(source).model);
    for (const at of pass.filter((each) => each >= (rest?.goneBy ?? 0))) {
      solver.advance(startOfPass({ frame, substep: 0 }, at));
      const errors = errorsOf(solver);
      const parts = modes.map((mode) => partAfter(mode, (at - pass[0]) / cycle));
      const missed = errors.map((error, c) => parts.reduce((left, part) => left - part[c], error));
      expect(Math.hypot(...missed)).toBeLessThan(0.02 * Math.hypot(...errors) + 1e-7 * (frame ? 10 : 0.1));
    }
    return true;
  }

  function holdsOften(arbitrary, check) {
    let compared = 0;
    fc.assert(
      fc.property(arbitrary, (drawn) => void (compared += Number(check(drawn)))),
      { seed: 18, numRuns: 40 },
    );
    expect(compared).toBeGreaterThan(25);
  }

  it("add up to each constraint's residual in the real solver", () => {
    const method = fc.constantFrom("gauss-seidel", "jacobi", "jacobi-averaged");
    holdsOften(fc.record({ links, order, method, omega: between(0.5, 1.6) }), ({ links: all, ...solver }) =>
      expectForetold(bentChain(all, solver), (state) => all.map((_, c) => measure(state, c).residual)),
    );
  });

  it("add up to each rod's speed of stretching in passes on velocities", () => {
    holdsOften(fc.record({ links, order, omega: between(0.5, 1.3) }), ({ links: all, ...solver }) => {
      const rigid = all.map((one) => ({ ...one, keys: {} }));
      const speeds = ({ system }) =>
        all.map((_, c) => new Rows().readOne(system, c).along(0, system.velocity));
      return expectForetold(bentChain(rigid, { ...solver, method: "impulses" }, {}), speeds, 3);
    });
  });

  it.each(["box-chain", "door", "piston", "cloth"])("are plotted under the real residual of %s", (name) => {
    const { pass, residual } = modesOf(example(name), { frame: 30 });
    const solver = new Solver(sceneOf(example(name)).model);
    pass.forEach((at, place) => {
      solver.advance(startOfPass({ frame: 30, substep: 0 }, at));
      const { rms } = measureResidual(solver);
      expect(Math.abs(residual[place] - rms)).toBeLessThan((TOLERANCE / 5) * rms + 1e-9);
    });
    expect(pass.length).toBeGreaterThan(1);
  });
});

it.each(["soft-step", "impulses"])(
  "the slowest mode of %s on bodies is what its late passes are left with",
  (method) => {
    const source = { ...JSON.parse(example("box-chain")), solver: { method, passes: 40 } };
    const solver = new Solver(sceneOf(source).model);
    const [a, b, c] = [15, 16, 17].map(
      (pass) => (solver.advance(startOfPass(ORIGIN, pass)), solver.system.velocity.slice()),
    );
    expectRate(ratesOf(source)[0], largest(difference(c, b)) / largest(difference(b, a)));
  },
);

describe("where a split means nothing", () => {
  const bent = (solver, length = 1.02) => ({
    solver,
    particles: [pin(0, 0), free(0.2, 3), free(5, -4), pin(3, 0)],
    constraints: [0, 1, 2].map((a) => ({ type: "rod", a, b: a + 1, length })),
  });

  it.each([
    ["shuffled", chain({}, { order: "random" })],
    ["solved", chain({}, {}, null)],
    ["idle", example("spring")],
    ["curved", bent({ passes: 4 })],
    ["slack", chain({ link: { type: "rope" } }, { omega: 1.9, passes: 3 })],
    ["tooLarge", chain({ links: MODE_LIMITS.rows + 1 })],
    ["tooWide", example("tumbling-cube")],
  ])("it says why: %s", (why, source) => expect(modesOf(source)).toBe(NO_MODES[why]));

  it.each([
    ["contacts", "ragdoll"],
    ["alike", "breaking-bridge"],
  ])("it says why: %s, in %s", (why, name) => {
    expect(modesOf(example(name), { frame: 30 })).toBe(NO_MODES[why]);
  });

  it("knows a recording from a solver", () => {
    const { model } = sceneOf(chain());
    const source = new Stepper(model, { stages: new Solver(model).stages, end: startOfPass(ORIGIN, 8) });
    const span = { frame: 0, substep: 0, role: Role.solve, until: 8 };
    expect(drain(findModes(Run.of(model, { source }), span))).toBe(NO_MODES.recorded);
  });

  it("starts from the first pass after which the error is small enough", () => {
    expect(modesOf(bent({ passes: 40 }, 2)).pass[0]).toBeGreaterThan(0);
  });

  it("finds no mode in a map that only shifts", () => {
    const shift = (vector) => vector.map((_, place) => vector[place + 1] ?? 0);
    expect(drain(split(shift, Float64Array.of(1, 2, 3, 4, 5, 6), 1000))).toEqual([]);
  });
});
