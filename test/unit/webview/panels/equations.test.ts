import { expect, test } from "vitest";
import { equationsOf, splitSubscript } from "../../../../webview/panels/working/equations";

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

test("a closing A or B is a subscript, but not that of a longer name", () => {
  expect(["wA", "anchorB", "forceOnA", "A"].map(splitSubscript)).toEqual([
    ["w", "A"],
    ["anchor", "B"],
    ["forceOnA", ""],
    ["A", ""],
  ]);
});
