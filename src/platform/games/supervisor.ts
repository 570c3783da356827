// Watches a game in a process of its own. It adds nothing to the game's code: a call only counts a beat.
import { Worker } from "node:worker_threads";
import type { OpenModule } from "../../base/user-module";
import { Instance, type Compiled, type Guard } from "../modules/instance";

const CALL_SECONDS = 10;

export class Supervisor {
  constructor(watchdog: string) {
    new Worker(watchdog, { workerData: { parent: process.ppid } }).unref();
  }

  readonly open: OpenModule = (sources, seconds = CALL_SECONDS) => {
    const compiled = new Map<string, Compiled>();
    const leave = (): void => {};
    const guard: Guard = { seconds, console, enter: () => leave, pausedFor: (work) => work() };
    return { stoppedLoop: false, load: () => new Instance(sources, guard, compiled).load() };
  };
}
