import { describe, expect, it } from "vitest";
import { explain } from "../../../src/explain/explain";
import { describeChange } from "../../../src/explain/remedies/objection";
import { sweep, sweepParameters } from "../../../src/explain/sweep/sweep";
import { WORK_LIMITS } from "../../../src/explain/work";
import { ORIGIN, startOfPass } from "../../../src/solver/cursor";
import { measureResidual } from "../../../src/solver/measure";
import { Solver } from "../../../src/solver/solver";
import { chain, depthAfterLongRun, explanationOf, G, H, sceneOf } from "./scenes";

const fixNamed = (source, title) => explanationOf(source).fixes.find((fix) => fix.title.includes(title));

describe("the fixes", () => {
  it.each([
    [0.97, "makes the error only 3% smaller"],
    [1.002, "hardly changes the error"],
    [NaN, "hardly changes the error"],
    [1.1, "makes the error 10% larger"],
    [12.34, "makes the error 12.3 times as large"],
  ])("say why one that multiplies the error by %d is not offered", (share, reason) =>
    expect(describeChange("error", share)).toBe(reason),
  );

  const heavy = chain({ endMass: 50 });

  it("are ranked by the error that they leave, and cost their projections", () => {
    const others = explanationOf(heavy).fixes.filter(({ title }) => !title.startsWith("One rope"));
    const errors = others.map(({ strain }) => Math.max(1e-6, strain.rest, strain.peak / 5));
    expect(errors).toEqual(errors.toSorted((a, b) => a - b));
    const costs = ["8 substeps of 1 pass", "32 passes", "tethers", "Even masses", "omega"].map(
      (title) => fixNamed(heavy, title).cost,
    );
    expect(costs).toEqual([1, 4, 2, 1, 1]);
  });

  it("leave out an omega that blows up, and an order that changes nothing", () => {
    const { fixes, rejected } = explanationOf(chain({}, { passes: 1 }));
    expect(rejected).toContainEqual({
      title: "Over-relax: omega 1.8",
      reason: expect.stringContaining("blows up"),
    });
    expect(fixes.map(({ title }) => title).join()).not.toMatch(/1\.8|Order/);
  });

  it("leave out one pass a substep where that shakes an undamped cloth apart", () => {
    const cloth = { type: "cloth", origin: [0, 0], columns: 20, rows: 20, spacing: 0.02 };
    const limits = { ...WORK_LIMITS, trials: 1.2e7 };
    const { rejected, notes } = explain(sceneOf({ solver: { passes: 4 }, world: {}, builders: [cloth] }), {
      limits,
    });
    expect(rejected).toContainEqual({
      title: "4 substeps of 1 pass",
      reason: expect.stringMatching(/energy|blows up/),
    });
    expect(notes.join()).toMatch(/Not tried.*16 passes/);
  });

  it("rescale a rod's damping with the substeps", () => {
    const { link } = JSON.parse(fixNamed(chain({ link: { damping: 0.3 } }, { passes: 4 }), "4 substeps").text)
      .builders[0];
    expect((1 - link.damping) ** 4).toBeCloseTo(0.7, 4);
  });

  it("put in a compliance that gives as much as a low stiffness did", () => {
    const source = chain({ links: 1, link: { stiffness: 0.01 } });
    const { total, solver, text } = fixNamed(source, "Compliance");
    expect(total).toBeCloseTo(explanationOf(source).sag.total, 3);
    expect(solver).toBe(0);
    expect(text).not.toContain("stiffness");
  });

  it("offer no tether that would outlast a link", () => {
    expect(fixNamed(chain({ link: { breakForce: 1e6 } }, { passes: 2 }), "tether")).toBeUndefined();
  });

  it("change nothing else in the text", () => {
    const text = `{\n  // Mine.\n  "solver": { "passes": 2 /* few */ },\n  "world": {},\n  "builders": ${JSON.stringify(heavy.builders)},\n}`;
    expect(fixNamed(text, "8 passes").text).toBe(text.replace(": 2 ", ": 8 "));
  });

  it("give a still chain its best omega, and the residual that they promise", () => {
    const source = chain({ length: 0.5 }, {}, null);
    expect(JSON.parse(fixNamed(source, "Omega").text).solver.omega).toBeCloseTo(
      2 / (1 + Math.sin(Math.PI / 20)),
      4,
    );
    for (const { text, solver: promised } of explanationOf(source).fixes) {
      const solver = new Solver(sceneOf(text).model);
      solver.advance(startOfPass(ORIGIN, solver.model.solver.passes));
      expect(measureResidual(solver).max).toBeCloseTo(promised, 8);
    }
  });

  it("are written in a joint file's own words, where it has them", () => {
    const entities = [1, 2, 3, 4].map(
      (i) => `entity e${i} { position = (0, ${-i / 10}, 0) mass = ${i === 4 ? 20 : 1} }`,
    );
    const joints = [1, 2, 3, 4].map(
      (i) => `joint { on = e${i - 1}; other = e${i}; type = distance; length = 0.1 }`,
    );
    const text = `world {\nentity e0 { position = (0, 0, 0) dynamic = false }\n${entities.join("\n")}\n}
systems {\ngravity { gravity_y = -9.81; dt = 0.016 }\nintegrate { dt = 0.016 }\n${joints.join("\n")}\niterations = 2\n}`;
    const { sag, fixes } = explain(sceneOf(text, "pwe"));
    expect(sag.geometry).toBeCloseTo(0.4, 7);
    const more = fixes.find(({ title }) => title === "8 passes");
    expect(more.text).toBe(text.replace("iterations = 2", "iterations = 8"));
    expect(explain(sceneOf(more.text, "pwe")).sag.solver).toBe(more.solver);
  });
});

it("reports progress that never goes back", () => {
  const reports = [];
  explain(sceneOf(chain({ links: 5 }, { passes: 1 })), { report: (progress) => reports.push(progress) });
  const shares = reports.map(({ share }) => Number(share.toFixed(9)));
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBeGreaterThan(0.9);
  expect(reports.map(({ title }) => title)).toContain("Trying: 4 passes");
});

describe("a sweep", () => {
  const source = chain({ links: 4 }, { passes: 1 });
  const pointsOf = (parameter) => {
    const { values, errors } = sweep(sceneOf(source), parameter);
    return Array.from(values, (value, i) => [value, errors[i]]);
  };

  it.each([
    ["substeps", (substeps) => 6 * G * (H / substeps) ** 2],
    ["dt", (dt) => 6 * G * dt * dt],
    ["links", (n) => (G * H * H * n * (n - 1)) / 2],
  ])("over %s follows the closed form", (parameter, expected) => {
    const points = pointsOf(parameter);
    expect(points.length).toBeGreaterThan(3);
    for (const [value, error] of points) expect(error).toBeCloseTo(expected(value), 6);
  });

  it.each([
    ["passes", (passes) => chain({ links: 4 }, { passes })],
    ["endMass", (endMass) => chain({ links: 4, endMass }, { passes: 1 })],
  ])("over %s gives what the changed scene does", (parameter, changed) => {
    const [value, error] = pointsOf(parameter)[2];
    expect(error).toBeCloseTo(depthAfterLongRun(changed(value)) - 1, 6);
  });

  it("marks the omegas that are unstable", () => {
    const { values, errors, notes } = sweep(sceneOf(source), "omega");
    expect([errors[values.indexOf(1)], errors[values.indexOf(1.9)]]).toEqual([
      expect.closeTo(6 * G * H * H, 6),
      NaN,
    ]);
    expect(notes[0]).toMatch(/^Unstable at omega .*1\.9/);
  });

  it("offers only what the scene has", () => {
    expect(sweepParameters(sceneOf({ particles: [] }))).toEqual(["passes", "omega", "order", "method"]);
    expect(sweepParameters(sceneOf(source))).toEqual([
      "passes",
      "substeps",
      "dt",
      "omega",
      "links",
      "endMass",
      "order",
      "method",
    ]);
  });
});

describe("before the remedies", () => {
  it("the verdict and the summary are reported, as they will stand", () => {
    const seen = [];
    const { verdict, summary } = explain(sceneOf(chain({ endMass: 50 })), {
      report: (one) => seen.push(one),
    });
    const first = seen.findIndex(({ found }) => found);
    expect(seen[first].found).toEqual({ verdict, summary });
    expect(first).toBeLessThan(seen.findIndex(({ title }) => title.startsWith("Trying: ")));
  });
});

it("spends little on alternatives once a fix makes the scene healthy, and names those that it leaves", () => {
  const { fixes, notes } = explain(sceneOf(chain({}, { passes: 6 })), {
    limits: { ...WORK_LIMITS, afterCure: 0 },
  });
  expect(fixes.map(({ title }) => title)).toEqual(["Add tethers from the pin"]);
  expect(notes.join()).toMatch(/Not tried.*6 substeps.*24 passes/);
});
