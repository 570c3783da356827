// Node's worker thread, and also a game's process, so that the compiler of users' code is bundled once.
import { join } from "node:path";
import { isMainThread, parentPort, workerData } from "node:worker_threads";
import { serveJob } from "../platform/jobs/serve";

async function serveThread(): Promise<void> {
  const { JOBS } = await import("../platform/jobs/registry");
  // The loader's compiler takes a while to start, and most jobs do without it.
  const jobs =
    workerData.name in JOBS
      ? JOBS
      : (await import("../verify/module/jobs")).moduleJobs(
          (await import("../platform/modules/loader")).openModule,
        );
  await serveJob({ ...jobs }, workerData, (reply) => parentPort?.postMessage(reply));
}

async function serveProcess(): Promise<void> {
  const { serveGame } = await import("../platform/games/serve");
  const { gameCalls } = await import("../game/calls");
  const { trialCalls } = await import("../explain/game/trial");
  serveGame((open) => ({ ...gameCalls(open), ...trialCalls(open) }), join(__dirname, "watchdog.js"));
}

void (isMainThread ? serveProcess() : serveThread());
