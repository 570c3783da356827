import { expect, test } from "vitest";
import { fixed, read, remarks } from "./support";

const chain = (world: object, keys: object = {}) => ({
  world: { ground: {}, ...world },
  builders: [{ type: "chain", from: [0, 2], to: [3, -2], links: 10, ...keys }],
});

test("what is tied to a pin and starts in the ground is named once, at its deepest", () => {
  expect(remarks(chain({}))).toEqual([expect.stringContaining("chain[10] starts 2 inside the ground")]);
  expect(remarks(chain({ gravity: [0, 980] }))).toEqual([
    expect.stringContaining("chain[1] starts 1.6 inside"),
  ]);
  expect(remarks(chain({}, { pin: "none" }))).toEqual([]);
  expect(remarks(chain({ ground: { y: -2 } }))).toEqual([]);
});

test("a spin of half a turn in a substep is told how many substeps it needs", () => {
  const scene = { world: {}, bodies: [{ position: [0, 0, 0], angularVelocity: [0, 0, 300] }] };
  expect(remarks(scene)).toEqual([expect.stringContaining("at least 2 substeps")]);
  expect(read(fixed(scene)).model.solver.substeps).toBe(2);
  expect(remarks(fixed(scene))).toEqual([]);
});

test("collisions in a scene with bodies say that the bodies take no part", () => {
  const bodies = [{ id: "block", position: [2, 0, 0], motion: "static" }];
  expect(remarks({ world: { collisions: true }, bodies })).toEqual([
    expect.stringMatching(/^warning at true: bodies collide with nothing but the ground.* through block/),
  ]);
  expect(remarks({ world: {}, bodies })).toEqual([]);
  expect(remarks({ world: { collisions: true }, particles: [{ position: [0, 0] }] })).toEqual([]);
});
