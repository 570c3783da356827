import { jobRunner, type RunJob } from "./jobs/run";
import { webWorker } from "./jobs/web-worker";
import type { Platform } from "./platform";

/** A message comes round at once, where a browser would stretch a zero timer to 4 ms. */
function yieldToHost(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export function webPlatform(readAsset: Platform["readAsset"]): Platform {
  // The extension's own address may be of another origin, or of a scheme that no worker can load.
  let runner: RunJob | undefined;
  const runJob: RunJob = async (...job) => {
    runner ??= jobRunner(
      webWorker(
        URL.createObjectURL(new Blob([await readAsset("web-worker.js")], { type: "text/javascript" })),
      ),
    );
    return runner(...job);
  };
  return { kind: "web", readAsset, yieldToHost, runJob };
}
