import { expect, test } from "vitest";
import { coneFigure } from "../../../../webview/stage/marks/cone";
import { hingeFigure } from "../../../../webview/stage/marks/hinge";
import { shapeFigure } from "../../../../webview/stage/marks/shape";
import { sliderFigure } from "../../../../webview/stage/marks/slider";
import { springFigure } from "../../../../webview/stage/marks/spring";
import { volumeFigure } from "../../../../webview/stage/marks/volume";
import { open } from "./support";

// A kind writes its figure as bare numbers. These hold each mark's names to that order.

const near = (value) => (Array.isArray(value) ? value.map(near) : expect.closeTo(value));
const box = (x: number) => ({ position: [x, 0, 0], shape: { box: [1, 1, 1] } });
const joined = (keys: object) => ({
  bodies: [
    { id: "A", ...box(0) },
    { id: "B", ...box(3) },
  ],
  constraints: [{ a: "A", b: "B", anchorA: [1, 0, 0], anchorB: [-1, 0, 0], ...keys }],
});
const corners = (type: string, keys = {}) => ({
  particles: [
    [0, 0],
    [3, 0],
    [0, 3],
  ].map((position) => ({ position })),
  constraints: [{ type, particles: [0, 1, 2], ...keys }],
});
const [a, b, axis] = [
  [1, 0, 0],
  [2, 0, 0],
  [0, 1, 0],
];

test.each([
  [
    "cone",
    coneFigure,
    joined({ type: "cone", axis, angle: 30 }),
    { a, b, axisA: axis, axisB: axis, maxAngle: Math.PI / 6 },
  ],
  [
    "hinge",
    hingeFigure,
    joined({ type: "hinge", axis, limit: [-90, 45] }),
    { a, b, axisA: axis, axisB: axis, low: -Math.PI / 2, high: Math.PI / 4 },
  ],
  ["slider", sliderFigure, joined({ type: "slider", axis, limit: [-2, 5] }), { a, b, axis, limits: [-2, 5] }],
  [
    "spring",
    springFigure,
    { world: {}, ...joined({ type: "spring", stiffness: 8, length: 0.5 }) },
    { forceOnA: [4, 0, 0], anchors: [a, b] },
  ],
  [
    "shape",
    shapeFigure,
    corners("shapeMatch"),
    {
      centreOfMass: [1, 1, 0],
      targets: [
        [0, 0, 0],
        [3, 0, 0],
        [0, 3, 0],
      ],
    },
  ],
  ["volume", volumeFigure, corners("volume", { pressure: 2 }), { size: 4.5, wantedSize: 9 }],
])("a %s's figure has what its scene says", async (_, read, scene, expected) => {
  const { state } = await open(scene);
  const wanted = Object.entries(expected).map(([name, value]) => [name, near(value)]);
  expect(read(state.runFrames[0], 0)).toMatchObject(Object.fromEntries(wanted));
});
