import { JobError, type JobReply } from "./messages";
import type { StartWorker } from "./run";

export function webWorker(scriptUrl: string): StartWorker {
  return (request, { reply, fail }) => {
    const worker = new Worker(scriptUrl);
    worker.onmessage = ({ data }: MessageEvent<JobReply>) => reply(data);
    worker.onerror = ({ message }) => fail(new JobError("failed", message || "The worker could not start."));
    worker.postMessage(request);
    return () => worker.terminate();
  };
}
