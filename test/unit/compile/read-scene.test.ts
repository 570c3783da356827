import { describe, expect, test } from "vitest";
import { readSceneSliced } from "../../../src/compile/read-scene";
import { findItem } from "../../../src/model/model";
import { PAIR, byId, positionsOf, read, remarks } from "./support";

describe("defaults", () => {
  test("an empty scene is a still solve", () => {
    expect(read("{}").model).toMatchObject({
      dimension: 2,
      yDown: false,
      size: 1,
      world: null,
      solver: {
        passes: 8,
        substeps: 1,
        order: "input",
        method: "gauss-seidel",
        omega: 1,
        seed: 1,
        mistakes: [],
      },
    });
  });

  test("a world has Earth's gravity and 60 frames a second", () => {
    expect(read({ world: { ground: {} } }).model.world).toEqual({
      gravity: [0, -9.81, 0],
      dt: 1 / 60,
      drag: 0,
      ground: { y: 0, friction: 0, restitution: 0 },
      collisions: false,
    });
  });

  test("y points down where gravity's y is positive, unless the scene says otherwise", () => {
    expect(read({ world: { gravity: [0, 980] } }).model.yDown).toBe(true);
    expect(read({ world: { gravity: [0, 980] }, yDown: false }).model.yDown).toBe(false);
  });

  test("a constraint is a rod of the starting length, named by its place", () => {
    const { model } = read({ particles: PAIR, constraints: [{ a: 0, b: "P1" }] });
    expect(byId(model).constraints.get("c0")).toMatchObject({
      type: "rod",
      ends: ["P0", "P1"],
      enabled: 1,
      breakForce: Infinity,
    });
    expect(model.constraints.params[0]).toBe(5);
    expect(model.size).toBe(4);
  });

  test("three ways to pin all ignore the velocity", () => {
    const ways = [{ pinned: true, mass: 3 }, { mass: 0 }, { inverseMass: 0 }, { inverseMass: 4 }];
    const { nodes } = read({
      particles: ways.map((way) => ({ position: [0, 0], velocity: [1, 0], ...way })),
    }).model;
    expect([...nodes.inverseMass]).toEqual([0, 0, 0, 4]);
    expect([...nodes.mass]).toEqual([3, 0, 0, 0.25]);
    expect([...nodes.velocity]).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0]);
  });

  test.each([
    [{ particles: [{ position: [0, 0, 0] }] }],
    [{ world: { gravity: [0, -1, 0] } }],
    [{ bodies: [{ position: [0, 0] }] }],
    [{ builders: [{ type: "softCube" }] }],
    [{ particles: PAIR, constraints: [{ type: "slider", a: 0, b: 1, axis: [0, 0, 1] }] }],
    [{ world: {}, particles: PAIR, events: [{ frame: 1, impulse: [0, 0, 1], on: 0 }] }],
  ])("%j is 3D", (scene) => expect(read(scene).model.dimension).toBe(3));
});

test("builders come first, and a number is a place among the written particles", () => {
  const { model, source, text } = read({
    constraints: [{ a: "chain[2]", b: 0 }],
    particles: PAIR,
    builders: [{ type: "chain", from: [0, 0], to: [2, 0], links: 2 }],
  });
  expect([...byId(model).nodes.keys()]).toEqual(["chain[0]", "chain[1]", "chain[2]", "P0", "P1"]);
  expect([...model.constraints.ends]).toEqual([0, 1, 1, 2, 2, 3]);
  const written = (id: string) => {
    const { start, end } = source.entries[source.entryOf(findItem(model, id)!)];
    return JSON.parse(text.slice(start, end));
  };
  expect(source.entries.map(({ sort }) => sort)).toEqual(["constraint", "particle", "particle", "builder"]);
  expect(["chain.link[1]", "chain[2]"].map((id) => written(id).type)).toEqual(["chain", "chain"]);
  expect([written("P0"), written("P1"), written("c0").b]).toEqual([...PAIR, 0]);
});

test("bodies have the inertia of their solid shapes, and unit orientations", () => {
  const moving = { position: [0, 0, 0], velocity: [1, 0, 0], angularVelocity: [0, 2, 0] };
  const { nodes } = read({
    bodies: [
      { ...moving, mass: 12, shape: { box: [1, 2, 3] }, orientation: [0, 3, 0, 4] },
      { ...moving, mass: 5, shape: { sphere: 2 } },
      { ...moving, motion: "kinematic" },
      { ...moving, motion: "static" },
    ],
  }).model;
  [1 / 13, 1 / 10, 1 / 5, 1 / 8, 1 / 8, 1 / 8, 0, 0, 0, 0, 0, 0].forEach((value, at) =>
    expect(nodes.inverseInertia[at]).toBeCloseTo(value, 14),
  );
  expect([...nodes.pose.subarray(12, 20)]).toEqual([0, 0.6, 0, 0.8, 0, 0, 0, 1]);
  expect([...nodes.inverseMass]).toEqual([1 / 12, 1 / 5, 0, 0]);
  expect([6, 9, 19, 22].map((at) => nodes.velocity[at])).toEqual([1, 0, 2, 0]);
});

test("events are resolved, and sorted by frame", () => {
  const events = [
    { frame: 9, remove: "c0" },
    { frame: 3, move: "P1", to: [2, 0] },
    { frame: 9, remove: "P0" },
    { frame: 1, impulse: [1, 0], on: 1 },
  ];
  expect(read({ world: {}, particles: PAIR, constraints: [{ a: 0, b: 1 }], events }).model.events).toEqual([
    { frame: 1, type: "impulse", node: 1, impulse: [1, 0, 0], at: [0, 0, 0] },
    { frame: 3, type: "move", node: 1, to: [2, 0, 0], frames: 1 },
    { frame: 9, type: "remove", constraint: 0 },
    { frame: 9, type: "detach", node: 0 },
  ]);
});

test("ids that mean something to JavaScript or HTML are only ids", () => {
  const ids = ["__proto__", "constructor", "<img onerror=x>", "left hand", "左手"];
  const particles = ids.map((id, x) => ({ id, position: [x, 0] }));
  const text = JSON.stringify({
    particles,
    constraints: [{ a: ids[0], b: ids[4] }],
    compare: [{ set: { KEY: { mass: 2 } } }],
  }).replace("KEY", ids[0]);
  const scene = read(text);
  expect([...byId(scene.model).nodes.keys()]).toEqual(ids);
  expect(read(text, { variant: scene.compare[0] }).model.nodes.mass[0]).toBe(2);
  expect(remarks('{ "__proto__": { "title": "x" }, "particles": [{ "position": [0, 0] }] }')).toEqual([
    expect.stringContaining('unknown key "__proto__"'),
  ]);
  expect(({} as any).title ?? ({} as any).mass).toBeUndefined();
});

describe("a variant", () => {
  const scene = {
    solver: { iterations: 3, order: "reverse" },
    world: { ground: { y: -1 } },
    builders: [
      { type: "chain", id: "c", from: [0, 0], to: [2, 0], links: 2, link: { type: "rope", stiffness: 0.5 } },
    ],
    particles: [{ pos: [0, 1], invMass: 2 }],
    constraints: [{ id: "tether", a: "c[0]", b: 0, length: 7 }],
  };

  test("overrides settings, and keeps the rest", () => {
    const { solver, world } = read(scene, {
      variant: { solver: { passes: 5 }, world: { ground: { friction: 1 } } },
    }).model;
    expect([solver.passes, solver.order, world?.ground]).toEqual([
      5,
      "reverse",
      { y: -1, friction: 1, restitution: 0 },
    ]);
  });

  test("reaches written entries, builders and what they make", () => {
    const set = {
      P0: { mass: 4 },
      tether: { length: null, enabled: false },
      c: { links: 4, link: { compliance: 0.25 } },
      "c[4]": { mass: 9 },
      "c.link[1]": { length: 3 },
    };
    const before = JSON.stringify(set);
    const { nodes, constraints } = byId(read(scene, { variant: { set } }).model);
    expect(["P0", "c[3]", "c[4]"].map((id) => nodes.get(id)?.mass)).toEqual([4, 1, 9]);
    expect(constraints.get("tether")?.enabled).toBe(0);
    expect(["tether", "c.link[0]", "c.link[1]"].map((id) => constraints.get(id)?.params.slice(0, 3))).toEqual(
      [
        [1, 1, 0],
        [0.5, 1, 0.25],
        [3, 1, 0.25],
      ],
    );
    expect(constraints.get("c.link[1]")?.type).toBe("rope");
    expect(JSON.stringify(set)).toBe(before);
  });

  test("in the compare list is checked where it is written", () => {
    const compare = [
      {
        solver: { passes: 0, order: ["tither"] },
        set: { teter: {}, P0: { mass: -2 }, c: { link: { lenght: 1 } } },
      },
    ];
    expect(remarks({ ...scene, solver: {}, particles: PAIR, compare })).toEqual([
      expect.stringMatching(/^error at 0: "passes" cannot be 0/),
      'error at "tither": no constraint tither; did you mean tether?',
      'error at "teter": no id teter; did you mean tether?',
      expect.stringMatching(/^error at -2/),
      'error at "lenght": unknown key "lenght"; did you mean "length"?',
    ]);
  });
});

test("a large scene is read in many slices, to the same model", () => {
  const particles = Array.from({ length: 3000 }, (_, x) => ({ position: [x / 7, 0] }));
  const work = readSceneSliced(JSON.stringify({ particles }));
  let [step, slices] = [work.next(), 0];
  for (; !step.done; step = work.next()) slices++;
  expect(slices).toBeGreaterThan(12);
  expect(positionsOf(step.value.scene!.model).every(([x], place) => x === place / 7)).toBe(true);
});
