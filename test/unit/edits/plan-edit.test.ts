import { describe, expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { applySplices } from "../../../src/base/splices";
import { changeScene } from "../../../src/edits/change-scene";
import { planEdit } from "../../../src/edits/plan-edit";
import { sceneAtMomentSliced } from "../../../src/edits/scene-at-moment";
import type { SceneEdit } from "../../../src/edits/scene-edit";
import { startOfFrame } from "../../../src/solver/cursor";
import { Solver } from "../../../src/solver/solver";
import { PAIR, TWO_RODS, byId, edited, essence, read } from "../compile/support";

const FIRST = '    { "type": "rod", "a": "P0", "b": "P1", "length": 1 }, // first\n';
const SECOND = '    { "type": "rod", "a": "P1", "b": "P2" }\n';

describe.each(["\n", "\r\n"])("with %j line ends", (lineEnd) => {
  const local = (text: string) => text.replaceAll("\n", lineEnd);
  test.each<[SceneEdit, ...[string, string][]]>([
    [
      { type: "move", node: 2, to: [5, 1, 0] },
      ["[4, 0]", "[5, 1]"],
      ['"b": "P2" }', '"b": "P2", "length": 2 }'],
    ],
    [{ type: "pin", node: 1, pinned: true }, ["[2, 0] }", '[2, 0], "pinned": true }']],
    [{ type: "pin", node: 0, pinned: false }, [', "pinned": true', ""]],
    [
      { type: "addParticle", at: [1, 2, 0] },
      ["[4, 0] }\n", '[4, 0] },\n    { "id": "P3", "position": [1, 2] }\n'],
    ],
    [
      { type: "link", a: 0, b: 2, kind: "rope" },
      ['"P2" }\n', '"P2" },\n    { "type": "rope", "a": "P0", "b": "P2" }\n'],
    ],
    [{ type: "delete", item: { sort: "constraint", index: 1 } }, [SECOND, ""], ["}, // first", "} // first"]],
    [
      { type: "delete", item: { sort: "constraint", index: 0 } },
      [FIRST + '    { "type"', '    // first\n    { "id": "c1", "type"'],
    ],
    [
      { type: "reorder", constraint: 0, before: null },
      [
        FIRST + SECOND,
        '    { "id": "c1", "type": "rod", "a": "P1", "b": "P2" },\n    { "id": "c0", "type": "rod", "a": "P0", "b": "P1", "length": 1 } // first\n',
      ],
    ],
    [{ type: "solver", set: { passes: null, order: ["c1"] } }, ['"passes": 2', '"order": ["c1"]']],
    [
      { type: "compare", variants: [{ solver: { omega: 0.5 } }] },
      ["  ]\n}", '  ],\n  "compare": [\n    { "solver": { "omega": 0.5 } }\n  ]\n}'],
    ],
    [
      { type: "addEvents", events: [{ type: "move", frame: 3, node: 0, to: [1, 0, 0], frames: 2 }] },
      ["  ]\n}", '  ],\n  "events": [\n    { "frame": 3, "move": "P0", "to": [1, 0], "frames": 2 }\n  ]\n}'],
    ],
  ])("%j changes just this", (edit, ...replacements) => {
    const expected = replacements.reduce((text, [from, to]) => text.replace(from, to), TWO_RODS);
    expect(edited(read(local(TWO_RODS)), edit)).toBe(local(expected));
  });
});

test("an empty scene can be built up from the view", () => {
  const edits: SceneEdit[] = [
    { type: "addParticle", at: [0, 0, 0] },
    { type: "addParticle", at: [1, 0, 0] },
    { type: "link", a: 0, b: 1, kind: "spring" },
    { type: "solver", set: { passes: 3 } },
  ];
  expect(edits.reduce((text, edit) => edited(read(text), edit), "{}")).toBe(`{
  "solver": { "passes": 3 },
  "particles": [
    { "position": [0, 0] },
    { "position": [1, 0] }
  ],
  "constraints": [
    { "type": "spring", "a": "P0", "b": "P1",
      "stiffness": 20 }
  ]
}`);
});

test("an edit finds keys in another engine's spelling", () => {
  const scene = read(
    '{ "Solver": { "iterations": 2 }, "particles": [{ "pos": { "x": 0, "y": 0 }, "static": true }] }',
  );
  expect(edited(scene, { type: "solver", set: { passes: 5 } })).toContain('"Solver": { "iterations": 5 }');
  expect(edited(scene, { type: "move", node: 0, to: [1, 2, 0] })).toContain('"pos": [1, 2],');
  expect(edited(scene, { type: "pin", node: 0, pinned: false })).not.toContain("static");
});

test("deleting a member of a soft body keeps the body", () => {
  const particles = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  const scene = read({
    particles: particles.map((position) => ({ position })),
    constraints: [{ type: "shapeMatch", particles: [0, 1, 2, 3], rest: particles }],
  });
  expect(JSON.parse(edited(scene, { type: "delete", item: { sort: "node", index: 1 } })).constraints).toEqual(
    [{ type: "shapeMatch", particles: [0, "P2", "P3"], rest: particles.toSpliced(1, 1) }],
  );
});

const BUILT = {
  world: { ground: { y: -3 } },
  builders: [
    { type: "softCube", count: 2, edges: true, pressure: 1.5, velocity: [1, 0, 0], color: "teal" },
    {
      type: "chain",
      from: [5, 0],
      to: [8, 1],
      links: 3,
      length: 5,
      endMass: 7,
      link: { type: "spring", stiffness: 90 },
    },
    { type: "chain", from: [0, 9], to: [1, 9], links: 1 },
  ],
  particles: PAIR,
  bodies: [{ position: [9, 9, 0], angularVelocity: [1, 2, 3] }],
  constraints: [
    { a: "chain[3]", b: 1 },
    { type: "hinge", a: "chain2[0]", b: "B0", anchorA: [1, 0, 0] },
  ],
  events: [
    { frame: 2, remove: "c0" },
    { frame: 3, move: 0, to: [1, 1], frames: 8 },
    { frame: 8, impulse: [1, 0], on: 1 },
  ],
};

test("what a builder made asks for the builder to be expanded, which changes no item", () => {
  const scene = read(BUILT);
  expect(planEdit(scene, { type: "pin", node: 9, pinned: true })).toEqual({ expandFirst: 1 });
  for (const entry of [0, 1, 2]) {
    const { model } = read(edited(scene, { type: "expandBuilder", entry }));
    expect(byId(model)).toEqual(byId(scene.model));
    expect(model.world).toEqual(scene.model.world);
  }
  const only = read({ ...BUILT, builders: BUILT.builders.slice(0, 1), constraints: [{ a: 0, b: 1 }] });
  expect(essence(read(edited(only, { type: "expandBuilder", entry: 0 })).model)).toEqual(essence(only.model));
});

test("an edit that would break the scene is refused", () => {
  expect(planEdit(read(TWO_RODS), { type: "solver", set: { passes: 0 } })).toEqual({
    refusal: expect.stringContaining('"passes" cannot be 0'),
  });
});

test("changes make the objects on their way", () => {
  const scene = read('{ "world": null, "builders": [{ "type": "cloth", "columns": 1, "rows": 1 }] }');
  const plan = changeScene(scene, [
    { path: ["builders", 0, "link", "compliance"], set: 0.5 },
    { path: ["builders", 0, "link", "damping"], set: 0.1 },
    { path: ["world", "dt"], set: 0.01 },
  ]);
  expect("splices" in plan && applySplices(scene.text, plan.splices)).toBe(
    '{ "world": { "dt": 0.01 }, "builders": [{ "type": "cloth", "columns": 1, "rows": 1, "link": { "compliance": 0.5, "damping": 0.1 } }] }',
  );
});

test("a saved moment runs on as the scene would have", () => {
  const scene = read(BUILT);
  const solver = new Solver(scene.model);
  solver.advance(startOfFrame(5));
  const { pose, velocity } = solver.system;
  const saved = new Solver(
    read(drain(sceneAtMomentSliced(scene, { pose, velocity, life: solver.life, frame: 5 }))).model,
  );
  expect(saved.system.pose).toEqual(pose.map((value) => value));
  solver.advance(startOfFrame(15));
  saved.advance(startOfFrame(10));
  saved.system.pose.forEach((value, at) => expect(value).toBeCloseTo(pose[at], 9));
});

test("a description and a question may be lists of lines, and go with a saved moment", () => {
  const scene = read({ description: ["Two", "lines."], question: ["Which", "moves?"], particles: PAIR });
  const { pose, velocity } = scene.model.nodes;
  const saved = read(drain(sceneAtMomentSliced(scene, { pose, velocity, life: [], frame: 0 })));
  expect(saved.model).toMatchObject({ description: "Two lines.", question: "Which moves?" });
});
