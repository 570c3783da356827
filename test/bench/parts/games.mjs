import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import Matter from "matter-js";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { collect, median, milliseconds } from "../lib/measure.mjs";
import { atMost, table } from "../lib/report.mjs";
import { product } from "../lib/scenes.mjs";

/** Long against the few milliseconds that a game runs ahead between turns. */
const TURN_MS = 1000;
const WARM_UP = 1;
const ROUNDS = 3;

const inMatter = (engine) => Matter.Engine.update(engine, 1000 / 60);
/** Each with one frame of its engine alone. */
const GAMES = {
  "matter-js, 210 boxes": ["test/bench/games/pyramid.mjs", inMatter],
  "matter-js, 9 bodies": ["test/support/games/matter-swing.mjs", inMatter],
  "planck, 21 bodies": ["test/bench/games/planck-hoist.mjs", (world) => world.step(1 / 60, 8, 3)],
  "Rapier 3D, 5 bodies": ["test/support/games/rapier-mobile.mjs", (world) => world.step()],
  "Its own Verlet, 400 points": [
    "test/bench/games/verlet-cloth.mjs",
    (world, game) => game.step(world, game.settings),
  ],
};

/** The debugger's Continue with no view open, against the engine alone over the same frames. */
async function compare(path, step) {
  const entry = basename(path);
  const session = new product.Session(entry, product.nodePlatform(inRoot("dist")));
  session.loader.setHistoryBytes(2 ** 31);
  await session.games.load({ entry, files: { [entry]: readFileSync(path, "utf8") }, folder: dirname(path) });
  await session.settled();
  const run = session.revision.runs.main;
  const game = await import(pathToFileURL(path));
  const world = await game.createWorld();
  let played = 0;
  const playTo = (frame) => {
    for (; played < frame; played++) {
      game.beforeFrame?.(world, played + 1);
      step(world, game);
    }
  };
  const rounds = await collect(WARM_UP + ROUNDS, async () => {
    const [first, start] = [run.tick, performance.now()];
    session.controller.continue(false, "debugger");
    await pause(TURN_MS);
    const [last, recorded] = [run.tick, performance.now() - start];
    session.controller.scrub(last, false, "view");
    await session.settled();
    playTo(first);
    const alone = milliseconds(() => playTo(last));
    return [alone / (last - first), recorded / (last - first), recorded / alone];
  });
  session.dispose();
  return [0, 1, 2].map((column) => median(rounds.slice(WARM_UP).map((round) => round[column])));
}

export default async function games() {
  const rows = [];
  for (const [name, [path, step]] of Object.entries(GAMES))
    rows.push([name, ...(await compare(inRoot(path), step))]);
  table([["ms per frame", "the engine alone", "Continue, with history", "ratio"], ...rows]);
  return rows.map(([name, , , ratio]) => atMost(`A game's free run: ${name}`, ratio, 2, "times"));
}
