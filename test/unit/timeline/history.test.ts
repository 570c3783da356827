import { describe, expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { ORIGIN, Role, startOfFrame, startOfPass } from "../../../src/solver/cursor";
import { measure, measureResidual } from "../../../src/solver/measure";
import { alignedCursor } from "../../../src/timeline/align";
import { findDisturbances } from "../../../src/timeline/disturbances";
import { forecast, recentRate } from "../../../src/timeline/forecast";
import { Run } from "../../../src/timeline/run";
import { TWO_RODS, modelFrom, stretchedChain, swingingChain } from "./scenes";

function runAt(scene, cursor) {
  const run = Run.of(modelFrom(scene));
  drain(run.seek(cursor));
  return run;
}

describe("the forecast", () => {
  const angle = Math.PI / 20;
  test.each([
    ["gauss-seidel", Math.cos(angle) ** 2],
    ["jacobi", Math.cos(angle)],
  ])("measures the rate of %s on 10 links, and counts the very pass that reaches 1e-6", (method, rate) => {
    const run = runAt(stretchedChain(10, { method }), startOfPass(ORIGIN, 200));
    expect(recentRate(run.passes.samples, run.model.size)).toBeCloseTo(rate, 6);
    const { pass, reached } = drain(forecast(run, 0));
    expect([reached, run.cursor.pass]).toEqual([true, 200]);
    drain(run.seek(startOfPass(ORIGIN, pass.at(-1))));
    expect(measureResidual(run.source).max).toBeLessThan(1e-6);
    drain(run.seek(startOfPass(ORIGIN, pass.at(-1) - 1)));
    expect(measureResidual(run.source).max).toBeGreaterThan(1e-6);
  });

  test("has no rate for a residual that jumps about", () => {
    const run = runAt({ ...TWO_RODS, solver: { omega: 2.6 } }, startOfPass(ORIGIN, 72));
    expect(recentRate(run.passes.samples, run.model.size)).toBeNull();
  });

  test("has no rate for a residual that grows", () => {
    const run = runAt(stretchedChain(5, { omega: 2.5 }), startOfPass(ORIGIN, 20));
    expect(recentRate(run.passes.samples, run.model.size)).toBeNull();
  });
});

test("the heat map holds each constraint's residual after each pass", () => {
  const run = runAt(TWO_RODS, startOfPass(ORIGIN, 2));
  expect(run.passes.samples.map(({ heat }) => [...heat])).toEqual([
    [1, 1],
    [1, 0],
    [0.5, 0],
  ]);
});

test("a row of a large heat map is the worst of its constraints", () => {
  const scene = stretchedChain(1000);
  const run = runAt(scene, startOfPass(ORIGIN, 1));
  const errors = [0, 1, 2, 3, 4].map((c) => measure(run.source, c).error);
  expect(run.heatRows.perRow).toBe(5);
  expect(run.passes.samples[1].heat[0]).toBe(Math.fround(Math.max(...errors)));
});

describe("who broke it", () => {
  test("is the neighbour that was solved after it", () => {
    const run = runAt(TWO_RODS, startOfPass(ORIGIN, 2));
    expect(drain(findDisturbances(run, { sort: "constraint", index: 0 }))).toMatchObject([
      { title: "c1", change: 0.5, cursor: { pass: 1, item: 1 } },
    ]);
    expect(drain(findDisturbances(run, { sort: "constraint", index: 1 }))).toEqual([]);
  });

  test("is nobody before it has been solved", () => {
    expect(drain(findDisturbances(runAt(TWO_RODS, ORIGIN), { sort: "constraint", index: 0 }))).toBeNull();
  });

  test("adds up to its error, with the predict phase, across a frame's end", () => {
    const run = runAt(swingingChain(5), { ...startOfPass(startOfFrame(20), 0), item: 2 });
    const found = drain(findDisturbances(run, { sort: "constraint", index: 2 }));
    expect(found.map(({ title }) => title).sort()).toEqual(["chain.link[1]", "chain.link[3]", "predict"]);
    expect(found.reduce((sum, { change }) => sum + change, 0)).toBeCloseTo(measure(run.source, 2).error, 13);
  });
});

describe("another run stands", () => {
  const leader = swingingChain(3, { passes: 10 });

  test("at the same simulated time between frames", () => {
    const slower = modelFrom({ ...leader, world: { dt: 1 / 30 } });
    expect(alignedCursor(runAt(leader, startOfFrame(62)), slower)).toEqual(startOfFrame(31));
  });

  test("after as many passes inside a frame", () => {
    const substepped = modelFrom(swingingChain(3, { passes: 1, substeps: 10 }));
    const cursor = alignedCursor(runAt(leader, startOfPass(startOfFrame(2), 4)), substepped);
    expect(cursor).toEqual({ frame: 2, substep: 3, role: Role.solve, pass: 1, item: 0 });
  });

  test("after all its passes, when the leader's are over", () => {
    const longer = modelFrom(swingingChain(3, { passes: 25 }));
    expect(alignedCursor(runAt(leader, startOfPass(ORIGIN, 10)), longer).pass).toBe(25);
  });
});
