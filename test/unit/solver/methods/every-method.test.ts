import { describe, expect, it } from "vitest";
import { startOfFrame } from "../../../../src/solver/cursor";
import { measureResidual } from "../../../../src/solver/measure";
import { METHODS } from "../../../../src/solver/methods/registry";
import {
  expectNear,
  measurementOf,
  momentumOf,
  pin,
  positionOf,
  run,
  runTo,
  solverOf,
  stepOnce,
} from "../support";

/** A method that moves one particle at a time cannot keep it exactly. */
const LOSES_MOMENTUM = ["avbd"];

/** One whose rigid constraints are springs is only as stiff as its substeps are short. */
const TO_CONVERGE = { "soft-step": { passes: 4, substeps: 4 } };

const free = (place) => ({
  position: [place + 1, 0.1 * place * place],
  velocity: [1 - place, place],
  mass: 1 + place,
});
const links = [0, 1, 2].map((a) => ({ type: a === 2 ? "rope" : "rod", a, b: a + 1, length: 0.95 }));

describe.each(METHODS.map(({ name }) => name))("%s", (method) => {
  const hanging = (solver = {}) => ({
    solver: { method, ...solver },
    world: { drag: 1 },
    particles: [pin([0, 0]), free(0), free(1), free(2)],
    constraints: links,
  });

  it("never moves a pin, and brings a chain close to its lengths", () => {
    const solver = run(hanging(TO_CONVERGE[method] ?? { passes: 100 }), 120);
    expect(positionOf(solver, 0)).toEqual([0, 0, 0]);
    expect(measureResidual(solver).max).toBeLessThan(1e-3);
  });

  it("leaves the force of a hanging weight in λ", () => {
    const scene = {
      ...hanging({ passes: 100 }),
      world: {},
      particles: [pin([0, 0]), { position: [0, -1], mass: 3 }],
      constraints: [{ a: 0, b: 1 }],
    };
    expect(measurementOf(run(scene, 60)).force / (3 * 9.81)).toBeCloseTo(1, 2);
  });

  it("heeds omega", () => {
    expect(run(hanging({ omega: 0.5 }), 3).system.pose).not.toEqual(run(hanging(), 3).system.pose);
  });

  if (!LOSES_MOMENTUM.includes(method))
    it("keeps the momentum of free particles", () => {
      const solver = solverOf({
        ...hanging(),
        world: { gravity: [0, 0] },
        particles: [-1, 0, 1, 2].map((place) => ({ ...free(place), mass: 2 + place })),
      });
      const { linear } = momentumOf(solver);
      // The curvature that "direct" uses is a finite difference.
      expectNear(momentumOf(runTo(solver, 30)).linear, linear, method === "direct" ? 1e-6 : 1e-9);
    });

  it("gives the same bits when it is played, stepped with every item tried first, or rewound", () => {
    const [played, stepped] = [run(hanging(), 6), run(hanging(), 2)];
    const keyframe = stepped.save();
    for (let item = 0; item < 50; item++) stepOnce(stepped);
    stepped.restore(keyframe);
    stepped.advance(startOfFrame(6), Infinity, () => (stepped.tryNext({ term() {} }), false));
    expect(stepped.arena).toEqual(played.arena);
  });
});
