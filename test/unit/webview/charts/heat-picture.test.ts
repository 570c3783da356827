import { expect, test } from "vitest";
import { Names } from "../../../../src/protocol";
import { heatGrid, HeatColours, rowLabels } from "../../../../webview/charts/heat-picture";
import { ErrorScale } from "../../../../webview/stage/colour-scales";
import { LIGHT_PALETTE } from "../../../../webview/stage/palette";

function grid(columns: number[][], passes: number[], last: number, width: number, height: number) {
  const rows = columns[0].length;
  const heat = {
    rows,
    perRow: 1,
    constraints: new Int32Array(rows),
    values: Float32Array.from(columns.flat()),
  };
  const result = heatGrid(heat, Float64Array.from(passes), last, { width, height });
  return { ...result, values: [...result.values] };
}

test("with room to spare, a cell is one constraint after one pass", () => {
  expect(
    grid(
      [
        [1, 2],
        [3, -4],
      ],
      [0, 1],
      2,
      100,
      100,
    ),
  ).toEqual({ columns: 3, rows: 2, filled: 2, values: [1, 2, 3, -4, 0, 0] });
});

test("a cell that covers several shows the worst, with its sign", () => {
  expect(
    grid(
      [
        [1, -5, 2, 1],
        [3, 0, 0, 4],
      ],
      [0, 1],
      1,
      1,
      2,
    ).values,
  ).toEqual([-5, 4]);
});

test("a NaN is worse than any number, whichever comes first", () => {
  expect(grid([[NaN, 9, 9, NaN]], [0], 0, 1, 2).values).toEqual([NaN, NaN]);
});

test("between sparse samples the earlier one holds", () => {
  expect(grid([[1], [2]], [0, 3], 4, 100, 100)).toMatchObject({ filled: 4, values: [1, 1, 1, 2, 0] });
});

const colours = (...values: number[]) =>
  new HeatColours(Float32Array.from(values), new ErrorScale(1, LIGHT_PALETTE), 1e-9);

test("a tenth off the worst error shows, as do its sign and a NaN", () => {
  const scale = colours(0.5, NaN, Infinity);
  expect(scale.limit).toBe(0.5);
  expect(new Set([0.5, 0.45, 0, -0.5, NaN].map((error) => scale.of(error).formatHex())).size).toBe(5);
});

test("a map of nothing but rounding stays grey", () => {
  const scale = colours(3e-15, -1e-15);
  expect(scale.of(3e-15)).toEqual(scale.of(0));
});

const names = new Names([{ ids: ["rightShoulder", "rightElbow", "c2", "chain.link[12]"] }]);
const heat = { rows: 4, perRow: 1, constraints: Int32Array.of(0, 1, 2, 3), values: new Float32Array() };
const labels = (width: number) => rowLabels(heat, names, 0, 100, width).map(({ text }) => text);

test("a wide map spells its rows' ids out, but for a builder's", () => {
  expect(labels(400)).toEqual(["rightShoulder", "rightElbow", "c2", "[12]"]);
});

test("a narrow map keeps both ends of an id", () => {
  expect(labels(180)).toEqual(["rightS…er", "rightE…ow", "c2", "[12]"]);
});
