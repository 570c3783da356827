import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { startOfFrame } from "../../../src/solver/cursor";
import { Solver } from "../../../src/solver/solver";
import { checkModule, checkTrace, fixture, modelOf } from "./support";

const rope = (keys = {}, more = {}) => ({
  solver: { passes: 4, substeps: 2 },
  world: {},
  builders: [{ type: "chain", from: [0, 0], to: [2, 0], links: 4, radius: 0.03, ...keys }],
  ...more,
});
const onPost = (contactOrder) =>
  rope(
    {},
    {
      solver: { passes: 4, substeps: 2, contactOrder },
      world: { collisions: "all" },
      particles: [{ position: [0.7, -0.3], pinned: true, radius: 0.12, friction: 0.4 }],
    },
  );
const SCENES = {
  "an oscillation": rope(
    {},
    { events: [{ frame: 1, oscillate: "chain[0]", amplitude: [0.2, 0], period: 1 }] },
  ),
  "a slow frame": rope({}, { events: [{ frame: 10, dt: 0.1, frames: 2 }] }),
  "a post": onPost("last"),
  "contacts first": onPost("first"),
  angles: rope({ bend: { compliance: 0.05 } }),
  ranges: rope({ link: { minLength: 0.3, maxLength: 0.6 } }),
};

/** Our own solver, as 32-bit floats, with a line for each frame. */
function traceOf(scene) {
  const solver = new Solver(modelOf(scene));
  return Array.from({ length: 60 }, (_, place) => {
    solver.advance(startOfFrame(place + 1));
    const { pose, particleCount } = solver.system;
    const positions = Array.from({ length: particleCount }, (_, node) =>
      [0, 1].map((axis) => Math.fround(pose[3 * node + axis])),
    );
    return JSON.stringify({ frame: place + 1, substep: 2, pass: scene.solver.passes, positions });
  }).join("\n");
}

describe.each(Object.entries(SCENES))("a scene with %s", (name, scene) => {
  test("passes a right trace, and fails one of another gravity", () => {
    expect(checkTrace(scene, traceOf(scene))).toMatchObject({ ok: true });
    const heavier = { ...scene, world: { ...scene.world, gravity: [0, -11] } };
    expect(checkTrace(scene, traceOf(heavier))).toMatchObject({ ok: false });
  });

  test("judges a module, or says why not", async () => {
    const refusal = { angles: /is an angle, /, ranges: /is a rod with a range, / }[name];
    const right = await checkModule(scene, fixture("correct/floats.mjs"));
    if (refusal) return expect(right.problem.message).toMatch(refusal);
    expect(right).toMatchObject({ ok: true });
    expect(await checkModule(scene, fixture("mistaken/equal-split.js"))).toMatchObject({ ok: false });
  });
});

test("a trace of a linkage is declined, as it cannot show the bodies", () => {
  const trace = '{"frame":1,"substep":8,"pass":4,"positions":[[0,0],[2.4,0]]}';
  const { problem } = checkTrace(readFileSync("examples/four-bar.scene.json", "utf8"), trace);
  expect(problem.message).toMatch(/only bodies can move/);
});
