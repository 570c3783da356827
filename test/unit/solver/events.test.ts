import { describe, expect, it } from "vitest";
import { expectNear, pin, positionOf, measurementOf, run, runTo, solverOf, velocityOf } from "./support";

const hanging = (keys, events = []) => ({
  world: { gravity: [0, -10] },
  particles: [pin([0, 0]), { position: [0, -1], mass: 2 }],
  constraints: [{ a: 0, b: 1, ...keys }],
  events,
});
const floating = (particle, events) => ({
  solver: { substeps: 3 },
  world: { gravity: [0, 0] },
  particles: [particle],
  events: events.map((event) => ({ frame: 1, ...event })),
});

describe("breaking", () => {
  it.each(["rod", "rope", "ball", "slider"])("a %s holds up to its break force, and no more", (type) => {
    const keys = type === "ball" || type === "slider" ? { type, anchorA: [0, -1] } : { type };
    expect(measurementOf(run(hanging({ ...keys, breakForce: 20.1 }), 30)).state).toBe("active");
    const broken = run(hanging({ ...keys, breakForce: 19.9 }), 30);
    expect(measurementOf(broken)).toMatchObject({ state: "broken", force: 0, residual: 0 });
    expectNear(velocityOf(broken, 1), [0, (-10 * 29) / 60]);
  });

  it("breaks a rod that is squeezed, and a spring that is stretched", () => {
    expect(measurementOf(run({ ...hanging({ breakForce: 10 }), world: { gravity: [0, 10] } }, 1)).state).toBe(
      "broken",
    );
    const spring = solverOf(hanging({ type: "spring", stiffness: 20, breakForce: 30 }));
    expect(measurementOf(runTo(spring, 20)).state).toBe("active");
    expect(measurementOf(runTo(spring, 60)).state).toBe("broken");
  });

  it("stays broken when an event removes it later", () => {
    const solver = run(hanging({ breakForce: 1 }, [{ frame: 3, remove: "c0" }]), 5);
    expect(measurementOf(solver).state).toBe("broken");
  });
});

describe("events", () => {
  it("give an impulse before the frame that they name, and none to a pin", () => {
    const applyImpulse = [{ frame: 3, impulse: [4, 0], on: "P0" }];
    const solver = solverOf(floating({ position: [0, 0], mass: 2 }, applyImpulse));
    expect(velocityOf(runTo(solver, 2), 0)).toEqual([0, 0, 0]);
    expectNear(positionOf(runTo(solver, 3), 0), [2 / 60, 0]);
    expect(positionOf(run(floating(pin([0, 0]), applyImpulse), 5), 0)).toEqual([0, 0, 0]);
  });

  it.each(["c0", "P1"])("remove %s, and enable the link again", (id) => {
    const solver = solverOf(
      hanging({}, [
        { frame: 3, remove: id },
        { frame: 5, enable: "c0" },
      ]),
    );
    const states = [2, 3, 4, 5].map((frame) => measurementOf(runTo(solver, frame)).state);
    expect(states).toEqual(["active", "disabled", "disabled", "active"]);
    expectNear(positionOf(solver, 1), [0, -1]);
  });

  it("carry a pin at an even pace, and leave it there", () => {
    const solver = solverOf(floating(pin([0, 0]), [{ move: "P0", to: [2, 1], frames: 10 }]));
    expectNear(positionOf(runTo(solver, 5), 0), [1, 0.5]);
    expect(positionOf(runTo(solver, 20), 0)).toEqual([2, 1, 0]);
  });

  it("carry a free particle against its links, then let it go", () => {
    const solver = run(hanging({}, [{ frame: 1, move: "P1", to: [0, -3], frames: 4 }]), 4);
    expect(positionOf(solver, 1)).toEqual([0, -3, 0]);
    expectNear(positionOf(runTo(solver, 5), 1), [0, -1]);
  });

  it("let a later move take a particle over from an earlier one", () => {
    const moves = [
      { move: "P0", to: [0, 100], frames: 4 },
      { move: "P0", to: [8, 0], frames: 8 },
    ];
    expectNear(positionOf(run(floating(pin([0, 0]), moves), 4), 0), [4, 0]);
  });
});
