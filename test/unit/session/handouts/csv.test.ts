import { expect, test } from "vitest";
import { drain } from "../../../../src/base/slices";
import { Table } from "../../../../src/session/handouts/csv";
import { startOfFrame } from "../../../../src/solver/cursor";
import { Run } from "../../../../src/timeline/run";
import { TWO_RODS, modelOf } from "../../verify/support";

const tableOf = (run: Run) => new Table([{ title: "", run }]);
const csvOf = (scene: object, to: number) => {
  const table = tableOf(Run.of(modelOf(scene)));
  return drain(table.csv({ from: table.first, to }));
};

test("a still solve has a row for the start and for each pass", () => {
  expect(csvOf(TWO_RODS, 2).split("\n")).toEqual([
    "pass,residual.max,residual.rms,c0.error,c1.error,P0.x,P0.y,P1.x,P1.y,P2.x,P2.y",
    "0,1,1,1,1,0,0,2,0,4,0",
    `1,1,${Math.sqrt(0.5)},1,0,0,0,2,0,3,0`,
    `2,0.5,${Math.sqrt(0.125)},0.5,0,0,0,1.5,0,2.5,0`,
    "",
  ]);
});

test("a moving scene's rows end on the run's own bits, and the run is left where it was", () => {
  const run = Run.of(modelOf({ ...TWO_RODS, solver: { passes: 2, substeps: 2 }, world: {} }));
  drain(run.seek(startOfFrame(3)));
  const rows = drain(tableOf(run).csv({ from: 1, to: 3 }))
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",").map(Number));
  expect(rows.slice(0, 4).map((row) => row.slice(0, 3))).toEqual([
    [1, 1, 0],
    [1, 1, 1],
    [1, 1, 2],
    [1, 2, 0],
  ]);
  expect(rows).toHaveLength(18);
  expect(rows[17].slice(-2)).toEqual([...run.source.system.pose.subarray(6, 8)]);
  expect(run.tick).toBe(3);
});

test("without positional constraints there is a row for each substep", () => {
  expect(
    csvOf({ world: {}, particles: [{ position: [0, 0] }] }, 5)
      .trim()
      .split("\n"),
  ).toHaveLength(6);
});

test.each([
  ["=1+1", "'=1+1.x"],
  ["-a", "'-a.x"],
  [" @sum", "' @sum.x"],
  ['+a,"b"', `"'+a,""b"".x"`],
  ["a;=1", '"a;=1.x"'],
])("the id %j stays text", (id, cell) => {
  expect(csvOf({ particles: [{ id, position: [0, 0] }] }, 0)).toContain(`residual.rms,${cell},`);
});

test("a table too large for a spreadsheet is refused before any work", () => {
  const table = tableOf(Run.of(modelOf(TWO_RODS)));
  expect(table.refusal({ from: 0, to: 1e6 })).toMatch(
    /the most is 10,000,000 cells, which is 909,090 passes$/,
  );
  expect(table.refusal({ from: 0, to: 909_089 })).toBeNull();
});
