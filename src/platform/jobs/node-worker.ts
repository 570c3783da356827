import { Worker } from "node:worker_threads";
import { messageOf } from "../../base/errors";
import { JobError } from "./messages";
import type { StartWorker } from "./run";

const MEMORY_POLL_MS = 20;
const HEAP_FULL =
  "This scene is too large to analyse in the memory that Node has. Try a smaller one like it.";

/**
 * Watches the whole process's growth. A worker's own `resourceLimits` leave out typed arrays, and one
 * large allocation past them aborts the process, which here is the editor's extension host.
 */
function watchMemory(megabytes: number, exceeded: () => void): ReturnType<typeof setInterval> {
  const ceiling = process.memoryUsage.rss() + megabytes * 2 ** 20;
  return setInterval(() => process.memoryUsage.rss() > ceiling && exceeded(), MEMORY_POLL_MS);
}

export function nodeWorker(script: string): StartWorker {
  return (request, { reply, fail }, limits) => {
    const worker = new Worker(script, { workerData: request, stdout: true });
    // Standard output may be carrying JSON or the debug protocol, so what a job prints goes elsewhere.
    worker.stdout.on("data", (text: Buffer) => process.stderr.write(text));
    worker.on("message", reply);
    worker.on("error", (error: NodeJS.ErrnoException) =>
      fail(
        error.code === "ERR_WORKER_OUT_OF_MEMORY" && !limits
          ? new JobError("memory", HEAP_FULL)
          : new JobError("failed", messageOf(error)),
      ),
    );
    worker.on("exit", () =>
      fail(new JobError("failed", "The code ended its worker before it gave a result.")),
    );

    const watch =
      limits &&
      watchMemory(limits.megabytes, () =>
        fail(
          new JobError(
            "memory",
            `The code took more than ${limits.megabytes} MB of memory, and was stopped.`,
          ),
        ),
      );
    return () => {
      clearInterval(watch);
      void worker.terminate();
    };
  };
}
