import assert from "node:assert/strict";
import { inFreshProcess } from "../lib/fresh-process.mjs";
import { collect, median } from "../lib/measure.mjs";
import { atMost, table } from "../lib/report.mjs";
import { product } from "../lib/scenes.mjs";

const chain = (keys) => ({
  world: {},
  builders: [{ type: "chain", id: "chain", from: [0, 0], links: 100, ...keys }],
});

const CHAINS = {
  hanging: chain({ to: [0, -10] }),
  "hanging, with a heavy end": chain({ to: [0, -10], endMass: 100 }),
  "let go from the horizontal": chain({ to: [10, 0] }),
  "slack between two pins": chain({ to: [10, 0], length: 12, pin: "both" }),
};

export function explainOnce(name) {
  const start = performance.now();
  const { fixes } = product.explain(product.readScene(JSON.stringify(CHAINS[name])).scene);
  assert(fixes.length > 0, `Explain found no fix for a chain that is ${name}.`);
  return { time: performance.now() - start, fixes: fixes.length };
}

/** Each run starts cold, as the editor's worker does. */
export default async function explain() {
  const rows = [];
  for (const name of Object.keys(CHAINS)) {
    const runs = await collect(3, () => inFreshProcess(import.meta.url, "explainOnce", name));
    rows.push([name, median(runs.map(({ time }) => time)) / 1000, runs[0].fixes]);
  }
  table([["100-link chain", "seconds", "fixes"], ...rows]);
  return [atMost("Explaining the slowest 100-link chain", Math.max(...rows.map((row) => row[1])), 2, "s")];
}
