import { describe, expect, it } from "vitest";
import { modelOf } from "../../../../src/verify/jobs";
import {
  diagnosticsOf,
  expectNear,
  measurementOf,
  pin,
  positionOf,
  run,
  runTo,
  solverOf,
  stepOnce,
  textOf,
  velocityOf,
  workingOf,
} from "../support";
import { G, H, boxes, heavyChain, stretchedChain, swing, weight } from "./chains";

it.each([
  [0, 0.114, 0.0563],
  [0.5, 0.058, 0.0282],
])("at %d, leaves a heavy chain stretched by %d at its worst and %d at rest", (warmStart, worst, atRest) => {
  const { peak, rest, solver } = swing(heavyChain({ warmStart }), 2000);
  expect(peak).toBeCloseTo(worst, 3);
  expect(rest).toBeCloseTo(atRest, 4);
  expect(measurementOf(solver).force / (119 * G)).toBeCloseTo(1, 3);
});

it.each(["jacobi", "jacobi-averaged"])("takes its share off the stretch under %s, of ropes too", (method) => {
  const restOf = (warmStart) => swing(heavyChain({ method, warmStart }, 10, { type: "rope" }), 1200).rest;
  expect(restOf(0.4) / restOf(0)).toBeCloseTo(0.6, 2);
});

it.each([2, 3])("halves the gaps of a chain of boxes in %i dimensions, and keeps its forces", (dimension) => {
  const [cold, warm] = [0, 0.5].map((warmStart) =>
    measurementOf(run(boxes({ warmStart, passes: 4 }, dimension, [1, 1, 30], { type: "hinge" }), 700)),
  );
  expect(warm.error / cold.error).toBeCloseTo(0.5, 1);
  expect(warm.force / (32 * G)).toBeCloseTo(1, 2);
});

it("is a work item, which moves along the gradient of the substep's start", () => {
  const solver = run(
    { ...weight({ warmStart: 0.5 }), world: {}, events: [{ frame: 2, impulse: [6, 0], on: "P1" }] },
    1,
  );
  [1, 2].forEach(() => stepOnce(solver));
  const { trial, terms } = workingOf(solver);
  expectNear([terms.last, terms.λ], [2 * G * H * H, G * H * H], 1e-15);
  expectNear(trial.moves[1].delta, [0, (G * H * H) / 2, 0], 1e-15);
});

it("does not throw back what a rope has caught", () => {
  const solver = solverOf({ ...weight({ warmStart: 0.5 }, { type: "rope" }, [0, -0.2]), world: {} });
  for (let frame = 1; frame < 60; frame++) expect(velocityOf(runTo(solver, frame), 1)[1]).toBeLessThan(1e-9);
  expectNear([positionOf(solver, 1)[1], measurementOf(solver).force], [-1, 2 * G]);
});

it("leaves a compliant rod's stretch as it is", () => {
  expectNear(measurementOf(run(weight({ warmStart: 0.5 }, { compliance: 1e-3 }), 600)).error, 2 * G * 1e-3);
});

describe("is refused", () => {
  it("at the key without a world, in a variant too", () => {
    const still = { particles: [pin([0, 0])] };
    for (const scene of [
      stretchedChain({ warmStart: 0.25 }),
      { ...still, compare: [{ solver: { warmStart: 0.25 } }] },
    ])
      expect(diagnosticsOf(scene)).toMatchObject([
        { severity: "error", marked: "0.25", message: expect.stringContaining('needs a "world"') },
      ]);
    expect(diagnosticsOf(stretchedChain({ warmStart: 0 }))).toEqual([]);
  });

  it("by verify, whose theory is of plain passes", () => {
    const text = textOf(weight({ warmStart: 0.5 }));
    expect(() => modelOf({ text, format: "json", files: new Map() })).toThrow(
      'cannot judge a solver with "warmStart"',
    );
  });
});
