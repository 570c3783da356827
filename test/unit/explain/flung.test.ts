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

test("one slow frame that flings a spring is told, though drag calms it again", () => {
  const slowed = (dt) => ({
    world: { drag: 0.5 },
    particles: [pin(0, 0), free(0, -1)],
    constraints: [{ type: "spring", a: 0, b: 1, stiffness: 1000 }],
    events: [{ frame: 100, dt }],
  });
  const { causes, fixes } = explanationOf(slowed(0.25));
  expect([causes[0].code, fixes[0].title]).toEqual(["unstable-spring", "Fixed steps"]);
  expect(explanationOf(slowed(1 / 30)).verdict).toBe("healthy");
});
