import { expect, test } from "vitest";
import { heatGrid } from "../../../../webview/charts/heat-grid";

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
