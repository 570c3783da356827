import { expect, test } from "vitest";
import {
  comparison,
  energyByFrame,
  forecastText,
  residualByPass,
  roundUp,
} from "../../../../webview/charts/residual-plots";
import { TWO_RODS, viewDataAfter } from "../panels/support";

test("the predicted line goes on halving two rods' residual, and the caption counts the passes", async () => {
  const data = await viewDataAfter(TWO_RODS, "pass", 6);
  const { series, rules } = residualByPass(data);
  expect(Array.from(series[0].y)).toEqual([1, 1, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32]);
  expect(series[2]).toMatchObject({ line: "guide", x: [6, 10], y: [1 / 32, expect.closeTo(1 / 512, 12)] });
  expect(rules).toEqual([{ x: 8, label: "budget" }]);
  // 2^-20 is the first power of two under 1e-6.
  expect(forecastText(data)).toEqual({
    rate: "Rate 0.5 a pass",
    outlook: "15 more passes to reach 1e-6",
  });
});

test.each([6, 30])(
  "rewound from pass %i, the passes left are counted from the one on show",
  async (passes) => {
    const data = await viewDataAfter(TWO_RODS, "pass", passes);
    const rewound = { ...data, run: { ...data.run, cursor: { ...data.run.cursor, pass: 4 } } };
    expect(forecastText(rewound)?.outlook).toBe("17 more passes to reach 1e-6");
  },
);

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
