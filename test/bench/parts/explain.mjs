import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { inFreshProcess } from "../lib/fresh-process.mjs";
import { collect, median, milliseconds } from "../lib/measure.mjs";
import { atMost, table } from "../lib/report.mjs";
import { cloth, product } from "../lib/scenes.mjs";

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

/** In frames of the same cloth, which are timed before and after. */
export function explainCloth() {
  const { scene } = product.readScene(JSON.stringify(cloth(100, "top")));
  const solver = new product.Solver(scene.model);
  const frame = () => milliseconds(() => solver.advance(product.startOfFrame(solver.at.frame + 100))) / 100;
  const before = [frame(), frame(), frame(), frame()].slice(1);
  const start = performance.now();
  let verdict;
  const report = ({ found }) => found && (verdict ??= performance.now() - start);
  const { fixes } = product.explain(scene, { report });
  const whole = performance.now() - start;
  assert(fixes.length > 0, "Explain found no fix for the cloth.");
  const each = median([...before, frame(), frame(), frame()]);
  return { verdict: verdict / each, whole: whole / each, fixes: fixes.length };
}

const GAMES = ["matter-wrecker", "planck-hoist", "rapier-chain"];

/** The whole command, with the start of its processes. */
function explainGame(name) {
  const words = [inRoot("dist/cli.js"), "explain", inRoot(`test/bench/games/${name}.mjs`), "--json"];
  let report;
  const time = milliseconds(
    () => (report = JSON.parse(execFileSync(process.execPath, words, { stdio: "pipe" }))),
  );
  const left = report.fixes[0].gap.peak / report.gap.peak;
  assert(left <= 1 / 3, `The first fix for ${name} leaves more than a third of the gap.`);
  return { time, left };
}

/** Each run starts cold, as the editor's worker does. */
export default async function explain() {
  const rows = [];
  for (const name of Object.keys(CHAINS)) {
    const runs = await collect(3, () => inFreshProcess(import.meta.url, "explainOnce", name));
    rows.push([name, median(runs.map(({ time }) => time)) / 1000, runs[0].fixes]);
  }
  table([["100-link chain", "seconds", "fixes"], ...rows]);
  const cloths = await collect(3, () => inFreshProcess(import.meta.url, "explainCloth"));
  const [verdict, whole] = ["verdict", "whole"].map((key) => median(cloths.map((run) => run[key])));
  table([
    ["scene", "frames to the verdict", "frames in all", "fixes"],
    ["100 by 100 cloth", verdict, whole, cloths[0].fixes],
  ]);
  const games = [];
  for (const name of GAMES) {
    const runs = await collect(3, () => explainGame(name));
    games.push([name, median(runs.map(({ time }) => time)) / 1000, runs[0].left]);
  }
  table([["game", "seconds", "share of the gap left"], ...games]);
  const slowest = (list) => Math.max(...list.map((row) => row[1]));
  return [
    atMost("Explaining the slowest 100-link chain", slowest(rows), 2, "s"),
    atMost("Explaining the 100 by 100 cloth", whole, 5000, "frames"),
    atMost("Explaining the slowest game", slowest(games), 10, "s"),
  ];
}
