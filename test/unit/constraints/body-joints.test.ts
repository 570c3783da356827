import { describe, expect, it } from "vitest";
import { applySplices } from "../../../src/base/splices";
import { magnitude, subtract } from "../../../src/math/vec3";
import {
  METHODS,
  diagnosticsOf,
  directionOf,
  expectNear,
  momentumOf,
  pin,
  positionOf,
  measurementOf,
  run,
  runTo,
  solverOf,
  spinOf,
  textOf,
  velocityOf,
  workingOf,
} from "../solver/support";

const WEIGHTLESS = { gravity: [0, 0, 0] };
const degrees = (radians) => (radians * 180) / Math.PI;

/** A box hangs under a static one, joined at (0, -1, 0). */
const hanging = (keys, body = {}, more = {}) => ({
  bodies: [
    { position: [0, 0, 0], motion: "static" },
    { position: [0, -2, 0], ...body },
  ],
  constraints: [{ type: "ball", a: "B0", b: "B1", anchorA: [0, -1, 0], anchorB: [0, 1, 0], ...keys }],
  ...more,
});

/** A box on a joint at its own centre, where every motion can be tried alone. */
const centred = (keys, body, solver = {}) =>
  hanging({ anchorA: [0, -2, 0], anchorB: [0, 0, 0], ...keys }, body, { solver, world: WEIGHTLESS });

describe("a joint with a body", () => {
  it.each([
    ["ball", {}],
    ["hinge", { substeps: 10, passes: 1 }],
    ["ball", { method: "jacobi" }],
  ])("swings a box on a %s with the period 2π √(I / m g d), with %j", (type, settings) => {
    const body = {
      mass: 3,
      shape: { box: [1, 2, 0.5] },
      velocity: [0.05, 0, 0],
      angularVelocity: [0, 0, 0.05],
    };
    const solver = solverOf(hanging({ type }, body, { solver: settings, world: { gravity: [0, -10, 0] } }));
    const crossings = [];
    for (let frame = 1, before = 0; crossings.length < 3; frame++) {
      const [x] = positionOf(runTo(solver, frame), 1);
      if (before < 0 && x >= 0) crossings.push((frame - x / (x - before)) / 60);
      before = x;
    }
    const inertia = (3 * (1 + 4)) / 12 + 3;
    expectNear((crossings[2] - crossings[0]) / 2 / (2 * Math.PI * Math.sqrt(inertia / 30)), 1, 0.001);
  });

  it.each(["ball", "hinge", "weld", "slider", "cone", "rod"])(
    "keeps both momenta of free bodies on a %s for 10 s",
    (type) => {
      const keys = type === "rod" ? { anchorA: [0.3, -0.5, 0], anchorB: [0, 0.5, 0.2] } : {};
      const scene = hanging(
        { type, ...keys, ...(type === "slider" && { limit: [-0.5, 0.5] }) },
        { mass: 2, shape: { box: [1, 2, 3] }, angularVelocity: [0.6, 0.48, 0.64] },
        { solver: { substeps: 20, passes: 1 }, world: WEIGHTLESS },
      );
      scene.bodies[0] = { position: [0, 0, 0], angularVelocity: [0, 0.6, 0.8], velocity: [0.1, 0, 0] };
      const solver = solverOf(scene);
      const before = momentumOf(solver);
      const after = momentumOf(runTo(solver, 600));
      expectNear(after.linear, before.linear, 1e-8);
      expect(magnitude(subtract(after.angular, before.angular))).toBeLessThan(
        0.01 * magnitude(before.angular),
      );
    },
  );

  it.each(["ball", "hinge", "weld", "slider", "cone"])(
    "hangs 1 kg on a %s of compliance 0.01 by 0.1 lower",
    (type) => {
      for (const solver of [{ passes: 1 }, { passes: 20 }, { passes: 2, substeps: 7, method: "jacobi" }]) {
        const settled = run(
          hanging({ type, compliance: 0.01 }, {}, { solver, world: { gravity: [0, -10, 0], drag: 20 } }),
          180,
        );
        expectNear([...positionOf(settled, 1), measurementOf(settled).force], [0, -2.1, 0, 10], 1e-4);
      }
    },
  );

  describe.each(METHODS)("under %s", (method) => {
    it.each([
      [{ type: "ball" }, [0, 0, 0, 1, 1, 1]],
      [{ type: "cone" }, [0, 0, 0, 1, 1, 1]],
      [{ type: "cone", angle: 0 }, [0, 0, 0, 0, 1, 0]],
      [{ type: "hinge" }, [0, 0, 0, 0, 0, 1]],
      [{ type: "hinge", axis: [2, 0, 0] }, [0, 0, 0, 1, 0, 0]],
      [{ type: "slider", axis: [0, 1, 0] }, [0, 1, 0, 0, 0, 0]],
      [{ type: "weld" }, [0, 0, 0, 0, 0, 0]],
    ])("%j frees just the motions %j", (keys, free) => {
      free.forEach((isFree, freedom) => {
        const push = free.map((_, place) => (place === freedom ? 1 : 0));
        const body = {
          velocity: push.slice(0, 3),
          angularVelocity: push.slice(3),
          shape: { box: [1, 2, 3] },
        };
        const solver = run(centred(keys, body, { method }), 30);
        expectNear(
          [...velocityOf(solver, 1), ...spinOf(solver, 1)],
          push.map((part) => part * isFree),
        );
      });
    });
  });

  it.each([
    [3, [-30, 50], 50],
    [-3, [-30, 50], -30],
    [3, [0, 200], -160],
  ])("stops a hinge that turns at %d rad/s with the limit %j", (speed, limit, angle) => {
    const solver = run(centred({ type: "hinge", limit }, { angularVelocity: [0, 0, speed] }), 120);
    const [x, y] = directionOf(solver, 1, [1, 0, 0]);
    expectNear(degrees(Math.atan2(y, x)), angle, 1e-6);
  });

  it.each([2, -2])("stops a slider that moves at %d m/s", (speed) => {
    const solver = run(centred({ type: "slider", limit: [-0.5, 1] }, { velocity: [speed, 0, 0] }), 60);
    expectNear(positionOf(solver, 1), [speed > 0 ? 1 : -0.5, -2, 0]);
  });

  it("holds a cone against a sideways load, at its angle and never beyond", () => {
    const solver = solverOf(
      hanging(
        { type: "cone", angle: 30 },
        {},
        { solver: { substeps: 4 }, world: { gravity: [6, 0, 8], drag: 2 } },
      ),
    );
    const swings = Array.from({ length: 120 }, (_, frame) =>
      degrees(Math.acos(directionOf(runTo(solver, frame + 1), 1, [0, 1, 0])[1])),
    );
    expectNear([Math.max(...swings), swings.at(-1)], [30, 30], 0.1);
  });

  it("takes anchors and the axis in each body's own frame, and finds a missing anchorB", () => {
    const scene = hanging(
      { type: "hinge", anchorA: [-1, 0, 0], anchorB: undefined, axis: [0, 1, 0] },
      { orientation: [1, 2, 3, 4], velocity: [0, 0, 1], angularVelocity: [-1, 0, 0] },
      { solver: { substeps: 10 }, world: WEIGHTLESS },
    );
    scene.bodies[0].orientation = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
    expectNear(measurementOf(solverOf(scene)).error, 0);
    expectNear(positionOf(run(scene, 60), 1), [0, -1 - Math.cos(1), Math.sin(1)], 0.002);
  });

  it.each(["ball", "hinge"])("keeps a small bob on a long arm at its %s", (type) => {
    const solver = solverOf({
      world: {},
      particles: [pin([0, 0, 0])],
      bodies: [{ position: [2, -0.5, 0], shape: { sphere: 0.05 } }],
      constraints: [{ type, a: 0, b: "B0" }],
    });
    const gaps = Array.from({ length: 120 }, (_, frame) => measurementOf(runTo(solver, frame + 1)).error);
    expect(Math.max(...gaps)).toBeLessThan(1e-6);
  });

  it.each(["ball", "hinge", "weld", "cone"])(
    "brings a chain of boxes on %s joints to rest, on two passes",
    (type) => {
      const box = { shape: { box: [0.3, 1, 0.2] }, angularDrag: 8 };
      const solver = run(
        {
          solver: { passes: 2 },
          world: { drag: 8 },
          bodies: [0, 1, 2, 3, 4].map((i) => ({
            ...box,
            position: [0, -i, 0],
            ...(i === 0 && { motion: "static" }),
          })),
          constraints: [0, 1, 2, 3].map((i) => ({ type, a: `B${i}`, b: `B${i + 1}`, anchorA: [0, -0.5, 0] })),
          events: [{ frame: 1, impulse: [0.1, 0, 0.1], at: [0.1, 0, 0], on: "B4" }],
        },
        600,
      );
      expect(Math.max(...solver.system.velocity.map(Math.abs))).toBeLessThan(1e-4);
    },
  );

  it("carries a load off its centre without braking a slider or a hinge", () => {
    const body = { position: [1, -2, 0.5], shape: { box: [1, 2, 3] } };
    const more = { solver: { substeps: 4, passes: 4 }, world: { gravity: [0, -10, 0] } };
    const sliding = run(
      hanging({ type: "slider", anchorB: undefined }, { ...body, velocity: [1, 0, 0] }, more),
      60,
    );
    expectNear(velocityOf(sliding, 1)[0], 1);
    const turning = { ...body, velocity: [0.25, 0, -0.5], angularVelocity: [0, 0.5, 0] };
    const door = run(hanging({ type: "hinge", anchorB: undefined, axis: [0, 1, 0] }, turning, more), 60);
    expectNear(spinOf(door, 1), [0, 0.5, 0], 0.002);
  });

  it("works through the anchor, the effective inverse mass and both corrections", () => {
    const scene = hanging({}, { position: [0.1, -2, 0], mass: 2 });
    const { terms, trial } = workingOf(solverOf(scene));
    expectNear([...terms.rB, ...terms.pB, terms.error], [0, 1, 0, 0.1, -1, 0, 0.1]);
    expectNear([terms.wA, terms["1/mB"], terms.spinB, terms.wB], [0, 0.5, 0.75, 1.25]);
    expectNear([...terms.ΔxB, ...terms.ΔθB], [-0.04, 0, 0, 0, 0, 0.06]);
    expectNear(trial.moves[1].turn, terms.ΔθB, 1e-4);
  });

  it.each([
    [{ type: "rod" }, 0],
    [{ type: "rope" }, 0],
    [{ type: "spring", stiffness: 100 }, 0.1],
  ])("hangs a box by its corner from a pin on %j", (keys, stretch) => {
    const constraints = [{ a: 0, b: "B0", anchorB: [1, 1, 1], length: 1, ...keys }];
    const bodies = [{ position: [-1, -2, -1], angularDrag: 6 }];
    const solver = run(
      { world: { gravity: [0, -10, 0], drag: 3 }, particles: [pin([0, 0, 0])], bodies, constraints },
      900,
    );
    expectNear(
      [...positionOf(solver, 1), measurementOf(solver).force],
      [0, -1 - stretch - Math.sqrt(3), 0, 10],
      1e-5,
    );
  });

  it("breaks, and is removed by an event", () => {
    const world = { gravity: [0, -10, 0] };
    expect(measurementOf(run(hanging({ breakForce: 10.1 }, {}, { world }), 5)).state).toBe("active");
    expect(measurementOf(run(hanging({ breakForce: 9.9 }, {}, { world }), 5)).state).toBe("broken");
    expectNear(
      velocityOf(run(hanging({}, {}, { world, events: [{ frame: 4, remove: "c0" }] }), 9), 1),
      [0, -1, 0],
    );
  });
});

describe("anchor slips", () => {
  it.each([
    ["swapped", hanging({ anchorA: [0, 1, 0], anchorB: [0, -1, 0] })],
    ["at the centres", hanging({ anchorA: [0, 0, 0], anchorB: [0, 0, 0] }, { orientation: [1, 0, 0, 1] })],
    ["half the distance", hanging({ type: "hinge", anchorA: [0, -0.5, 0], anchorB: [0, 0.5, 0] })],
    [
      "by its centre",
      {
        particles: [pin([0, 3, 0])],
        bodies: [{ position: [0, 0, 0] }],
        constraints: [{ type: "ball", a: "B0", b: 0 }],
      },
    ],
  ])("warns of anchors %s, with a fix that closes the gap", (words, scene) => {
    const found = diagnosticsOf(scene);
    expect(found).toMatchObject([{ severity: "warning", message: expect.stringContaining(words) }]);
    const fixed = applySplices(textOf(scene), found[0].fixes[0].splices);
    expect(diagnosticsOf(fixed)).toEqual([]);
    expectNear(measurementOf(solverOf(fixed)).error, 0);
  });

  it.each([
    ["anchors that meet", hanging({})],
    ["a gap that no slip explains", hanging({ anchorB: [0.3, 0.2, 0] })],
    ["a wheel on its axle", hanging({ anchorA: [0, 0, 0], anchorB: [0, 0, 0] }, { position: [0, 0, 0] })],
    [
      "centres along a slider",
      hanging({ type: "slider", axis: [0, 1, 0], anchorA: [0, 0, 0], anchorB: [0, 0, 0] }),
    ],
  ])("says nothing of %s", (_, scene) => {
    expect(diagnosticsOf(scene)).toEqual([]);
  });
});
