import { expect, test } from "vitest";
import { COUNT, COUNT_FROM_ZERO, parseNumber } from "../../../../webview/controls/number-rule";

test("a count is a whole number from its least", () => {
  expect(["1", " 20 ", "1e3"].map((text) => parseNumber(text, COUNT))).toEqual([1, 20, 1000]);
  for (const text of ["0", "-1", "1.5", "many", "1e999"]) expect(parseNumber(text, COUNT)).toBeNull();
});

test("an empty field is not zero", () => {
  expect([" ", "0"].map((text) => parseNumber(text, COUNT_FROM_ZERO))).toEqual([null, 0]);
});

test("a decimal comma is refused rather than guessed at", () => {
  const rule = { whole: false, least: 0, step: 0.1 };
  expect(["1.5", "1,5", "0"].map((text) => parseNumber(text, rule))).toEqual([1.5, null, null]);
});

test("a range takes both its ends", () => {
  const share = { whole: false, least: 0, most: 1, step: 0.1 };
  expect(["0", "1", "1.01", "−0.5"].map((text) => parseNumber(text, share))).toEqual([0, 1, null, null]);
});
