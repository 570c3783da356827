import fc from "fast-check";
import { expect, it } from "vitest";
import { arcTangent, cosine, sine } from "../../../src/math/trig";

const upTo = (bound) => fc.integer({ min: -1e6, max: 1e6 }).map((share) => (share * bound) / 1e6);

it("agrees with the engine's sine and cosine", () => {
  const property = fc.property(
    upTo(10),
    (x) => Math.abs(sine(x) - Math.sin(x)) + Math.abs(cosine(x) - Math.cos(x)) < 3e-15,
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(sine(1e-30)).toBe(1e-30);
});

it("agrees with the engine's arc tangent in every quadrant and on the axes", () => {
  const coordinate = fc.oneof(fc.constant(0), upTo(3));
  const property = fc.property(
    coordinate,
    coordinate,
    (y, x) => Math.abs(arcTangent(y, x) - Math.atan2(y, x)) < 2e-15,
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
