import { describe, expect, it } from "vitest";
import { cross, dot, magnitude, subtract } from "../../../src/math/vec3";
import { strainOf } from "../../../src/solver/strain";
import { EVERY_METHOD, G, gravityIn, inSpace } from "../solver/scenes";
import {
  diagnosticsOf,
  expectNear,
  measurementOf,
  momentumOf,
  pin,
  positionOf,
  run,
  runTo,
  solverOf,
} from "../solver/support";

const EVERYWHERE = EVERY_METHOD.flatMap((solver) =>
  [2, 3].map((dimension) => ({ ...solver, solver, dimension })),
);

function degreesAt(solver, nodes = [0, 1, 2]) {
  const [a, b, c] = nodes.map((node) => positionOf(solver, node));
  return (
    (Math.atan2(magnitude(cross(subtract(a, b), subtract(c, b))), dot(subtract(a, b), subtract(c, b))) *
      180) /
    Math.PI
  );
}

/** A level arm of 1 m with 1 kg at its end, from a pinned one that comes in at an angle. */
const elbow = (dimension, solver, degrees, keys) => ({
  dimension,
  solver,
  world: { drag: 6 },
  particles: [
    pin([Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]),
    pin([0, 0]),
    { position: [1, 0] },
  ],
  constraints: [
    { type: "angle", particles: [0, 1, 2], ...keys },
    { a: 1, b: 2 },
  ],
});

describe.each(EVERYWHERE)("$method in $dimension dimensions", ({ solver, dimension }) => {
  it.each([180, 90])("bends an angle of %d° by compliance times the torque", (degrees) => {
    const solving = run(elbow(dimension, solver, degrees, { compliance: 0.005 }), 300);
    const [x, y] = positionOf(solving, 2);
    expectNear(Math.atan2(-y, x) / (0.005 * gravityIn(solving) * x), 1, 0.03);
    expectNear(Math.abs(measurementOf(solving).force) / (gravityIn(solving) * x), 1, 0.03);
  });

  it("holds a rigid line straight, and a limit at its end", () => {
    expectNear(degreesAt(run(elbow(dimension, solver, 180, {}), 200)), 180, 0.1);
    const limited = run(elbow(dimension, solver, 180, { limit: [150, 180] }), 1);
    expect(measurementOf(limited).state).toBe("slack");
    expectNear(degreesAt(runTo(limited, 300)), 150, 0.1);
    expect(measurementOf(limited).state).toBe("active");
    expectNear(degreesAt(run(elbow(dimension, solver, 90, { limit: [20, 110] }), 300)), 110, 0.1);
  });

  it("straightens a line that starts almost folded", () => {
    const scene = elbow(dimension, solver, 10, { angle: 180 });
    expectNear(degreesAt(run({ ...scene, world: { drag: 20, gravity: [0, 0] } }, 200)), 180, 0.1);
  });

  it("hangs a rod at its maxLength, and stands it at its minLength", () => {
    for (const [y, length, sign] of [
      [-1, 2, 1],
      [1, 0.5, -1],
    ]) {
      const particles = [pin([0, 0]), { position: inSpace(dimension, [0, y]), mass: 2 }];
      const solving = run(
        {
          solver,
          world: { drag: 3 },
          particles,
          constraints: [{ a: 0, b: 1, minLength: 0.5, maxLength: 2 }],
        },
        5,
      );
      expect(measurementOf(solving)).toMatchObject({ state: "slack", error: 0, force: 0 });
      expectNear(positionOf(runTo(solving, 300), 1)[1], y * length, 1e-3);
      expectNear(measurementOf(solving).force, sign * 2 * gravityIn(solving), 0.1);
    }
  });
});

describe("a chain with bend", () => {
  // Two pins clamp it. Each joint k from the tip bends by c times the moment of the k weights beyond it.
  it.each([[[1, 0]], [[0.6, 0, 0.8]]])("droops as a cantilever along %j", (along) => {
    const [links, step, mass, compliance] = [8, 0.1, 0.05, 0.004];
    const at = (distance) => along.map((part) => part * distance);
    const solving = run(
      {
        solver: { passes: 2, substeps: 100 },
        world: { drag: 8 },
        builders: [{ type: "chain", from: at(0), to: at(links * step), links, mass, bend: { compliance } }],
        particles: [pin(at(-step), { id: "wall" })],
        constraints: [{ type: "angle", particles: ["wall", "chain[0]", "chain[1]"], compliance }],
      },
      150,
    );
    let droop = 0;
    for (let k = 1; k <= links; k++) droop += compliance * mass * G * step * ((k * (k + 1)) / 2) * k * step;
    expectNear(-positionOf(solving, links)[1] / droop, 1, 0.02);
    expect(solving.model.constraints.names.at(2 * links - 2)).toBe("chain.bend[6]");
  });

  it("keeps both momenta in flight", () => {
    const particles = [
      [0, 0, 0],
      [1, 0, 0],
      [2, 0, 0],
    ].map((position, i) => ({ position, velocity: [0, i % 2, i * i], mass: 1 + i }));
    const constraints = [
      { a: 0, b: 1 },
      { a: 1, b: 2 },
      { type: "angle", particles: [0, 1, 2], compliance: 0.01 },
    ];
    const solving = solverOf({
      solver: { substeps: 40, passes: 2 },
      world: { gravity: [0, 0] },
      particles,
      constraints,
    });
    const [before, after] = [momentumOf(solving), momentumOf(runTo(solving, 60))];
    expectNear(after.linear, before.linear, 1e-8);
    expectNear(after.angular, before.angular, 0.02);
  });
});

it("keeps a flat bend on its side when a load pushes it through the line", () => {
  const scene = {
    ...elbow(2, { substeps: 8 }, 170, { compliance: 0.05 }),
    events: [{ frame: 200, remove: "weight" }],
  };
  scene.world = { drag: 6, gravity: [0, 0] };
  scene.particles.push(pin([1, -9]));
  scene.constraints.push({ id: "weight", type: "spring", a: 2, b: 3, length: 0, stiffness: 1 });
  const solving = run(scene, 199);
  expect(positionOf(solving, 2)[1]).toBeLessThan(-0.3);
  expectNear(positionOf(runTo(solving, 500), 2), [1, 0, 0], 1e-3);
});

it("measures a range's strain against the end that it has passed", () => {
  const strainAt = (x) =>
    strainOf(
      solverOf({
        particles: [pin([0, 0]), { position: [x, 0] }],
        constraints: [{ a: 0, b: 1, minLength: 1, maxLength: 4 }],
      }),
      0,
    );
  expectNear([0.9, 2, 5].map(strainAt), [0.1, 0, 0.25]);
});

describe("bad values", () => {
  const particles = [
    [0, 0],
    [1, 0],
    [1, 1],
    [1, 0],
  ].map((position) => ({ position }));
  const said = (constraint) =>
    diagnosticsOf({ particles, constraints: [constraint] }).map(({ severity, marked, message }) => [
      severity,
      marked,
      message,
    ]);
  const angle = (keys) => said({ type: "angle", particles: [0, 1, 2], ...keys });

  it("are marked on an angle", () => {
    expect(angle({ particles: [0, 1, 0] })).toEqual([
      ["error", "0", "the particle at index 0 is listed twice; write another in its place"],
    ]);
    expect(angle({ limit: [90, 30] })).toEqual([
      ["error", "[90,30]", "the lower limit comes first; write [30, 90]"],
    ]);
    expect(angle({ angle: 200 })).toEqual([["error", "200", expect.stringContaining("180")]]);
    expect(angle({ angle: 20, limit: [0, 90] })).toEqual([
      ["error", "[0,90]", expect.stringContaining("only one")],
    ]);
    expect(angle({ particles: [0, 1, 3] })).toEqual([
      ["error", "[0,1,3]", expect.stringContaining("at one point")],
    ]);
  });

  it("are warnings on a rod and a chain, where version 1 ignored the keys", () => {
    expect(said({ a: 0, b: 1, minLength: 2, maxLength: 1 })).toEqual([
      ["warning", "2", expect.stringContaining("upside down")],
    ]);
    expect(said({ a: 0, b: 1, length: 1, maxLength: 2 })).toEqual([
      ["warning", "1", expect.stringContaining('"length" is ignored')],
    ]);
    for (const bend of ["stiff", { stiffness: -1 }, { limit: [90, 30] }, { stiffness: 0.5, compliance: 1 }])
      expect(
        diagnosticsOf({ builders: [{ type: "chain", from: [0, 0], to: [3, 0], links: 3, bend }] }),
      ).toMatchObject([{ severity: "warning" }]);
  });
});
