import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { drain } from "../../../../src/base/slices";
import { readObj } from "../../../../src/formats/obj";
import { distanceBetween } from "../../../../src/math/vec3";
import { byId, positionsOf, read, remarks } from "../support";

const build = (builder: object, rest = {}, files?: Map<string, string>) =>
  read({ builders: [{ id: "x", ...builder }], ...rest }, { files }).model;
const pinsOf = ({ nodes }: ReturnType<typeof build>) =>
  [...nodes.inverseMass].flatMap((w, node) => (w === 0 ? node : []));
const pairsOf = (model: ReturnType<typeof build>, name: string) =>
  [...byId(model).constraints]
    .filter(([id]) => id.startsWith(`x.${name}`))
    .map(([, { ends }]) => ends.map((id) => id.slice(2, -1)).join("-"));

describe("chain", () => {
  const chain = { type: "chain", from: [0, 0], to: [4, 0], links: 4 };

  test("is evenly spaced, with links of length / links", () => {
    const model = build({
      ...chain,
      length: 2,
      mass: 2,
      endMass: 50,
      radius: 0.1,
      link: { type: "rope", breakForce: 9 },
    });
    expect(positionsOf(model).map(([x]) => x)).toEqual([0, 1, 2, 3, 4]);
    expect([...model.nodes.mass]).toEqual([2, 2, 2, 2, 50]);
    expect(byId(model).constraints.get("x.link[3]")).toMatchObject({
      type: "rope",
      ends: ["x[3]", "x[4]"],
      breakForce: 9,
    });
    expect(model.constraints.params[0]).toBe(0.5);
    expect(["start", "end", "both", "none"].map((pin) => pinsOf(build({ ...chain, pin })))).toEqual([
      [0],
      [4],
      [0, 4],
      [],
    ]);
  });

  test("with slack hangs in balance: each particle adds the same to the slope", () => {
    const positions = positionsOf(build({ ...chain, to: [4, 1], links: 9, length: 7 }));
    const slopes = positions.slice(1).map(([x, y], i) => (y - positions[i][1]) / (x - positions[i][0]));
    const step = slopes[1] - slopes[0];
    expect(step).toBeGreaterThan(0);
    slopes.slice(1).forEach((slope, i) => expect(slope - slopes[i]).toBeCloseTo(step, 10));
  });

  test("of two links is a triangle, and hangs the other way with y down", () => {
    const two = { ...chain, to: [6, 0], links: 2, length: 10 };
    expect(positionsOf(build(two))[1][1]).toBeCloseTo(-4, 12);
    expect(positionsOf(build(two, { world: { gravity: [0, 9] } }))[1][1]).toBeCloseTo(4, 12);
  });

  test("has exact links and hangs down, whatever its span", () => {
    const part = fc.constantFrom(0, 0, 1e-9, 0.01, -0.3, 1, -2, 7);
    const slack = fc.constantFrom(1e-9, 1e-4, 0.1, 1, 3, 50);
    fc.assert(
      fc.property(fc.tuple(part, part, part), fc.integer({ min: 2, max: 60 }), slack, (to, links, extra) => {
        const length = Math.hypot(...to) + extra;
        const model = build({ ...chain, from: [0, 0, 0], to, links, length });
        const misses = Array.from({ length: links }, (_, i) =>
          Math.abs((distanceBetween(model.nodes.pose, i, i + 1) * links) / length - 1),
        );
        expect(Math.max(...misses)).toBeLessThan(1e-10);
        expect(Math.max(...positionsOf(model).map(([, y]) => y))).toBeLessThanOrEqual(
          Math.max(0, to[1]) + length / links,
        );
      }),
      { seed: 3, numRuns: 200 * Number(process.env.MORE_RUNS ?? 1) },
    );
  });
});

describe("cloth", () => {
  const cloth = { type: "cloth", origin: [1, 1], columns: 3, rows: 2, spacing: 0.5 };

  test("runs row by row from the top left, each particle linked right and then down", () => {
    const model = build({ ...cloth, shear: true, bend: { type: "rope" } });
    expect(positionsOf(model)[4]).toEqual([1.5, 0.5, 0]);
    expect(pairsOf(model, "link")).toEqual(["0-1", "0-3", "1-2", "1-4", "2-5", "3-4", "4-5"]);
    expect(pairsOf(model, "shear")).toEqual(["0-4", "1-5", "1-3", "2-4"]);
    expect(pairsOf(model, "bend")).toEqual(["0-2", "3-5"]);
    expect(byId(model).constraints.get("x.bend[0]")?.type).toBe("rope");
    expect([pinsOf(model), pinsOf(build({ ...cloth, pin: "top" })), model.dimension]).toEqual([
      [0, 2],
      [0, 1, 2],
      2,
    ]);
  });

  test("hangs towards positive y with y down", () => {
    expect(positionsOf(build(cloth, { yDown: true }))[4]).toEqual([1.5, 1.5, 0]);
  });
});

test("a soft cube is centred, turns collisions on, and has edges and a closed surface on request", () => {
  const model = build(
    { type: "softCube", center: [0, 5, 0], edges: true, pressure: 1, angularVelocity: [0, 0, 1] },
    { world: {} },
  );
  const { nodes, constraints } = byId(model);
  expect([
    nodes.size,
    nodes.get("x[13]")?.position,
    nodes.get("x[0]")?.radius,
    model.world?.collisions,
  ]).toEqual([27, [0, 5, 0], 0.4, true]);
  expect(nodes.get("x[14]")?.velocity).toEqual([0, 1.2, 0]);
  expect([
    constraints.get("x.shape")?.ends.length,
    pairsOf(model, "link").length,
    constraints.get("x.volume")?.ends.length,
  ]).toEqual([27, 54, 26]);
  expect(
    constraints.get("x.volume")?.params.some((value) => Math.abs(Math.abs(value) - 2.4 ** 3) < 1e-12),
  ).toBe(true);
});

test("a floor is pinned, at heights that its seed decides", () => {
  const floor = { type: "floor", from: [0, 0], to: [10, 0], count: 11, roughness: 0.5 };
  const heights = (seed: number) => positionsOf(build({ ...floor, seed })).map(([, y]) => y);
  expect(heights(1)).toEqual(heights(1));
  expect(heights(1)).not.toEqual(heights(2));
  expect(heights(1).every((y) => y >= 0 && y < 0.5)).toBe(true);
  const wide = build({ ...floor, rows: 3 });
  expect([pinsOf(wide).length, wide.nodes.radius[0], wide.dimension, build(floor).dimension]).toEqual([
    33, 0.5, 3, 2,
  ]);
  expect(new Set(positionsOf(wide).map(([, , z]) => z))).toEqual(new Set([-1, 0, 1]));
});

describe("mesh", () => {
  const mesh = (text: string, keys = {}) =>
    build({ type: "mesh", file: "m.obj", ...keys }, {}, new Map([["m.obj", text]]));
  const SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

  test("has a link for each distinct edge of faces and lines, across objects", () => {
    const text = `# made by hand\no a\n${SQUARE}vn 0 0 1\nf 1/1/1 2//1 3/1 4\nf 1 2 3\no b\nv 2 2 2 1\nl -1 1 \\\n 2 # tail\n`;
    expect(pairsOf(mesh(text), "link")).toEqual(["0-1", "1-2", "2-3", "3-0", "2-0", "4-0"]);
  });

  test("is scaled, then offset, and pinned by number or at its top", () => {
    expect(positionsOf(mesh(SQUARE, { scale: 2, offset: [0, 1] }))[2]).toEqual([2, 3, 0]);
    expect([pinsOf(mesh(SQUARE, { pin: [0, 3] })), pinsOf(mesh(SQUARE, { pin: "top" }))]).toEqual([
      [0, 3],
      [2, 3],
    ]);
  });

  test("that lies level hangs from its far edge", () => {
    expect(pinsOf(mesh("v 0 0 1\nv 1 -0.000000 1\nv 0 0 -1\nv 1 0 -1\n", { pin: "top" }))).toEqual([2, 3]);
  });

  test.each([
    [`${SQUARE}f 1 2 9`, "m.obj:5:7: no vertex 9; the file has 4 vertices"],
    [`${SQUARE}f 1 2 0`, "m.obj:5:7: no vertex"],
    [`${SQUARE}f 1 2 -5`, "m.obj:5:7: no vertex"],
    ["v 0 1,5 0", 'm.obj:1:5: "1,5" has a decimal comma'],
    ["v 0 nan 0", "m.obj:1:5"],
    ["", "no vertices"],
    ["\0\0\0\x01", "binary"],
  ])("with a fault names its line (%#)", (text, words) => {
    const files = new Map([["m.obj", text]]);
    expect(remarks({ builders: [{ type: "mesh", file: "m.obj" }] }, { files })).toEqual([
      expect.stringContaining(words),
    ]);
  });
});

test("a fault in a mesh is placed on its own word, not on another that holds the same digit", () => {
  expect(drain(readObj("v 0 0 0\nf 10\t20 0"))).toMatchObject({ line: 2, column: 9 });
});
