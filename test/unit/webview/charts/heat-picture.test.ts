import { expect, test } from "vitest";
import { Names } from "../../../../src/protocol";
import { lettering } from "../../../../webview/charts/axes";
import { heatCells, heatGrid, layHeat, rowLabels } from "../../../../webview/charts/heat-picture";
import { aboutRun } from "../../../../webview/view-data";
import { TWO_RODS, viewDataAfter } from "../panels/support";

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

const room = (right: number) => ({ left: 0, right, top: 0, bottom: 100 });

test("each run's cells have the colours that its errors have on the stage", async () => {
  const data = await viewDataAfter({ ...TWO_RODS, compare: [{ solver: { omega: 1.5 } }] }, "pass", 3);
  const lastColumns = [0, 1].map((place) => {
    const about = aboutRun(data, place);
    const cells = heatCells(layHeat(about, 3, room(400), lettering(11)), data.errorScale);
    const fills = cells.slice(-2).map(({ fill }) => fill);
    expect(fills).toEqual(Array.from(about.run.errors, (error) => data.errorScale.stroke(error)));
    return fills;
  });
  expect(lastColumns[0]).not.toEqual(lastColumns[1]);
});

const names = new Names([{ ids: ["rightShoulder", "rightElbow", "c2", "chain.link[12]"] }]);
const heat = { rows: 4, perRow: 1, constraints: Int32Array.of(0, 1, 2, 3), values: new Float32Array() };
const labels = (width: number) =>
  rowLabels(heat, ({ index }) => names.at(index), room(width), lettering(11)).map(({ text }) => text);

test("a wide map spells its rows' ids out, but for a builder's", () => {
  expect(labels(400)).toEqual(["rightShoulder", "rightElbow", "c2", "[12]"]);
});

test("a narrow map leaves out an id that does not fit", () => {
  expect(labels(200)).toEqual(["", "rightElbow", "c2", "[12]"]);
});
