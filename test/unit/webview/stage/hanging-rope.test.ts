import fc from "fast-check";
import { expect, test } from "vitest";
import { magnitude, subtract, type Vec3 } from "../../../../src/math/vec3";
import { hangingRope } from "../../../../webview/stage/geometry/hanging-rope";

const DOWN: Vec3 = [0, -1, 0];
const lengthOf = (curve: Vec3[]) =>
  curve.slice(1).reduce((sum, point, i) => sum + magnitude(subtract(point, curve[i])), 0);

test("a slack rope is drawn at its true length, wherever its ends are", () => {
  const coordinate = fc.oneof(
    fc.constant(0),
    fc.constant(1e-7),
    fc.integer({ min: -500, max: 500 }).map((n) => n / 100),
  );
  const extra = fc.constantFrom(1e-6, 1e-3, 0.05, 0.5, 3, 100);
  fc.assert(
    fc.property(fc.tuple(coordinate, coordinate, coordinate), extra, (b, slack) => {
      const length = magnitude(b) + slack;
      const curve = hangingRope([0, 0, 0], b, length, DOWN);
      expect([curve[0], curve.at(-1)]).toEqual([[0, 0, 0], b]);
      expect(Math.abs(lengthOf(curve) / length - 1)).toBeLessThan(0.002);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("it follows y = cosh x", () => {
  const curve = hangingRope([-1, Math.cosh(1), 0], [2, Math.cosh(2), 0], Math.sinh(2) + Math.sinh(1), DOWN);
  expect(curve.length).toBeGreaterThan(20);
  for (const [x, y] of curve) expect(y).toBeCloseTo(Math.cosh(x), 9);
});

test("it hangs along gravity, whichever way that points", () => {
  const lowest = (down: Vec3) =>
    Math.max(...hangingRope([0, 0, 0], [0, 0, 2], 4, down).map(([x, y]) => x * down[0] + y * down[1]));
  expect(lowest(DOWN)).toBeGreaterThan(1.5);
  expect(lowest([0, 1, 0])).toBeCloseTo(lowest(DOWN), 9);
  expect(lowest([1, 0, 0])).toBeCloseTo(lowest(DOWN), 9);
});

test("between ends that stand one above the other it opens into a loop", () => {
  const across = hangingRope([0, 0, 0], [0, -1, 0], 3, DOWN).map(([x]) => x);
  expect(Math.max(...across) - Math.min(...across)).toBeGreaterThan(0.2);
});

test("a rope with no slack, or with an end that is not a number, is a straight line", () => {
  expect(hangingRope([0, 0, 0], [3, 4, 0], 5, DOWN)).toHaveLength(2);
  expect(hangingRope([0, 0, 0], [NaN, 4, 0], 5, DOWN)).toHaveLength(2);
});
