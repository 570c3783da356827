import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  comparison,
  energyByFrame,
  convergenceText,
  hasResidual,
  passesCaption,
  residualByPass,
} from "../../../../webview/charts/residual-plots";
import { roundUp } from "../../../../webview/charts/run-series";
import { dataOf } from "../../../../webview/charts/line-plot";
import { aboutRun } from "../../../../webview/view-data";
import { TWO_RODS, viewDataAfter } from "../panels/support";

test("the predicted line goes on halving two rods' residual, and the caption counts the passes", async () => {
  const data = await viewDataAfter(TWO_RODS, "pass", 6);
  const { series, rules } = residualByPass(data);
  expect(Array.from(series[0].y)).toEqual([1, 1, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32]);
  expect(series[2]).toMatchObject({
    line: "guide",
    x: [6, 7, 8, 9, 10],
    y: [32, 64, 128, 256, 512].map((n) => 1 / n),
  });
  expect(rules).toEqual([{ x: 8, label: "budget" }]);
  // 2^-20 is the first power of two under 1e-6.
  expect(convergenceText(data)).toEqual(["Rate 0.5 a pass", "15 more passes to reach 1e-6"]);
});

test.each([6, 30])(
  "rewound from pass %i, the passes left are counted from the one on show",
  async (passes) => {
    const data = await viewDataAfter(TWO_RODS, "pass", passes);
    const rewound = {
      ...data,
      run: { ...data.run, residual: [1 / 8, 0], cursor: { ...data.run.cursor, pass: 4 } },
    };
    expect(convergenceText(rewound)[1]).toBe("17 more passes to reach 1e-6");
  },
);

test("while the rate is still changing, the passes left are those that it really takes", async () => {
  const lesson = JSON.parse(readFileSync("lessons/order.scene.json", "utf8"));
  const outlook = async (passes) => convergenceText(await viewDataAfter(lesson, "pass", passes)).at(-1);
  const left = parseInt(await outlook(4));
  expect(left).toBeGreaterThan(250);
  expect(await outlook(4 + left - 1)).toBe("1 more pass to reach 1e-6");
  expect(await outlook(4 + left)).toBe("now under 1e-6");
});

test("a solve that cannot converge is promised nothing", async () => {
  const particles = TWO_RODS.particles.with(2, { position: [4, 0], pinned: true });
  const data = await viewDataAfter({ ...TWO_RODS, particles }, "pass", 5);
  expect(convergenceText(data).at(-1)).toBe("still over 1e-6 at pass 100,000");
});

test("a moving scene is told what its own passes did, and nothing of passes that it does not have", async () => {
  const builders = [{ type: "chain", from: [0, 0], to: [0, -2], links: 20, endMass: 700 }];
  const data = await viewDataAfter({ world: {}, solver: { passes: 5 }, builders }, "frame", 3);
  expect(convergenceText(data).at(-1)).toBe("over 1e-6 after its 5 passes");
  expect(residualByPass(data).series.map(({ label }) => label)).toEqual(["max", "rms"]);
});

test("the Energy plot has every run, at the frames of the scene's own that end at the same time", async () => {
  const compare = [{ title: "Half rate", world: { dt: 1 / 30 } }];
  const data = await viewDataAfter(
    { world: { gravity: [0, -10] }, particles: [{ position: [0, 9] }], compare },
    "frame",
    60,
  );
  const ends = energyByFrame(data).series.map(({ label, x, y }) => [label, x.length, x.at(-1), y.at(-1)]);
  expect(ends).toEqual([
    ["This scene", 61, 60, expect.closeTo(-50 / 60)],
    ["Half rate", 31, 60, expect.closeTo(-50 / 30)],
  ]);
});

test("compared runs each get a line of residuals by pass, and only the scene's own has a forecast", async () => {
  const data = await viewDataAfter(
    { ...TWO_RODS, compare: [{ title: "Timid", solver: { omega: 0.5 } }] },
    "pass",
    6,
  );
  const lines = dataOf(residualByPass(data)).map(({ label, y }) => [label, y.at(-1)]);
  expect(lines).toEqual([
    ["This scene", 1 / 32],
    ["Timid", data.snapshot.runs[1].residual[0]],
  ]);
  expect(convergenceText(data)).toHaveLength(2);
  expect(convergenceText(aboutRun(data, 1))).toEqual([expect.stringMatching(/^Rate 0\.[6-9]/)]);
});

test("a scene with only springs says why its plot is empty", async () => {
  const data = await viewDataAfter({
    ...TWO_RODS,
    constraints: [{ type: "spring", a: 0, b: 1, stiffness: 1 }],
  });
  expect(residualByPass(data).empty).toBe("Nothing takes part in the passes");
});

test("a falling particle's total energy stays near 0 while its kinetic energy grows", async () => {
  const data = await viewDataAfter(
    { world: { gravity: [0, -10] }, particles: [{ position: [0, 100] }] },
    "frame",
    60,
  );
  const [total, kinetic] = energyByFrame(data).series.map(({ y }) => y[y.length - 1]);
  expect(kinetic).toBeCloseTo(50);
  // Semi-implicit Euler loses g² h t / 2.
  expect(total).toBeCloseTo(-50 / 60);
});

test("variants are plotted against what each has spent", async () => {
  const compare = [{ solver: { passes: 1, substeps: 3 } }];
  const data = await viewDataAfter({ ...TWO_RODS, world: {}, compare }, "frame", 2);
  const spent = comparison(data, "projections", "max").series.map(({ x }) => Array.from(x));
  expect(spent).toEqual([
    [16, 32],
    [6, 12],
  ]);
});

test("an axis of counts ends on a round number that holds them", () => {
  expect([0, 10, 11, 76, 100, 101, 4200].map(roundUp)).toEqual([10, 10, 15, 100, 100, 150, 5000]);
});

test("passes on velocities draw their error beside the positions', and the second stage is marked", async () => {
  const scene = {
    ...TWO_RODS,
    solver: { method: "impulses", passes: 3, positionPasses: 1 },
    world: { gravity: [0, 0] },
    particles: TWO_RODS.particles.with(2, { position: [4, 0], velocity: [8, 0] }),
  };
  const { series, rules } = residualByPass(await viewDataAfter(scene, "frame", 1));
  expect(series.map(({ label }) => label)).toEqual(["position", "velocity"]);
  expect(Array.from(series[0].y).slice(0, 4)).toEqual([1, 1, 1, 1]);
  expect(Array.from(series[1].y)).toEqual([8, 4, 2, 1, 1]);
  expect(rules).toEqual([{ x: 3, label: "position passes", before: "velocity passes" }]);

  const compared = await viewDataAfter(
    { ...scene, solver: {}, compare: [{ solver: scene.solver }] },
    "frame",
    1,
  );
  expect(compared.run.passes.velocityError).toBeNull();
  const plots = [0, 1].map((inspected) =>
    residualByPass({ ...compared, snapshot: { ...compared.snapshot, inspected } }),
  );
  expect(plots.map(({ series, rules }) => [series.length, rules.length])).toEqual([
    [2, 0],
    [3, 1],
  ]);
});

test("rounding is no residual to plot", async () => {
  const after = (name) =>
    viewDataAfter(JSON.parse(readFileSync(`lessons/${name}.scene.json`, "utf8")), "frame", 40);
  expect(hasResidual(await after("ropes"))).toBe(false);
  expect(hasResidual(await after("stiff-spring"))).toBe(false);
  expect(hasResidual(await after("heavy-load"))).toBe(true);
});

test("during a warm start, the caption says that the passes are an earlier substep's", async () => {
  const scene = { ...TWO_RODS, world: {}, solver: { method: "soft-step", passes: 1, substeps: 2 } };
  // A substep is 9 items: accelerate, 2 warm starts, 2 soft, integrate, 2 relaxed, and its end.
  const captionAfter = async (items) => passesCaption(await viewDataAfter(scene, "projection", items))[0];
  expect(await captionAfter(10)).toBe("Earlier passes: frame 1, substep 1");
  expect(await captionAfter(12)).not.toMatch(/Earlier/);
  expect(await captionAfter(19)).toBe("Earlier passes: frame 1, substep 2");
});
