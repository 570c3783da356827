import { expect, test } from "vitest";
import { fitColumns } from "../../../../webview/panels/tables/columns";
import { constraintRows } from "../../../../webview/panels/tables/constraint-rows";
import { nodeRows } from "../../../../webview/panels/tables/node-rows";
import { TWO_RODS, viewDataAfter } from "./support";

const cells = ({ columns }, row) =>
  Object.fromEntries(columns.map((column) => [column.name, column.text(row)]));

test("a constraint's turn is its place in the pass's order", async () => {
  const rows = constraintRows(await viewDataAfter({ ...TWO_RODS, solver: { order: "reverse" } }));
  expect(cells(rows, 0)).toEqual({
    id: "c0",
    type: "rod",
    ends: "P0 – P1",
    turn: "2",
    error: "1",
    state: "active",
  });
  expect(rows.next).toBe(1);
});

test("a contact follows the constraints, and bears the weight that rests on it", async () => {
  const scene = {
    world: { gravity: [0, -10], ground: { y: 0 } },
    particles: [{ position: [0, 0], mass: 2 }],
  };
  const rows = constraintRows(await viewDataAfter(scene, "pass", 0));
  expect([rows.count, rows.itemCount]).toEqual([1, 0]);
  const solved = constraintRows(await viewDataAfter(scene, "projection", 2));
  expect(cells(solved, 0)).toMatchObject({
    id: "P0~ground",
    type: "contact",
    ends: "P0 – ground",
    force: "20",
    state: "active",
  });
});

test("bodies follow the particles, with their spin", async () => {
  const bodies = [
    { position: [0, 1, 2], angularVelocity: [0, 3, 4] },
    { position: [5, 0, 0], motion: "static" },
  ];
  const rows = nodeRows(
    await viewDataAfter({ world: {}, particles: [{ position: [0, 0], pinned: true }], bodies }),
  );
  expect(cells(rows, 0)).toMatchObject({ id: "P0", spin: "–", mass: "pinned" });
  expect(cells(rows, 1)).toMatchObject({ id: "B0", y: "1", z: "2", spin: "5", mass: "1" });
  expect(cells(rows, 2)).toMatchObject({ mass: "static" });
});

test("a narrow table leaves out its lesser columns, but never the first", () => {
  const columns = [0, 2, 0, 1].map((priority) => ({ priority, width: 100 }));
  const kept = (room) => fitColumns(columns, room).map(({ priority }) => priority);
  expect([500, 400, 50].map(kept)).toEqual([
    [0, 2, 0, 1],
    [0, 0, 1],
    [0, 0],
  ]);
});

test("a resting contact keeps its load until its warm start, and is never apart", async () => {
  const scene = {
    solver: { method: "impulses", passes: 1, positionPasses: 0 },
    world: { gravity: [0, -10], ground: { y: 0 } },
    particles: [{ position: [0, 0], mass: 2 }],
  };
  const after = async (items) => cells(constraintRows(await viewDataAfter(scene, "projection", items)), 0);
  expect(await after(5)).toMatchObject({ force: "20", state: "active" });
  expect(await after(6)).toMatchObject({ force: "20", state: "active" });
});

test("under AVBD too, a contact shows its load before its warm start", async () => {
  const scene = {
    solver: { method: "avbd", passes: 1 },
    world: { gravity: [0, -10], ground: { y: 0 } },
    particles: [{ position: [0, 0], mass: 2 }],
  };
  const data = await viewDataAfter(scene, "projection", 7);
  expect(data.run.next).toMatchObject({ sweep: "warm start", contact: 0 });
  expect(cells(constraintRows(data), 0).force).toMatch(/^[1-9]/);
});
