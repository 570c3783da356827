import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { trialCalls } from "../../../src/explain/game/trial";
import { gameCalls } from "../../../src/game/calls";
import { Game } from "../../../src/game/game";
import { openModule } from "../../../src/platform/modules/loader";
import { Run } from "../../../src/timeline/run";

export const FOLDER = join(import.meta.dirname, "../../support/games");

/** A game of that folder by its name, or one with this text. */
export function sourcesOf(game, others = {}) {
  const entry = game.endsWith(".mjs") ? game : "game.mjs";
  const text = entry === game ? readFileSync(join(FOLDER, game), "utf8") : game;
  return { entry, files: { [entry]: text, ...others }, folder: FOLDER };
}

/** Starts games in this process, which is quicker than one of their own, and counts them. */
export function inProcess() {
  const start = (print) => {
    const open = (sources) => ({ load: () => openModule(sources, 60).load(print) });
    const calls = { ...gameCalls(open), ...trialCalls(open) };
    let ended = false;
    start.started++;
    start.running++;
    return {
      async call(name, data, report) {
        await new Promise(setImmediate);
        if (ended) throw new Error("The game was ended.");
        return structuredClone(await calls[name](data, report));
      },
      end() {
        if (!ended) start.running--;
        ended = true;
      },
    };
  };
  return Object.assign(start, { started: 0, running: 0 });
}

export async function openGame(text, options = {}, others = {}) {
  const start = inProcess();
  const game = await Game.open(sourcesOf(text, others), start, options);
  onTestFinished(() => game.end());
  return Object.assign(game, { start });
}

export function runOf({ scene }) {
  return Run.of(scene.model, { source: scene.game.open() });
}
