import { expect, test } from "vitest";
import { readingAt } from "../../../../webview/charts/line-plot";
import { layPlot } from "../../../../webview/charts/plot-shapes";
import { comparison, energyByFrame } from "../../../../webview/charts/residual-plots";
import { scenePlot } from "../../../../webview/charts/scene-plots";
import { TWO_RODS, viewDataAfter } from "../panels/support";

const widthOf = (text) => 6 * text.length;
const lay = (plot) => layPlot(plot, { left: 0, right: 400, top: 0, bottom: 200 }, { size: 10, widthOf });
/** The pixels between a series' highest and lowest point. */
function heightOf(plot, place) {
  const heights = Array.from(plot.series[place].y, lay(plot).y.place);
  return Math.max(...heights) - Math.min(...heights);
}

test("a still solve that diverges leaves the others most of the plot", async () => {
  const compare = [{ solver: { method: "jacobi", omega: 9 } }];
  const plot = comparison(await viewDataAfter({ ...TWO_RODS, compare }, "pass", 40), "passes", "max");
  expect(plot.series[1].y.at(-1)).toBeGreaterThan(1e30);
  expect(heightOf(plot, 0)).toBeGreaterThan(150);
  expect(lay(plot).notes.map(({ text }) => text)).toEqual(["↑ off the scale"]);
});

const SPRING = {
  world: {},
  particles: [{ position: [0, 0], pinned: true }, { position: [0, -1.2] }],
  constraints: [{ type: "spring", a: 0, b: 1, length: 1, stiffness: 200 }],
  plots: ["P1.y"],
};
const EULER = { solver: { mistakes: ["explicit-euler"] } };

test("a run that gains energy does not flatten the others, long before it has diverged", async () => {
  const data = await viewDataAfter({ ...SPRING, compare: [EULER] }, "frame", 200);
  expect(data.snapshot.runs[1].ending).toBeNull();
  for (const plot of [scenePlot(data, 0, "frames"), energyByFrame(data)])
    expect(plot.series.map(({ wild }) => wild)).toEqual([false, true]);
  expect(heightOf(scenePlot(data, 0, "frames"), 0)).toBeGreaterThan(80);
});

test("a run that is only far larger stays whole", async () => {
  const compare = [{ set: { P1: { mass: 1000 }, c0: { stiffness: 2e5 } } }];
  const data = await viewDataAfter({ ...SPRING, plots: ["c0.force"], compare }, "frame", 200);
  expect(lay(scenePlot(data, 0, "frames")).notes).toEqual([]);
  expect(heightOf(scenePlot(data, 0, "frames"), 1)).toBeLessThanOrEqual(200);
});

test("of lines that lie on each other, each is narrower than the one under it, and has its symbols apart", async () => {
  const data = await viewDataAfter({ ...TWO_RODS, compare: [{}, {}] }, "pass", 10);
  const plot = comparison(data, "passes", "max");
  const { shapes } = lay(plot);
  const widths = plot.series.map(({ color }) => shapes.find(({ stroke }) => stroke === color).width);
  expect(widths[0] - widths[1]).toBeGreaterThan(1.5);
  expect(widths[1] - widths[2]).toBeGreaterThan(1.5);
  const firsts = plot.series.map(({ color }) => shapes.find(({ fill }) => fill === color));
  const places = firsts.map(({ at, points }) => (at ?? points[0])[0]);
  expect(Math.min(places[1] - places[0], places[2] - places[1])).toBeGreaterThan(20);
});

test("labels at one place take a row each", () => {
  const rules = ["now", "unstable"].map((label) => ({ x: 1, label }));
  const series = [{ label: "a", color: "red", x: [0, 1, 2], y: [1, NaN, 2] }];
  const { notes } = lay({ title: "", x: {}, y: {}, rules, series });
  expect(new Set(notes.map(({ y }) => y)).size).toBe(3);
});

test("ticks differ however little the values do", () => {
  const series = [{ label: "a", color: "red", x: [0, 1], y: [-2.0000001, -2.0000004] }];
  const texts = lay({ title: "", x: {}, y: {}, series }).y.ticks.map(({ text }) => text);
  expect(new Set(texts).size).toBe(texts.length);
});

test("a value that was not sampled at that very place is marked", () => {
  const series = { label: "a", color: "red", x: [0, 4, 8], y: [1, 2, 3] };
  expect([-1, 4, 5, 8, 9].map((x) => readingAt(series, x, 3))).toEqual(["", "2", "≈2", "3", ""]);
});

test("a line that has left the plot does not come back to cross it", async () => {
  const plot = scenePlot(await viewDataAfter({ ...SPRING, compare: [EULER] }, "frame", 400), 0, "frames");
  const { shapes, x } = lay(plot);
  const reach = ({ color }) =>
    Math.max(
      ...shapes.filter(({ stroke }) => stroke === color).flatMap(({ points }) => points.map(([at]) => at)),
    );
  expect(reach(plot.series[0])).toBeCloseTo(x.place(400));
  expect(reach(plot.series[1])).toBeLessThan(x.place(100));
});

test("a plot that the scene asks for shows a gain of energy that the built-in one leaves out", async () => {
  const scene = { ...SPRING, world: { gravity: [0, 0] }, plots: ["energy"], compare: [EULER] };
  const data = await viewDataAfter(scene, "frame", 80);
  expect(lay(energyByFrame(data)).notes).toHaveLength(1);
  expect(lay(scenePlot(data, 0, "frames")).notes).toEqual([]);
});

test("an exact run leaves the others most of the plot, and lies on a row of its own", async () => {
  const builders = [{ type: "chain", from: [0, 0], to: [3, 0], links: 10, endMass: 100 }];
  const scene = { world: {}, builders, compare: [{ solver: { method: "direct" } }] };
  const plot = comparison(await viewDataAfter(scene, "frame", 30), "passes", "max");
  const { y } = lay(plot);
  expect(y.ticks[0]).toEqual({ at: 200, text: "<0.01" });
  expect(y.place(plot.series[1].y.at(-1))).toBe(200);
  expect(y.place(0.01) - y.place(0.1)).toBeGreaterThan(60);
});

const bare = (x, rules = []) => ({ title: "", x, y: {}, series: [], rules });

test.each([
  [2, "position passes →", true],
  [9, "← velocity passes", false],
])("a divider at %i is labelled for the side that the label is on", (at, text, isRight) => {
  const rule = { x: at, label: "position passes", before: "velocity passes" };
  const { notes, rules } = lay(bare({ include: [0, 11] }, [rule]));
  expect(notes.map((note) => [note.text, note.x > rules[0]])).toEqual([[text, isRight]]);
});

test("a narrow axis has a number besides 0 that its name does not hide", () => {
  const plot = bare({ label: "projections", whole: true, include: [0, 15_000] });
  const { x } = layPlot(plot, { left: 0, right: 180, top: 0, bottom: 200 }, { size: 10, widthOf });
  expect(x.ticks[1].at + widthOf(x.ticks[1].text) / 2).toBeLessThan(180 - widthOf("projections") - 6);
});
