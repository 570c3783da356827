import { describe, expect, it } from "vitest";
import { KINDS } from "../../../src/constraints/registry";
import { timeAfter } from "../../../src/model/clock";
import { retimeEvents } from "../../../src/model/retime";
import { Solver, standardRules } from "../../../src/solver/solver";
import { EVERY_METHOD, G, all, box, gravityIn } from "./scenes";
import {
  diagnosticsOf,
  directionOf,
  expectNear,
  measurementOf,
  momentumOf,
  pin,
  positionOf,
  run,
  runTo,
  solverOf,
  spinOf,
  velocityOf,
} from "./support";

const motorOf = ({ system }, c = 0) => KINDS[system.kind[c]].motor.read(system, c);
const degreesOf = (solver, node) => {
  const [x, y] = directionOf(solver, node, [1, 0, 0]);
  return (Math.atan2(y, x) * 180) / Math.PI;
};

/** An arm of 2 kg that starts level, with its centre 1 from the pivot. */
const arm = (solver, motor, more = {}, world = {}) => ({
  dimension: 2,
  solver,
  world,
  particles: [pin([0, 0])],
  bodies: [box(2, "arm", [1, 0], [2, 0.2], { mass: 2 })],
  constraints: [{ type: "hinge", a: "P0", b: "arm", motor, ...more }],
});

const lift = (solver, motor, more = {}) => ({
  solver,
  world: {},
  bodies: [box(3, "rail", [0, 0], [1, 1], { motion: "static" }), box(3, "car", [0, 0], [1, 1], { mass: 3 })],
  constraints: [{ type: "slider", a: "rail", b: "car", axis: [0, 1, 0], motor, ...more }],
});

describe.each([{ method: "gauss-seidel" }, ...EVERY_METHOD])("a motor under $method", (solver) => {
  it("turns a hinge at its speed, with the torque that the load needs", () => {
    const solving = run(arm(solver, { speed: 90, maxForce: 500 }), 150);
    expectNear(degreesOf(solving, 1), -135, 2);
    expectNear((spinOf(solving, 1)[2] * 180) / Math.PI, 90, 1);
    expectNear(motorOf(solving).force / (2 * G * Math.cos((degreesOf(solving, 1) * Math.PI) / 180)), 1, 0.05);
  });

  it("stalls where the load's torque is maxForce", () => {
    const solving = run(arm(solver, { speed: 20, maxForce: G }, {}, { drag: 3 }), 600);
    // 2 kg at 1 m pulls with 2 g cos θ.
    expectNear(degreesOf(solving, 1), -60, 1);
    expectNear(motorOf(solving).force, G, 1e-6);
  });

  it("holds as a brake, with no creep", () => {
    const solving = run(arm(solver, { speed: 0, maxForce: 100 }), 120);
    const held = degreesOf(solving, 1);
    expectNear(held, 0, 1);
    expectNear(degreesOf(runTo(solving, 400), 1), held, 1e-2);
  });

  it("stops at its limit", () => {
    const solving = run(arm(solver, { speed: 90, maxForce: 30 }, { limit: [-10, 40] }), 120);
    expectNear(degreesOf(solving, 1), 40, 0.5);
    expectNear(motorOf(solving).force, 30, 0.1);
  });

  it("lifts along a slider at its speed, or sinks at g - maxForce / m", () => {
    const strong = run(lift(solver, { speed: 0.5 }), 120);
    expectNear([velocityOf(strong, 1)[1], motorOf(strong).force / G], [0.5, 3], 1e-2);
    const weak = run(lift(solver, { speed: 0.5, maxForce: 20 }), 60);
    expectNear(velocityOf(weak, 1)[1], 20 / 3 - G, 0.02);
  });
});

describe("a motor", () => {
  it("turns two free bodies against each other, and keeps their angular momentum", () => {
    const bodies = [box(3, "a", [0, 0], [1, 1]), box(3, "b", [0, 2], [1, 1], { mass: 3 })];
    const constraints = [
      {
        type: "hinge",
        a: "a",
        b: "b",
        axis: [0, 1, 0],
        anchorA: [0, 1, 0],
        motor: { speed: 180, maxForce: 2 },
      },
    ];
    const solving = run({ solver: { substeps: 4 }, world: { gravity: [0, 0] }, bodies, constraints }, 100);
    expectNear([spinOf(solving, 0)[1], spinOf(solving, 1)[1]], [(-3 * Math.PI) / 4, Math.PI / 4], 1e-3);
    expectNear(momentumOf(solving).angular, [0, 0, 0], 1e-3);
  });

  it("starts from where it stands when it is enabled, and does not race after being held", () => {
    const scene = arm({}, { speed: 60, maxForce: 5 }, {}, { gravity: [0, 0] });
    const held = {
      ...scene,
      constraints: [...scene.constraints, { id: "lock", type: "weld", a: "P0", b: "arm" }],
      events: [{ frame: 200, remove: "lock" }],
    };
    const solving = run(held, 200);
    for (let frame = 201; frame < 300; frame++)
      expect((spinOf(runTo(solving, frame), 1)[2] * 180) / Math.PI).toBeLessThan(66);
    expectNear((spinOf(solving, 1)[2] * 180) / Math.PI, 60, 0.1);
  });

  it("says where it cannot work", () => {
    const said = (scene) => diagnosticsOf(scene).map(({ severity, message }) => `${severity}: ${message}`);
    expect(said({ ...arm({}, { speed: 1 }), world: undefined })).toEqual([
      expect.stringMatching(/^warning: .* never runs/),
    ]);
    expect(said(arm({}, { maxForce: 1 }))).toEqual([
      expect.stringMatching(/^warning: this is ignored: "speed" is missing/),
    ]);
    expect(said(arm({}, { speed: 9000 }))).toEqual([expect.stringMatching(/^warning: .* more substeps/)]);
    expect(said(arm({}, undefined, { type: "motor" }))).toEqual([
      expect.stringMatching(/^error: .*"hinge" or a "slider" with a body the key "motor"/),
    ]);
    const particles = [pin([0, 0]), { position: [1, 0] }];
    for (const type of ["hinge", "slider"])
      expect(
        diagnosticsOf({ particles, constraints: [{ type, a: 0, b: 1, motor: { speed: 1 } }] }),
      ).toMatchObject([{ severity: "warning", marked: '{"speed":1}' }]);
  });
});

describe("an oscillation", () => {
  const shaken = (event, more = {}) => ({
    world: { gravity: [0, 0] },
    particles: [pin([1, 2])],
    events: [{ frame: 1, oscillate: "P0", amplitude: [0.5, 0], period: 0.7, ...event }],
    ...more,
  });

  it.each(EVERY_METHOD)("carries a pin along a sine under $method", (solver) => {
    const solving = solverOf(shaken({ frame: 11 }, { solver }));
    for (const frame of [10, 11, 25, 600])
      expectNear(
        positionOf(runTo(solving, frame), 0),
        [1 + 0.5 * Math.sin((2 * Math.PI * (frame - 10)) / 42), 2, 0],
        1e-11,
      );
  });

  it("adds to another, and ends after its frames", () => {
    const scene = shaken({ frames: 21 });
    scene.events.push({ ...scene.events[0], amplitude: [0, 0.5], phase: 90 });
    const solving = run(scene, 100);
    expectNear([...positionOf(solving, 0), ...velocityOf(solving, 0)], [1, 1, 0, 0, 0, 0], 1e-12);
  });

  it("drives a spring to the amplitude that its damping allows", () => {
    const scene = shaken({ period: 1, amplitude: [0.05, 0] }, { solver: { substeps: 20 } });
    scene.particles.push({ position: [3, 2] });
    const [k, drag, omega] = [25, 2, 2 * Math.PI];
    const solving = run(
      {
        ...scene,
        world: { gravity: [0, 0], drag },
        constraints: [{ type: "spring", a: 0, b: 1, stiffness: k }],
      },
      600,
    );
    const swing = Math.max(
      ...Array.from({ length: 60 }, (_, i) => positionOf(runTo(solving, 601 + i), 1)[0] - 3),
    );
    expectNear(swing / ((0.05 * k) / Math.hypot(k - omega ** 2, drag * omega)), 1, 0.01);
  });

  it("takes along what lies on a kinematic body", () => {
    const bodies = [
      box(2, "tray", [0, 0], [4, 0.2], { motion: "kinematic" }),
      box(2, "cup", [0, 0.3], [1, 0.4], { friction: 0.8 }),
    ];
    const events = [{ frame: 1, oscillate: "tray", amplitude: [0.1, 0], period: 1, phase: 90 }];
    const solving = run({ dimension: 2, world: all(), bodies, events }, 330);
    expectNear([positionOf(solving, 0)[0], positionOf(solving, 1)[0]], [-0.2, -0.2], 1e-3);
  });

  it("has its mistakes marked", () => {
    expect(diagnosticsOf(shaken({ period: 0 }))).toMatchObject([
      { severity: "error", marked: "0", message: expect.stringContaining('"period" cannot be 0') },
    ]);
    expect(diagnosticsOf(shaken({ amplitude: undefined }))).toMatchObject([
      { message: '"amplitude" is missing; add it, as [x, y] or [x, y, z]' },
    ]);
    expect(diagnosticsOf(shaken({}, { particles: [{ position: [0, 0] }] }))).toMatchObject([
      { severity: "error", marked: '"P0"', message: expect.stringContaining('"pinned": true') },
    ]);
  });
});

describe("a slow frame", () => {
  const chain = (solver, events, world = {}) => ({
    solver,
    world: { drag: 2, ...world },
    builders: [{ type: "chain", links: 30, from: [0, 0], to: [3, -2], link: { compliance: 1e-6 } }],
    events,
  });

  it.each(EVERY_METHOD)("lasts its dt under $method", (solver) => {
    const solving = run(
      {
        solver,
        world: { gravity: [0, 0] },
        particles: [{ position: [0, 0], velocity: [2, 0] }],
        events: [{ frame: 4, dt: 0.25, frames: 2 }],
      },
      10,
    );
    expectNear(
      [timeAfter(solving.model, 10), positionOf(solving, 0)[0]],
      [8 / 60 + 0.5, 2 * (8 / 60 + 0.5)],
      1e-12,
    );
  });

  it("gives the bits of a world with that dt", () => {
    const slow = run(chain({ substeps: 2 }, [{ frame: 1, dt: 0.05, frames: 100 }]), 100);
    expect(slow.arena).toEqual(run(chain({ substeps: 2 }, [], { dt: 0.05 }), 100).arena);
  });

  it("has the same bits in the kernel, and after a rewind to either side of it", () => {
    const solving = run(chain({ passes: 20 }, [{ frame: 60, dt: 0.1 }]), 59);
    const saved = [59, 60, 61].map((frame) => [runTo(solving, frame).save(), measurementOf(solving).force]);
    const plain = runTo(new Solver(solving.model, { ...standardRules(solving.model), kernel: false }), 70);
    for (const [keyframe, force] of saved) {
      solving.restore(keyframe);
      expect(measurementOf(solving).force).toBe(force);
      expect(runTo(solving, 70).arena).toEqual(plain.arena);
    }
  });

  it.each(["gauss-seidel", "impulses", "avbd"])(
    "leaves a hanging weight's force as it is under %s",
    (method) => {
      const scene = {
        solver: { method, passes: 20 },
        world: { drag: 3 },
        particles: [pin([0, 0]), { position: [0, -1] }],
        constraints: [{ a: 0, b: 1 }],
        events: [{ frame: 300, dt: 0.05 }],
      };
      const solving = solverOf(scene);
      for (const frame of [299, 300, 301])
        expectNear(measurementOf(runTo(solving, frame)).force / gravityIn(solving), 1, 0.01);
    },
  );

  it("is one frame at any dt, and keeps the times of later events", () => {
    const { events } = solverOf(
      chain({}, [
        { frame: 11, dt: 0.5 },
        { frame: 22, remove: "chain.link[3]" },
      ]),
    ).model;
    expect(retimeEvents(events, 1 / 60, 1 / 120)).toMatchObject([
      { frame: 21, dt: 0.5, frames: 1 },
      { frame: 42 },
    ]);
  });

  it("may not overlap another, and is ignored beside an action of version 1", () => {
    expect(
      diagnosticsOf(
        chain({}, [
          { frame: 5, dt: 1, frames: 3 },
          { frame: 7, dt: 2 },
        ]),
      ),
    ).toMatchObject([{ severity: "error", marked: "7" }]);
    expect(diagnosticsOf(chain({}, [{ frame: 5, dt: 0 }]))).toMatchObject([
      { severity: "error", marked: "0" },
    ]);
    for (const dt of [0.1, "soon"])
      expect(diagnosticsOf(chain({}, [{ frame: 5, remove: "chain.link[0]", dt }]))).toMatchObject([
        { severity: "warning" },
      ]);
  });
});
