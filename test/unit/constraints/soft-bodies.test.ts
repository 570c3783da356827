import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { normalised, rotated } from "../../../src/math/vec3";
import {
  diagnosticsOf,
  expectNear,
  pin,
  positionOf,
  measurementOf,
  run,
  runTo,
  solverOf,
  workingOf,
} from "../solver/support";

const SQUARE = [
  [0, 0],
  [2, 0],
  [2, 2],
  [0, 2],
];
const CORNER = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 2, 0],
  [0, 0, 3],
];
const FACES = [
  [0, 1, 2],
  [0, 3, 1],
  [1, 3, 2],
  [0, 2, 3],
];
const group = (positions, keys) => ({
  particles: positions.map((position, place) => ({ position, mass: 1 + place })),
  constraints: [{ ...(!keys.triangles && { particles: [...positions.keys()] }), ...keys }],
});

describe("shape matching", () => {
  const degrees = fc.integer({ min: -180, max: 180 });
  const axes = fc.tuple(fc.nat(3), fc.nat(3), fc.integer({ min: 1, max: 3 }));
  const turned = (points, axis, angle) => {
    const half = (angle * Math.PI) / 360;
    const quaternion = [...normalised(axis).map((part) => part * Math.sin(half)), Math.cos(half)];
    return points.map(([x, y, z]) => rotated([x + 5, y, z ?? 0], quaternion, 0).slice(0, points[0].length));
  };

  it.each([
    ["a square in the plane", SQUARE, fc.constant([0, 0, 1])],
    ["a solid", CORNER, axes],
    ["a flat shape in space", SQUARE.map((point) => [...point, 0]), axes],
    [
      "a line in space",
      [
        [0, 0, 0],
        [1, 1, 1],
        [3, 3, 3],
      ],
      axes,
    ],
  ])("does not pull on %s that is only turned, if rotation is on", (_, rest, axis) => {
    const errorAt = (positions, rotation) =>
      measurementOf(solverOf(group(positions, { type: "shapeMatch", rest, rotation }))).error;
    const property = fc.property(axis, degrees, (about, angle) =>
      expectNear(errorAt(turned(rest, about, angle), true), 0, 1e-12),
    );
    fc.assert(property, { seed: 3, numRuns: 25 });
    expectNear(errorAt(turned(rest, [0, 0, 1], 180), true), 0, 1e-12);
    expect(errorAt(turned(rest, [0, 0, 1], 90), false)).toBeGreaterThan(1);
  });

  it("turns a mirrored shape back inside out", () => {
    const mirrored = CORNER.map(([x, y, z]) => [-x, y, z]);
    const scene = group(mirrored, { type: "shapeMatch", rest: CORNER, rotation: true, stiffness: 1 });
    scene.constraints.push({ type: "volume", triangles: FACES, enabled: false });
    expectNear(measurementOf(run(scene, 1), 1).error, -2);
  });

  it("moves each member 0.18 of the way, and weighs a pin by its stated mass or else 1", () => {
    const moved = (first) => {
      const constraints = [
        {
          type: "shapeMatch",
          particles: [0, 1],
          rest: [
            [0, 0],
            [1, 0],
          ],
        },
      ];
      return positionOf(run({ particles: [first, { position: [5, 0] }], constraints }, 1), 1)[0];
    };
    expectNear(moved(pin([0, 0], { mass: 3 })), 5 - 0.18 * 3);
    expectNear(moved({ position: [0, 0], mass: 0 }), 5 - 0.18 * 2);
  });

  it("wants a rest position for each member", () => {
    const found = diagnosticsOf(group(SQUARE, { type: "shapeMatch", rest: [[0, 0]] }));
    expect(found).toMatchObject([{ severity: "error", marked: "[[0,0]]" }]);
  });
});

describe("a volume", () => {
  it.each([
    ["an outline", SQUARE, {}, "area", 4],
    ["a clockwise outline", SQUARE.toReversed(), {}, "area", 4],
    ["an outline in space", SQUARE.map(([x, y]) => [x, 0.6 * y, 0.8 * y]), {}, "area", 4],
    ["a surface", CORNER, { triangles: FACES }, "volume", 1],
    ["a surface wound inwards", CORNER, { triangles: FACES.map((face) => face.toReversed()) }, "volume", 1],
  ])("inflates %s to its pressure", (_, positions, keys, term, size) => {
    const solver = solverOf(group(positions, { type: "volume", pressure: 2, ...keys }));
    expectNear(workingOf(solver).terms[term], size);
    expectNear(workingOf(runTo(solver, 8)).terms[term], 2 * size);
  });

  it("keeps the balloon's area within 1% while it lands", () => {
    const solver = solverOf(readFileSync("examples/balloon.scene.json", "utf8"));
    const heights = [];
    for (let frame = 1; frame <= 180; frame++) {
      runTo(solver, frame);
      const points = Array.from({ length: 16 }, (_, node) => positionOf(solver, node));
      const area = points.reduce(
        (sum, [x], i) => sum + (x * (points[(i + 1) % 16][1] - points.at(i - 1)[1])) / 2,
        0,
      );
      expectNear(area / (1.1 * 8 * Math.sin(Math.PI / 8)), 1, 0.01);
      heights.push(points[4][1] - points[12][1]);
    }
    expect(Math.min(...heights)).toBeLessThan(1.7);
  });

  it.each([
    [
      "an open surface",
      group(CORNER, { type: "volume", triangles: FACES.with(3, [0, 3, 2]) }),
      /wind all its triangles/,
    ],
    [
      "a flat outline",
      group(
        [
          [0, 0],
          [1, 0],
          [2, 0],
        ],
        { type: "volume" },
      ),
      /enclose no area/,
    ],
    ["no members", { constraints: [{ type: "volume" }] }, /either "particles".*or "triangles"/],
  ])("refuses %s", (_, scene, message) => {
    expect(diagnosticsOf(scene)[0]).toMatchObject({
      severity: "error",
      message: expect.stringMatching(message),
    });
  });
});
