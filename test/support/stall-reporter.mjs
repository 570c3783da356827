import { subscribe } from "node:diagnostics_channel";

/** Longer than any test's own limit. */
const STALL_MS = 190_000;

/** Ends a run in which nothing happens any more, and says where. A test's own limit cannot end an endless loop. */
export default class StallReporter {
  #running = new Map();
  #timer;

  onInit(vitest) {
    const workers = [];
    subscribe("child_process", ({ process }) => workers.push(process));
    this.#timer = setTimeout(() => {
      for (const [{ relativeModuleId }, last] of this.#running)
        console.error(`\nStuck in ${relativeModuleId}${last ? `, at or after "${last}"` : ""}.`);
      void vitest.cancelCurrentRun("test-failure");
      for (const worker of workers) worker.kill("SIGKILL");
    }, STALL_MS).unref();
  }

  onTestModuleQueued(module) {
    this.#note(module);
  }

  onTestCaseReady({ module, fullName }) {
    this.#note(module, fullName);
  }

  onTestModuleEnd(module) {
    this.#running.delete(module);
  }

  #note(module, test) {
    this.#running.set(module, test);
    this.#timer.refresh();
  }
}
