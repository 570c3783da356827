import { expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { applySplices } from "../../../src/base/splices";
import { renameIds } from "../../../src/expressions/rename";
import { Symbols } from "../../../src/language/symbols";

const NOW = {
  P1: "left hand",
  "left hand": "Q",
  c0: "c1",
  c1: "c2",
  "chain[0]": "rope[0]",
  "chain[3]": "rope[3]",
  "chain.link[0]": "my rope.link[0]",
  frame: "F",
  abs: "A",
  x: "X",
  e5: "E",
};

test.each([
  ["P1.x<1&&  P10.x>P1.position.y", 'id("left hand").x<1&&  P10.x>id("left hand").position.y'],
  ["dist( id( 'left hand' ), P1)", 'dist( Q, id("left hand"))'],
  ["c0.error > c1.error", "c1.error > c2.error"],
  ["chain[3].y + chain[frame % 4].y", "rope[3].y + rope[frame % 4].y"],
  ["chain.link[abs(x.x)].error", 'id("my rope.link")[abs(X.x)].error'],
  ['frame > 1e5 && id("frame").x > 1.e5', "frame > 1e5 && F.x > 1.e5"],
  ["c0.state == \"P1\" || c0.type == 'c0'", "c1.state == \"P1\" || c1.type == 'c0'"],
  ['id("P1~chain[3]:2").force', 'id("left hand~rope[3]:2").force'],
  ['id("ground~c0").force + id("P1~nobody").force', 'id("ground~c1").force + id("P1~nobody").force'],
  ['P1.x > "unclosed', 'id("left hand").x > "unclosed'],
])("renames the ids in %s, and nothing else", (before, after) => {
  expect(renameIds(before, (id) => NOW[id] ?? null)).toBe(after);
});

test("renaming a builder rewrites the contacts that a plot names", () => {
  const text = JSON.stringify({
    world: { collisions: "all" },
    builders: [{ type: "chain", id: "rope", from: [0, 0], to: [2, 0], links: 2 }],
    particles: [{ id: "post", position: [1, -1], radius: 0.5 }],
    plots: ['id("post~rope.link[1]").force'],
  });
  const symbols = drain(Symbols.read(text, {}));
  const { splices } = symbols.rename(symbols.at(text.indexOf("rope")).symbol, "cord");
  expect(applySplices(text, splices)).toBe(text.replaceAll("rope", "cord"));
});
