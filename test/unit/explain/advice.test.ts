// What must not pass for a fix, or for health.
import { describe, expect, it } from "vitest";
import { explain } from "../../../src/explain/explain";
import { explanationOf, factsOf, G, pin, sceneOf } from "./scenes";

const box = (id, position, size, keys = {}) => ({ id, position, shape: { box: size }, ...keys });
const titles = (list) => list.map(({ title }) => title);

describe("a motor", () => {
  /** An arm, and a weight of `mass` hinged to its end. */
  const hoist = (maxForce, mass, solver = { passes: 2 }) => ({
    dimension: 2,
    solver,
    world: { drag: 1 },
    particles: [pin(0, 0)],
    bodies: [box("arm", [0.5, 0], [1, 0.1]), box("weight", [1, 0], [0.3, 0.3], { mass })],
    constraints: [
      { id: "drive", type: "hinge", a: "P0", b: "arm", motor: { speed: 180, maxForce } },
      { type: "hinge", a: "arm", b: "weight", anchorA: [0.5, 0] },
    ],
  });

  it("that stalls is trouble, and a stronger one keeps its speed", () => {
    const { verdict, summary, causes, fixes } = explanationOf(hoist(G, 1, { passes: 2, substeps: 4 }));
    expect([verdict, causes[0].code]).toEqual(["trouble", "unheld"]);
    expect(summary).toMatch(/^The motor of drive stalls/);
    expect(fixes[0].title).toMatch(/"maxForce"/);
    expect(factsOf(fixes[0].text)).toMatchObject({ lead: null, run: { stalls: [] } });
  });

  it("is not stalled to take the strain away", () => {
    const { causes, rejected } = explanationOf(hoist(12 * G, 10, { passes: 1 }));
    expect(rejected).toContainEqual({ title: "Even masses", reason: "stalls the motor of drive" });
    expect(causes.map(({ code }) => code)).not.toContain("mass-ratio");
  });

  it.each([
    ["a wall", { motion: "static" }, "healthy"],
    ["a crate that more force would move", { mass: 20, friction: 0.5 }, "trouble"],
  ])("that presses on %s is judged by that", (_, keys, verdict) => {
    const motor = { speed: 0.5, maxForce: 20 };
    const scene = {
      dimension: 2,
      world: { collisions: "all", ground: { y: -0.5 } },
      particles: [pin(-1, 0)],
      bodies: [box("ram", [0, 0], [0.5, 0.5]), box("block", [1, 0], [1, 1], keys)],
      constraints: [{ type: "slider", a: "P0", b: "ram", anchorB: [0, 0], motor }],
    };
    expect(factsOf(scene).lead?.sort).toBe(verdict === "healthy" ? undefined : "stall");
  });
});

describe("a rope that slides off a post", () => {
  const scene = {
    dimension: 2,
    solver: { passes: 2 },
    world: { collisions: "all" },
    builders: [
      {
        type: "chain",
        id: "rope",
        from: [-1, 0.6],
        to: [1, 0.6],
        links: 6,
        pin: "none",
        radius: 0.05,
        endMass: 10,
      },
    ],
    bodies: [{ id: "post", position: [0, 0], shape: { circle: 0.3 }, motion: "static" }],
  };

  it("is told so, though it touches itself later", () => {
    expect(explanationOf(scene).causes[0].message).toMatch(/off post in frame/);
  });

  it("gets only fixes that stop the fall", () => {
    const { fixes } = explanationOf(scene);
    expect(fixes.length).toBeGreaterThan(0);
    expect(titles(fixes.filter(({ text }) => factsOf(text).fall))).toEqual([]);
  });
});

describe("a stack", () => {
  const stack = (shift, mass) => ({
    dimension: 2,
    solver: { passes: 2 },
    world: { collisions: "all", ground: { friction: 0.5 } },
    bodies: [0, 1, 2].map((i) =>
      box(`b${i}`, [i * shift, 0.5 + i], [1, 1], { friction: 0.5, mass: i === 2 ? mass : 1 }),
    ),
  });

  it("that the solver brings down is said to topple", () => {
    expect(factsOf(stack(0.1, 50)).lead.sentence).toMatch(/^The stack topples: .* stands with 32 substeps/);
  });

  it("that leans too far is not blamed on the solver", () => {
    const { topple, run } = factsOf(stack(0.45, 1));
    expect(run.solver.system.pose[7]).toBeLessThan(1.6);
    expect(topple).toBeNull();
  });
});

it("moves a slider's far anchor to its body, and keeps the line and the limit", () => {
  const { fixes } = explain(
    sceneOf({
      dimension: 2,
      solver: { passes: 2 },
      world: { drag: 2 },
      particles: [pin(0, 0)],
      bodies: [box("car", [3, 1], [0.3, 0.3])],
      constraints: [{ id: "rail", type: "slider", a: "P0", b: "car", limit: [-1, 1] }],
    }),
  );
  const { text } = fixes.find(({ title }) => title === "Anchor rail at the centre of car");
  expect(JSON.parse(text).constraints[0]).toMatchObject({ anchorA: [3, 1], anchorB: [0, 0] });
  expect(factsOf(text).lead).toBeNull();
});

it("measures a bridge of planks from hinge to hinge, and not through their centres", () => {
  const corners = [
    [0, 0],
    [0.8, -0.6],
    [1.8, -0.6],
    [2.6, 0],
  ];
  const bodies = [-36.8699, 0, 36.8699].map((angle, i) =>
    box(
      `b${i}`,
      [0, 1].map((axis) => (corners[i][axis] + corners[i + 1][axis]) / 2),
      [1, 0.1],
      { angle },
    ),
  );
  const ends = ["post", "b0", "b1", "b2", "P0"];
  const { causes } = explanationOf({
    dimension: 2,
    solver: { passes: 2, substeps: 8 },
    world: { drag: 2 },
    particles: [pin(2.6, 0)],
    bodies: [box("post", [-0.5, 0], [1, 1], { motion: "static" }), ...bodies],
    constraints: ends.slice(1).map((b, i) => ({ type: "hinge", a: ends[i], b, anchorA: [0.5, 0] })),
  });
  expect(causes[0].message).toMatch(/are 3 long, 15.4% more than the 2.6 /);
});
