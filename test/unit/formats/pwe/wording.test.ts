import { expect, test } from "vitest";
import { readScene } from "../../../../src/compile/read-scene";

const OVERSHOOT =
  "each projection removes 1.5 times the error, so it overshoots; write a stiffness of 1 or less";
const joint = (keys: string) => `joint { on = a; other = b; ${keys} }`;

test.each([
  ["", joint("stiffness = 1.5"), OVERSHOOT],
  ["soft g { nx = 3; ny = 3 }", "soft { body = g; stiffness = 1.5 }", OVERSHOOT],
  ["entity c { size = -2 }", "", '"size" cannot be -2; write a number of 0 or more'],
  ["", "iterations = 2000000", '"iterations" cannot be 2000000; write a whole number from 1 to 1,000,000'],
  ["", joint("type = slider; limit = (2, 1)"), "the lower limit comes first; write (1, 2)"],
  [
    "",
    joint("type = cone"),
    'a "cone" joint constrains rotation, and particles have no rotation; use a "ball" joint',
  ],
  [
    "",
    joint("type = motor"),
    'a "motor" joint constrains the speed of a rotation, and particles have no rotation; convert this file to a scene, and drive a particle with a "move" event instead, or give a "hinge" or a "slider" with a body the key "motor": { "speed": 90, "maxForce": 100 }',
  ],
])("%s%s is told once, in a joint file's words", (world, systems, message) => {
  const text = `world { entity a {} entity b { position = (1, 0, 0) } ${world} } systems { ${systems} }`;
  expect(readScene(text, { format: "pwe" }).diagnostics.map((one) => one.message)).toEqual([message]);
});

test.each(["b-1", "left hand", "2nd"])("the name %s is told to go in quotes", (name) => {
  const { diagnostics } = readScene(`world { entity ${name} { mass = 1 } }`, { format: "pwe" });
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining("in double quotes")]);
});

test("a CSS colour after = is a value, not a comment", () => {
  const { scene, diagnostics } = readScene("world { entity a { color = #ff0000 } } #ffffff", {
    format: "pwe",
  });
  expect([diagnostics, scene?.model.nodes.colors.get(0)]).toEqual([[], "#ff0000"]);
});
