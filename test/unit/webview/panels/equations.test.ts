import { expect, test } from "vitest";
import {
  equationsOf,
  meaningsOf,
  movesOf,
  splitSubscripts,
} from "../../../../webview/panels/derivation/equations";
import { viewDataAfter } from "./support";

function lines(...terms: [string, number | number[], string?][]) {
  const typed = terms.map(([name, value, formula = null]) => ({
    name,
    formula,
    value: Float64Array.from([value].flat()),
  }));
  const text = (tokens: readonly { text: string }[]) => tokens.map((token) => token.text).join("");
  return equationsOf(typed, 2).map(({ name, formula, numbers, value }) =>
    [name, text(formula), text(numbers), value].filter(Boolean).join(" = "),
  );
}

test("each formula is printed by name and by value", () => {
  expect(
    lines(
      ["length", 1],
      ["d", [3, 0, 0], "pB − pA"],
      ["dist", 3, "|{d}|"],
      ["error", 2, "{dist} − {length}"],
    ),
  ).toEqual(["d = pB − pA = (3, 0)", "dist = |d| = |(3, 0)| = 3", "error = dist − length = 3 − 1 = 2"]);
});

test("a negative number gets brackets after an operator only", () => {
  expect(lines(["a", -1], ["b", -2], ["c", 1, "({a} − {b})"])).toEqual(["c = (a − b) = (−1 − (−2)) = 1"]);
  expect(lines(["λ", -1], ["s", 1, "max(−{λ}, {λ})"])).toEqual(["s = max(−λ, λ) = max(−(−1), −1) = 1"]);
});

test("an input that no line prints gets its own", () => {
  expect(lines(["wA", 0], ["x", 2], ["y", 2, "{x}"])).toEqual(["wA = 0", "x = 2", "y = x = 2"]);
});

test("values that are not finite are named", () => {
  expect(lines(["step", Infinity], ["dist", 0], ["k", NaN, "{step} / {dist}"])).toEqual([
    "k = step / dist = ∞ / 0 = NaN",
  ]);
});

test("a small difference is printed with the digits that make it", () => {
  const error = (dist: number) =>
    lines(["dist", dist], ["length", 1], ["error", dist - 1, "{dist} − {length}"])[0];
  expect(error(1 + 2 ** -28)).toBe("error = dist − length = 1.00000000373 − 1 = 3.725e−9");
  expect(error(1)).toBe("error = dist − length = 1 − 1 = 0");
  expect(error(1.23456)).toBe("error = dist − length = 1.235 − 1 = 0.2346");
});

test("so is one between vectors, or inside a longer formula", () => {
  expect(lines(["a", [3, 2.0001, 0]], ["b", [3, 2, 0]], ["d", [0, 1e-4, 0], "{a} − {b}"])).toEqual([
    "d = a − b = (3, 2.0001) − (3, 2) = (0, 1e−4)",
  ]);
  expect(lines(["a", 2.0001], ["b", 2], ["w", 1e-4], ["s", 1, "({a} − {b}) / {w}"])).toEqual([
    "s = (a − b) / w = (2.0001 − 2) / 1e−4 = 1",
  ]);
});

test.each([
  ["gauss-seidel", 0.01, "holds"],
  ["gauss-seidel", 5, "is at its limit"],
  ["impulses", 0.01, "holds"],
  ["impulses", 5, "is at its limit"],
])(
  "under %s a contact at %d m/s says that friction %s, and what its terms mean",
  async (method, speed, verdict) => {
    const scene = {
      solver: { method },
      world: { collisions: "all", ground: { friction: 0.5 } },
      particles: [{ position: [0, 0.5], radius: 0.5, velocity: [speed, 0] }],
    };
    let data;
    for (let steps = 1; steps < 8 && !data?.run.next.terms.some(({ name }) => name === "trial"); steps++)
      data = await viewDataAfter(scene, "projection", steps);
    expect(movesOf(data.run.next, data).at(-1)[0][1]).toContain(verdict);
    expect(meaningsOf(data.run.next.terms).map(([name]) => name)).toEqual(
      expect.arrayContaining(["Wt", "trial", "grip"]),
    );
  },
);

test("a square keeps its whole number", () => {
  expect(lines(["a", 2e-5], ["b", 3], ["c", 9, "{a}² + {b}²"])).toEqual(["c = a² + b² = (2e−5)² + 3² = 9"]);
});

test("words between terms are no variables, so the numbers are still filled in", () => {
  expect(lines(["a", 1], ["b", 2], ["s", 3, "angle from {a} to {b}"])).toEqual([
    "s = angle from a to b = angle from 1 to 2 = 3",
  ]);
});

test("a vector loses its rounding dust, but no small component", () => {
  expect(lines(["d", [2, 1e-17, 0]], ["e", [2, 1e-9, 0]])).toEqual(["d = (2, 0)", "e = (2, 1e−9)"]);
});

test("the A or B of an end is a subscript, but not that of a longer name", () => {
  const pieces = ["wA", "anchorB", "rB×n", "IA", "forceOnA", "A"].map((name) =>
    splitSubscripts(name).join("_"),
  );
  expect(pieces).toEqual(["w_A_", "anchor_B_", "r_B_×n", "I_A_", "forceOnA", "A"]);
});

test("the outcome of an impulse is a change of velocity and of spin", async () => {
  // A square of side 3 and mass 2 has the inertia 3, so a point 1 from its centre has W = 5/6 across that arm.
  const scene = {
    dimension: 2,
    solver: { method: "impulses" },
    world: { gravity: [0, 0] },
    particles: [{ position: [1, 0], pinned: true }],
    bodies: [{ id: "box", position: [0, 0], shape: { box: [3, 3] }, mass: 2, velocity: [0, -5] }],
    constraints: [{ type: "hinge", a: "P0", b: "box", anchorB: [1, 0] }],
  };
  const data = await viewDataAfter(scene, "projection", 2);
  expect(movesOf(data.run.next, data).map((parts) => parts.map(([, text]) => text).join(""))).toEqual([
    "P0 is pinned",
    "box: v += (0, 3), ω += 2",
  ]);
});
