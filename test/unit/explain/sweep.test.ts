import { expect, test } from "vitest";
import { readScene } from "../../../src/compile/read-scene";
import { sweep } from "../../../src/explain/sweep";

test("a sweep of dt moves a pin at the same speed at every point", () => {
  const errorAt = (dt: number, own: number) => {
    const text = JSON.stringify({
      solver: { passes: 1 },
      world: { gravity: [0, 0], dt: own, drag: 2 },
      builders: [{ type: "chain", from: [0, 0], to: [3, 0], links: 3 }],
      events: [{ frame: 1 + 1 / own, move: "chain[0]", to: [-8, 0], frames: 1 / own }],
    });
    const { values, errors } = sweep(readScene(text).scene, "dt");
    return errors[values.indexOf(dt)];
  };
  expect(errorAt(1 / 32, 1 / 32)).toBeGreaterThan(0.01);
  expect(errorAt(1 / 32, 1 / 64)).toBe(errorAt(1 / 32, 1 / 32));
});

test("a joint file is swept over more passes than its format can say", () => {
  const text = `world {
    entity a { position = (0, 0, 0) dynamic = false }
    entity b { position = (2, 0, 0) }
  }
  systems { joint { on = a; other = b; type = distance; length = 1; iterations = 4 } }`;
  const { scene } = readScene(text, { format: "pwe" });
  expect(sweep(scene, "passes").values).toContain(128);
});
