// Motors, oscillations, slow frames, angles, ranges and "collisions": "all".
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { explain } from "../../../src/explain/explain";
import { WORK_LIMITS, frameWork } from "../../../src/explain/work";
import { bridge, chain, explanationOf, factsOf, free, G, pin, sceneOf } from "./scenes";

const FINE = { passes: 2, substeps: 6 };
const box = (id, position, size, keys = {}) => ({ id, position, shape: { box: size }, ...keys });
const fixed = { motion: "static" };
const colliding = (more, world = {}, solver = {}) => ({
  dimension: 2,
  solver,
  world: { collisions: "all", ...world },
  ...more,
});
/** 2 kg with its centre 1 from the pivot. */
const arm = (motor, keys = {}) => ({
  dimension: 2,
  solver: FINE,
  world: { drag: 3 },
  particles: [pin(0, 0)],
  bodies: [box("arm", [1, 0], [2, 0.2], { mass: 2 })],
  constraints: [{ id: "drive", type: "hinge", a: "P0", b: "arm", motor, ...keys }],
});
const shaken = (frames?) => ({
  ...chain({ links: 3 }, FINE),
  events: [{ frame: 1, oscillate: "chain[0]", amplitude: [0.05, 0], period: 1.5, frames }],
});
const shot = (speed) =>
  colliding(
    {
      particles: [{ id: "ball", ...free(0, 1, { radius: 0.05, velocity: [speed, 0] }) }],
      bodies: [box("wall", [1.4, 1], [0.1, 2], fixed)],
    },
    { ground: { friction: 0.5 }, drag: 0.5 },
  );
const dropped = (keys = {}, more = {}) =>
  colliding({
    bodies: [box("floor", [0, 0], [4, 0.2], { ...fixed, ...keys }), box("crate", [0, 2], [0.4, 0.4], keys)],
    ...more,
  });
const ramp = (friction) =>
  colliding({
    bodies: [
      box("ramp", [0, 0], [6, 0.5], { ...fixed, angle: -20 }),
      // Lower than the ramp's centre.
      box("crate", [2.05, -0.214], [0.5, 0.5], { angle: -20, friction }),
    ],
  });
const post = (collisions) => ({
  ...chain({ to: [4, 0], links: 4, radius: 0.03 }, FINE, { drag: 1, collisions }),
  particles: [{ id: "post", ...pin(1.3, -0.7), radius: 0.12 }],
});

describe("a sound scene", () => {
  it.each([
    ["a motor", arm({ speed: 90, maxForce: 100 }), /blows up\.$/],
    ["a motor at its limit", arm({ speed: 90 }, { limit: [-10, 40] }), /runs to the joint's limit/],
    ["an endless oscillation", shaken(), /It is driven/],
    ["a slow shot", shot(4), /^Healthy/],
    ["a crate that friction holds", ramp(0.6), /^Healthy/],
    ["a rope on a post", post("all"), /chain\[4\] hangs 2\.87 below its pin/],
    [
      "a fall through its own group",
      { ...dropped({ group: 1 }), world: { collisions: "all", ground: { y: -2 } } },
      /^Healthy/,
    ],
  ])("with %s is healthy", (_, scene, words) => {
    expect(explanationOf(scene)).toMatchObject({ verdict: "healthy", summary: expect.stringMatching(words) });
  });

  it("has a rest once its oscillation ends, and none while a motor runs", () => {
    expect(factsOf(shaken(90)).hasRest).toBe(true);
    expect(explanationOf(arm({ speed: 90, maxForce: 100 }))).toMatchObject({
      sag: null,
      strain: { rest: null },
    });
  });

  it("has a brake that slips to where it can hold, and the solver is not blamed", () => {
    const { sag } = factsOf(arm({ speed: 0, maxForce: G }));
    expect(sag.total).toBeGreaterThan(0.99 * Math.sin(Math.PI / 3));
    expect(Math.abs(sag.solver)).toBeLessThan(1e-3);
    // The motor turns it about its centre, and the hinge then undoes m r² / (I + m r²) of that.
    expect(factsOf(arm({ speed: 0, maxForce: 100 })).rate.value).toBeCloseTo(1 / (1 + 4.04 / 12), 3);
  });

  it("rests at the end of a rod's range", () => {
    const rod = { a: 0, b: 1, minLength: 0.5, maxLength: 2 };
    const { sag } = factsOf({ world: { drag: 1 }, particles: [pin(0, 0), free(0, -1)], constraints: [rod] });
    expect([sag.geometry, sag.solver]).toEqual([expect.closeTo(2, 6), 0]);
  });

  it("counts compliant bending as elastic, in degrees and torque", () => {
    const { causes, sag } = explanationOf(readFileSync("examples/stiff-cable.scene.json", "utf8"));
    expect(causes).toMatchObject([
      { code: "elastic", message: expect.stringMatching(/6\.48° under a torque of 11\.3/) },
    ]);
    expect(sag.elastic / sag.total).toBeCloseTo(1, 3);
  });

  it("keeps a crate where friction holds it on a rope, in the exact solve too", () => {
    const rope = bridge({ to: [3, 0], length: 3.1, links: 3, mass: 3 });
    const crate = box("crate", [0.5, 0], [0.5, 0.2], { friction: 1, angle: -18 });
    const { solution, judged } = factsOf(
      colliding({ builders: rope.builders, bodies: [crate] }, { drag: 2 }, FINE),
    );
    expect(judged.system.pose[12]).toBeLessThan(0.8);
    expect(solution.pose[12]).toBeCloseTo(judged.system.pose[12], 1);
  });
});

const slowed = (scene, frame, dt, frames = 1) => ({ ...scene, events: [{ frame, dt, frames }] });
const spring = {
  world: {},
  particles: [pin(0, 0), free(0, -1)],
  constraints: [{ type: "spring", a: 0, b: 1, stiffness: 1000 }],
};
const lift = {
  dimension: 2,
  world: {},
  bodies: [box("rail", [0, 0], [1, 1], fixed), box("car", [0, 0], [1, 1], { mass: 3 })],
  constraints: [{ type: "slider", a: "rail", b: "car", axis: [0, 1], motor: { speed: 0.5, maxForce: 20 } }],
};
const thin = colliding(
  {
    builders: bridge({ to: [3, 0], length: 3.2, links: 3 }).builders,
    particles: [{ id: "ball", ...free(1.4, 0) }],
  },
  { drag: 1 },
  FINE,
);
const limbs = colliding(
  {
    particles: [pin(0, 0)],
    bodies: [box("a", [0, -0.5], [0.4, 1]), box("b", [0, -1], [0.3, 0.3]), box("c", [0, -1.3], [0.4, 1])],
    constraints: [
      { type: "hinge", a: "P0", b: "a" },
      { type: "weld", a: "a", b: "b" },
      { type: "weld", a: "b", b: "c" },
    ],
  },
  { drag: 1 },
  FINE,
);
const press = colliding({
  bodies: [
    box("base", [-2, 0], [0.2, 0.2], fixed),
    box("ram", [0, 0], [0.5, 0.5]),
    box("wall", [1, 0], [0.5, 2], fixed),
  ],
  constraints: [{ id: "press", type: "slider", a: "base", b: "ram", axis: [1, 0], motor: { speed: 0.5 } }],
});
const beam = {
  world: { drag: 1 },
  particles: [pin(0, 0), pin(0.1, 0), free(0.2, 0), free(0.3, 0)],
  constraints: [
    [1, 2],
    [2, 3],
    [0, 2],
    [1, 3],
  ].map(([a, b]) => ({ a, b })),
};

describe("a troubled scene", () => {
  it.each([
    [
      "motion",
      /Frame 50 is a slow frame/,
      /Fixed steps/,
      slowed(chain({ links: 4 }, {}, { drag: 1 }), 50, 0.25),
    ],
    [
      "unstable-spring",
      /substep of 0\.1 s\. Frames 40 to 69 are slow/,
      /Fixed steps/,
      slowed(spring, 40, 0.1, 30),
    ],
    ["unheld", /passes through floor in one step.* slow frame/, /Fixed steps/, slowed(dropped(), 30, 0.25)],
    ["unheld", /ball passes through wall in one step.* 0\.2 thick/, /substeps/, shot(60)],
    ["unheld", /in the same "group"/, /No "group"/, dropped({ group: 1 })],
    ["unheld", /neither has any thickness/, /Radius/, thin],
    ["unheld", /"friction" of 0\.1 is too little/, /"friction" of 0\.5/, ramp(0.1)],
    ["unheld", /post slips between/, /"all"/, post(true)],
    ["unheld", /motor of c0 is too weak/, /"maxForce" 2 times/, lift],
    ["motion", /motor of press has no "maxForce"/, /"maxForce" of 20/, press],
    ["contact-conflict", /a and c need more room/, /One "group"/, limbs],
    ["floppy", /It needs angle constraints/, /Add 2 angle constraints/, beam],
  ])("has %s, %s, and a cure that leaves it healthy", (code, words, title, scene) => {
    const { causes, why, fixes } = explanationOf(scene);
    expect(causes[why]).toMatchObject({ code, message: expect.stringMatching(words) });
    expect(factsOf(fixes.find((fix) => title.test(fix.title)).text).lead).toBeNull();
  });

  it("names an overlap with a link by the link, and sizes it by the thinner of the two", () => {
    const { builders } = bridge({ to: [3, 0], links: 3, radius: 0.1 });
    const ball = { id: "ball", ...free(1.5, 0.25, { radius: 0.2 }) };
    const { start } = factsOf(colliding({ builders, particles: [ball] }));
    expect(start.misfit).toMatchObject({ share: expect.closeTo(0.25, 6), sides: [4, 6] });
  });

  it("gets tethers that do not collide", () => {
    const { fixes } = explanationOf(chain({ links: 4, endMass: 50 }, {}, { collisions: "all", drag: 1 }));
    const { text } = fixes.find(({ title }) => title.startsWith("One rope"));
    expect(sceneOf(text).model.constraints.collides.at(-1)).toBe(0);
  });
});

it("counts the contacts that a run really has against the bound on work", () => {
  const bodies = [0, 1, 2].map((i) => box(`b${i}`, [0, 0.5 + i], [1, 1]));
  const scene = sceneOf(colliding({ bodies }, { ground: {} }));
  const run = 40 * frameWork(scene.model);
  const { summary } = explain(scene, { limits: { ...WORK_LIMITS, run } });
  expect(Number(/allowed only (\d+) frames/.exec(summary)[1])).toBeLessThan(25);
});
