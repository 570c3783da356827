import { expect, test } from "vitest";
import { codesOf, explanationOf, free, pin } from "./scenes";

const pendulum = (y) => ({
  world: {},
  particles: [pin(0, 0), free(0.3, y)],
  constraints: [{ a: 0, b: 1, length: 1 }],
});

test("a bob that its start puts over its pin was thrown, though it is caught there with no speed", () => {
  expect(codesOf(pendulum(-2.5))[0]).toBe("start-error");
  expect(explanationOf(pendulum(-1.2)).verdict).toBe("healthy");
});
