import { setTimeout as pause } from "node:timers/promises";
import { collect, median, milliseconds } from "../lib/measure.mjs";
import { atMost, table } from "../lib/report.mjs";
import { FREE_RUNS, product } from "../lib/scenes.mjs";
import { openSession } from "../lib/session.mjs";

const TURN_MS = 200;
const WARM_UP = 3;
const ROUNDS = 25;

/** The debugger's Continue with no view open, against a solver alone over the same frames. */
async function compare(scene) {
  const session = await openSession(scene);
  const run = session.revision.runs.main;
  const bare = new product.Solver(run.model);
  const rounds = await collect(WARM_UP + ROUNDS, async () => {
    const [first, start] = [run.tick, performance.now()];
    session.controller.continue(false, "debugger");
    await pause(TURN_MS);
    const [last, recorded] = [run.tick, performance.now() - start];
    session.controller.pause("debugger");
    await session.settled();
    bare.advance(product.startOfFrame(first));
    const alone = milliseconds(() => bare.advance(product.startOfFrame(last)));
    return [alone / (last - first), recorded / (last - first), recorded / alone];
  });
  session.dispose();
  return [0, 1, 2].map((column) => median(rounds.slice(WARM_UP).map((round) => round[column])));
}

export default async function history() {
  const rows = [];
  for (const [name, scene] of Object.entries(FREE_RUNS)) rows.push([name, ...(await compare(scene))]);
  table([["ms per frame", "bare", "Continue, with history", "ratio"], ...rows]);
  return [atMost("History's greatest cost", Math.max(...rows.map((row) => row[3])), 1.2, "times")];
}
