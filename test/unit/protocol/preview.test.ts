import fc from "fast-check";
import { expect, test } from "vitest";
import { roughen, stepsBetween, withPreview } from "../../../src/protocol";

const laidOver = (from, pose, errors = []) =>
  withPreview({ pose: from }, { pose, roughErrors: Uint16Array.from(errors, roughen) });

test("a rough error is within 0.4%, and finite only if the error is", () => {
  const size = fc.double({ min: 1e-30, max: 1e30, noNaN: true });
  const property = fc.property(size, fc.constantFrom(1, -1), (size, sign) => {
    const [rough] = laidOver(null, new Float64Array(), [sign * size]).errors;
    expect(Math.abs(rough - sign * size)).toBeLessThan(0.004 * size);
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
  const extremes = [0, NaN, Infinity, -Infinity, 1e300, -3.4028e38, 1e-300];
  expect([...laidOver(null, new Float64Array(), extremes).errors]).toEqual([
    ...extremes.slice(0, 4),
    2 ** 127,
    -(2 ** 127),
    0,
  ]);
});

test("steps lead to within 1 part in 200,000 of the scene's size, wherever it lies", () => {
  const moves = fc.array(fc.double({ min: -3, max: 3, noNaN: true }), { minLength: 1 });
  const property = fc.property(moves, fc.constantFrom(0, 1e6), (moves, origin) => {
    const from = Float64Array.from(moves, (_, i) => origin + i);
    const to = from.map((value, i) => value + moves[i]);
    const { pose } = laidOver(from, stepsBetween(from, to, 10));
    pose.forEach((value, i) => expect(Math.abs(value - to[i])).toBeLessThanOrEqual(10 / 200_000));
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});

test.each([
  ["goes far", 4],
  ["is lost", NaN],
  ["blows up", Infinity],
])("a pose with a node that %s has no steps", (_, x) => {
  expect(stepsBetween(Float64Array.of(0, 0, 0), Float64Array.of(x, 1, 0), 10)).toBeNull();
});
