import { expect, test } from "vitest";
import { readWithFlags, withSolverFlags } from "../../../src/cli/solver-flags";
import { readScene } from "../../../src/compile/read-scene";

const context = { err: expect.unreachable };

const SCENE = `{
  // kept
  "solver": { "iterations": 3 },
  "world": { "dt": 0.02 },
  "particles": [{ "position": [0, 0], "pinned": true }, { "position": [1, 0] }, { "position": [2, 0] }],
  "constraints": [{ "a": 0, "b": 1 }, { "a": 1, "b": 2 }],
  "events": [{ "frame": 21, "impulse": [0, 1], "on": "P2" }, { "frame": 6, "move": "P0", "to": [0, 1], "frames": 5 }]
}`;
const JOINT_FILE = `world {
  entity a { position = (0, 0, 0) dynamic = false }
  entity b { position = (1, 0, 0) mass = 1 }
}
systems {
  integrate { dt = 0.02 }
  joint { on = a; other = b; type = distance; length = 1; iterations = 2 }
}`;

test.each([
  [SCENE, "json", { passes: 7, substeps: 2, order: "c1,c0", method: "jacobi", omega: 0.5 }, "json"],
  [SCENE, "json", { dt: 0.01 }, "json"],
  [JOINT_FILE, "pwe", { passes: 7 }, "pwe"],
  [JOINT_FILE, "pwe", { passes: 7, substeps: 2 }, "json"],
])("the text that has the flags in it is the scene that run runs (%#)", (text, format, flags, becomes) => {
  const { scene } = readScene(text, { format });
  const written = withSolverFlags(scene, flags, context);
  const { model } = readScene(written.text, { format: becomes }).scene;
  expect(model).toEqual(readWithFlags(scene, flags, context).varied.model);
  expect(model).not.toEqual(scene.model);
  expect([written.format, written.text.includes("// kept")]).toEqual([becomes, text === SCENE]);
});

test("without flags it is the same scene", () => {
  const { scene } = readScene(SCENE);
  expect(withSolverFlags(scene, {}, context)).toBe(scene);
});
