import { expect, test } from "vitest";
import { describeRun, highestNumber, presetsFor } from "../../../../webview/panels/compare/variants";
import { TWO_RODS, viewDataAfter } from "./support";

test.each([
  ["still", TWO_RODS],
  [
    "moving",
    {
      ...TWO_RODS,
      world: {},
      solver: { order: "reverse", method: "jacobi", omega: 0.8, mistakes: ["equal-split"] },
    },
  ],
])("every preset for a %s scene can be read, and changes something", async (_, scene) => {
  const data = await viewDataAfter(scene);
  const presets = presetsFor(data.topology, data.scene.methods);
  expect(presets.length).toBeGreaterThan(5);
  for (const { label, variant } of presets) {
    const [own, run] = (await viewDataAfter({ ...scene, compare: [variant] })).scene.runs;
    expect(run.title).toBe(label);
    expect(describeRun(run, own, variant)).not.toBe("same settings");
  }
});

test("a variant is described by how it differs", async () => {
  const variant = {
    solver: { passes: 1, substeps: 8 },
    world: { dt: 1 / 30 },
    set: { c1: { enabled: false } },
  };
  const [own, run] = (await viewDataAfter({ ...TWO_RODS, world: {}, compare: [variant] })).scene.runs;
  expect(describeRun(run, own, variant)).toBe("1 pass · 8 substeps · 30 fps · c1 changed");
});

test("numbers a new copy after every variant that is left", () => {
  expect(highestNumber([{ title: "Variant 1" }, { title: "Variant 4" }, { title: "Jacobi" }])).toBe(4);
  expect(highestNumber([{ title: "Variant 1" }, {}])).toBe(2);
});
