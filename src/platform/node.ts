import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { gameStarter } from "./games/start";
import { nodeWorker } from "./jobs/node-worker";
import { jobRunner } from "./jobs/run";
import type { Platform } from "./platform";
import { writeWhole } from "./write-whole";

/** @param dist The folder that holds the bundles: `__dirname`, in an entry. */
export function nodePlatform(dist: string): Platform {
  return {
    kind: "node",
    homeFolder: homedir(),
    writeWhole,
    runJob: jobRunner(nodeWorker(join(dist, "worker.js"))),
    startGame: gameStarter(join(dist, "worker.js")),
    readAsset: (name) => readFile(join(dist, name), "utf8"),
    // The first may come in this very turn of the event loop, before any timer or socket has been looked at.
    yieldToHost: () => setImmediate().then(() => setImmediate()),
  };
}
