import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import * as library from "../../../src/entries/library";
import { readAll } from "../../../src/library/read-state";
import { expectNear, pin, run } from "../solver/support";

const { loadScene, TautlineError } = library;
const LOOSE = {
  world: { gravity: [0, -10, 0] },
  particles: [pin([0, 0, 0], { id: "hook" })],
  bodies: [{ id: "box", position: [0, -2, 0], mass: 2 }],
};
const ROPE = { type: "rope", a: "hook", b: "box", anchorB: [0, 1, 0] };

function failure(action) {
  try {
    action();
  } catch (error) {
    expect(error).toBeInstanceOf(TautlineError);
    return error;
  }
  throw new Error("it did not throw");
}

it("exports one function and one class", () => {
  expect(Object.keys(library).toSorted()).toEqual(["TautlineError", "loadScene"]);
});

describe("loading and stepping", () => {
  it("steps a still solve by passes", () => {
    const simulation = loadScene(readFileSync("examples/two-rods.scene.json", "utf8"));
    simulation.step();
    simulation.step();
    expect(simulation.particle("P1")).toEqual({ id: "P1", position: [1.5, 0], velocity: [0, 0] });
    expect(simulation.constraint("c0")).toEqual({
      id: "c0",
      type: "rod",
      state: "active",
      error: 0.5,
      force: 0,
      strain: 0.5,
    });
  });

  it("reads a spring's force on A", () => {
    const simulation = loadScene({
      particles: [pin([0, 0]), { position: [3, 4] }],
      constraints: [{ type: "spring", a: 0, b: 1, length: 0, stiffness: 2 }],
    });
    expect(simulation.constraint("c0").forceOnA).toEqual([6, 8]);
    simulation.removeConstraint("c0");
    expect(simulation.constraint("c0")).toMatchObject({ state: "disabled", forceOnA: [0, 0] });
  });

  it("reads joint files, and meshes from the files that it is given", () => {
    const joints = loadScene("world { entity a { position = (1, 2, 3) } }", { format: "pwe" });
    expect(joints.particle("a").position).toEqual([1, 2, 3]);
    const scene = { builders: [{ type: "mesh", id: "m", file: "m.obj" }] };
    expect(
      loadScene(scene, { files: { "m.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3" } }).state().constraints,
    ).toHaveLength(3);
    expect(failure(() => loadScene(scene)).message).toContain('"m.obj"');
  });

  it("gives errors and warnings their lines and columns", () => {
    const error = failure(() => loadScene('{\n  "solver": { "passes": -1 }\n}'));
    expect(error).toMatchObject({ code: "bad-scene", problems: [{ line: 2, column: 25 }] });
    expect(loadScene('{ "author": [], "particles": [{ "position": [0, 0] }] }').warnings).toMatchObject([
      { line: 1, column: 3 },
    ]);
  });

  it("names the key at fault in a scene that was given as an object", () => {
    const error = failure(() => loadScene({ ...LOOSE, constraints: [{ ...ROPE, b: "bx" }] }));
    expect(error.message).toMatch(/^constraints\[0\]\.b: no /);
    expect(loadScene({ solver: { author: 1 } }).warnings[0].message).toMatch(/^solver\.author: /);
  });

  it("takes typed arrays as vectors", () => {
    const simulation = loadScene({
      world: {},
      particles: [{ position: Float32Array.of(1, 2) }, pin([0, 0])],
    });
    simulation.applyImpulse("P0", Float64Array.of(3, 4));
    expect(simulation.particle("P0")).toMatchObject({ position: [1, 2], velocity: [3, 4] });
    const joint = simulation.addConstraint({
      type: "ball",
      a: "P0",
      b: "P1",
      anchorB: Float32Array.of(1, 7),
    });
    expect(simulation.constraint(joint).error).toBe(5);
  });

  it("says when a run diverges", () => {
    const simulation = loadScene({ ...LOOSE, constraints: [{ ...ROPE, type: "spring", stiffness: 1e7 }] });
    expect(failure(() => simulation.step(100))).toMatchObject({
      code: "diverged",
      message: expect.stringMatching(/frame \d+/),
    });
  });
});

describe("adding and removing", () => {
  it("gives the same bits as a scene that has the constraint and the events written", () => {
    const simulation = loadScene(LOOSE);
    const spring = { id: "s", type: "spring", a: "hook", b: "box", anchorB: [1, 0, 0], stiffness: 9 };
    const first = simulation.addConstraint({ ...spring, id: "first" });
    simulation.addConstraint({ ...ROPE, id: "r" });
    simulation.addConstraint(spring);
    simulation.step(10);
    simulation.applyImpulse("box", [1, 0, 2], [0, 0, 1]);
    simulation.removeConstraint(first);
    simulation.step(20);

    const constraints = [{ ...spring, id: "first" }, { ...ROPE, id: "r" }, spring];
    const events = [
      { frame: 11, impulse: [1, 0, 2], at: [0, 0, 1], on: "box" },
      { frame: 11, remove: "first" },
    ];
    const written = readAll(run({ ...LOOSE, constraints, events }, 30));
    expect(simulation.state()).toEqual({ ...written, constraints: written.constraints.slice(1) });
  });

  it("takes a missing length from now, holds, and lets go", () => {
    const simulation = loadScene(LOOSE);
    simulation.step(30);
    const caught = simulation.body("box").position;
    const rope = simulation.addConstraint(ROPE);
    simulation.step(30);
    expectNear([...simulation.body("box").position, simulation.constraint(rope).force], [...caught, 20]);
    simulation.removeConstraint(rope);
    simulation.step(6);
    expectNear(simulation.body("box").velocity, [0, -1, 0]);
  });

  it("keeps what is broken or removed so when another is added", () => {
    const simulation = loadScene({ ...LOOSE, constraints: [ROPE] });
    simulation.removeConstraint("c0");
    const weak = simulation.addConstraint({ ...ROPE, breakForce: 1 });
    simulation.step();
    simulation.addConstraint(ROPE);
    simulation.step();
    expect(simulation.state().constraints.map(({ state }) => state)).toEqual([
      "disabled",
      "broken",
      "active",
    ]);
    expect(simulation.constraint(weak).state).toBe("broken");
  });

  it("solves what is added to a still scene that had nothing to solve", () => {
    const simulation = loadScene({ particles: [pin([0, 0]), { position: [3, 0] }] });
    simulation.step();
    simulation.addConstraint({ a: "P0", b: "P1", length: 1, stiffness: 0.5 });
    simulation.step(2);
    expect(simulation.particle("P1").position).toEqual([1.5, 0]);
  });

  it("refuses a handle that is spent, foreign or made up, even if its id is in use", () => {
    const [simulation, other] = [loadScene(LOOSE), loadScene(LOOSE)];
    const spent = simulation.addConstraint({ ...ROPE, id: "r" });
    simulation.removeConstraint(spent);
    simulation.addConstraint({ ...ROPE, id: "r" });
    expect(failure(() => simulation.removeConstraint(spent)).message).toMatch(/"r" has been removed/);
    for (const handle of [
      spent,
      other.addConstraint({ ...ROPE, id: "r" }),
      { id: "r" },
      undefined,
      null,
      0,
    ]) {
      expect(failure(() => simulation.removeConstraint(handle)).code).toBe("bad-handle");
    }
    expect(simulation.state().constraints).toHaveLength(1);
  });
});

const flat = () => loadScene({ world: {}, particles: [{ position: [0, 0] }, { position: [1, 0] }] });

const circular = { ...ROPE };
circular.self = circular;
const MESH = { builders: [{ type: "mesh", file: "m.obj" }] };

it.each([
  ["bad-constraint", /^self: .*itself/, (simulation) => simulation.addConstraint(circular)],
  ["bad-argument", /^constraints: .*itself/, () => loadScene({ constraints: [circular] })],
  ["bad-argument", /^solver.passes: .*BigInt/, () => loadScene({ solver: { passes: 3n } })],
  ["bad-argument", /^world: .*Map/, () => loadScene({ world: new Map() })],
  ["bad-argument", /Promise/, () => loadScene(Promise.resolve("{}"))],
  ["bad-argument", /reads no file/, () => loadScene("examples/two-rods.scene.json", null)],
  ["bad-argument", /"xml"/, () => loadScene("{}", { format: "xml" })],
  ["bad-argument", /as a string/, () => loadScene(MESH, { files: { "m.obj": Buffer.from("v 0 0 0") } })],
  ["bad-argument", /finite/, (simulation) => simulation.applyImpulse("box", new Array(3))],
  ["bad-id", /string, not 0/, (simulation) => simulation.particle(0)],
  ["bad-id", /did you mean "hook"/, (simulation) => simulation.particle("Hook")],
  ["bad-constraint", /"bx"/, (simulation) => simulation.addConstraint({ ...ROPE, b: "bx" })],
  ["bad-constraint", /lenght/, (simulation) => simulation.addConstraint({ ...ROPE, lenght: 1 })],
  ["bad-constraint", /^length: NaN/, (simulation) => simulation.addConstraint({ ...ROPE, length: NaN })],
  ["bad-constraint", /taken/, (simulation) => simulation.addConstraint({ ...ROPE, id: "box" })],
  ["bad-constraint", /gear/, (simulation) => simulation.addConstraint({ ...ROPE, type: "gear" })],
  ["bad-constraint", /object/, (simulation) => simulation.addConstraint()],
  [
    "bad-constraint",
    /2D/,
    () => flat().addConstraint({ type: "ball", a: "P0", b: "P1", anchorA: [0, 0, 1] }),
  ],
  ["bad-id", /body\(\)/, (simulation) => simulation.particle("box")],
  ["bad-id", /particle\(\)/, (simulation) => simulation.body("hook")],
  ["bad-id", /"c0"/, (simulation) => simulation.removeConstraint("c0")],
  ["bad-argument", /whole number/, (simulation) => simulation.step(1 / 60)],
  ["bad-argument", /finite/, (simulation) => simulation.applyImpulse("box", [NaN, 0])],
  ["bad-argument", /2D/, () => flat().applyImpulse("P0", [0, 0, 1])],
  ["bad-argument", /Infinity/, () => loadScene({ particles: [{ position: [0, 0], mass: Infinity }] })],
  ["bad-argument", /text/, () => loadScene(new Uint8Array(2))],
])("throws %s, saying %s, and changes nothing", (code, message, action) => {
  const simulation = loadScene(LOOSE);
  expect(failure(() => action(simulation))).toMatchObject({ code, message: expect.stringMatching(message) });
  expect(simulation.state()).toEqual(loadScene(LOOSE).state());
});

describe("tearing", () => {
  it("reads and removes 40,000 added constraints in turn, each as state() has it", () => {
    const simulation = loadScene({ ...LOOSE, solver: { passes: 1 } });
    const ropes = Array.from({ length: 40_000 }, () => simulation.addConstraint(ROPE));
    simulation.step();
    const { constraints } = simulation.state();
    const read = ropes.map((rope) => {
      const reading = simulation.constraint(rope);
      simulation.removeConstraint(rope);
      return reading;
    });
    expect(read).toEqual(constraints);
    expect(simulation.state().constraints).toEqual([]);
  });

  it.each([
    { ...ROPE, length: 0.5 },
    { ...ROPE, type: "spring", stiffness: 3, length: 2 },
    { ...ROPE, type: "hinge", enabled: false },
  ])("reads a $type that has just been added as state() does", (keys) => {
    const simulation = loadScene(LOOSE);
    simulation.step(3);
    expect([simulation.constraint(simulation.addConstraint(keys))]).toEqual(simulation.state().constraints);
  });
});

it("finds a mesh by its path as the scene writes it", () => {
  const scene = { builders: [{ type: "mesh", file: "d\\m.obj" }] };
  for (const path of ["d\\m.obj", "d/m.obj"])
    expect(loadScene(scene, { files: { [path]: "v 1 2 3" } }).particle("mesh[0]").position).toEqual([
      1, 2, 3,
    ]);
});

it("refuses arguments of the wrong type with its own error", () => {
  const bare = Object.create(null);
  const simulation = loadScene(LOOSE);
  const calls = [
    [() => loadScene("{}", "pwe"), "bad-argument"],
    [() => loadScene("{}", { format: bare }), "bad-argument"],
    [() => simulation.step(bare), "bad-argument"],
    [() => simulation.particle(bare), "bad-id"],
    [() => simulation.applyImpulse(bare, [0, 0, 0]), "bad-id"],
    [() => simulation.constraint(bare), "bad-handle"],
  ];
  expect(calls.map(([call]) => failure(call).code)).toEqual(calls.map(([, code]) => code));
});
