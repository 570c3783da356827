import { JobError, type JobReply, type JobRequest } from "./messages";
import type { JobName, Jobs } from "./registry";

export interface JobLimits {
  /** The longest a job may go without reporting progress. */
  readonly seconds: number;
  /** Browsers cannot measure a worker's memory, so this holds only under Node. */
  readonly megabytes: number;
}

export const USER_CODE_LIMITS: JobLimits = { seconds: 5, megabytes: 512 };

/** The jobs that run a user's code. The others run until they finish or are cancelled. */
export const JOB_LIMITS: Partial<Record<JobName, JobLimits>> = {
  verifyModule: USER_CODE_LIMITS,
  probeModule: USER_CODE_LIMITS,
  recordForView: USER_CODE_LIMITS,
};

type DataOf<Job> = Job extends (data: infer Data, report: never) => unknown ? Data : never;
type ResultOf<Job> = Job extends (data: never, report: never) => infer Result ? Awaited<Result> : never;
type ProgressOf<Job> = Job extends (data: never, report: (progress: infer Progress) => void) => unknown
  ? Progress
  : never;

/** Runs a job in a worker of its own. Rejects with a `JobError`. */
export type RunJob = <Name extends JobName>(
  name: Name,
  data: DataOf<Jobs[Name]>,
  signal?: AbortSignal,
  onProgress?: (progress: ProgressOf<Jobs[Name]>) => void,
) => Promise<ResultOf<Jobs[Name]>>;

export interface WorkerListener {
  reply(reply: JobReply): void;
  fail(error: JobError): void;
}

/** Starts a worker on a request, and returns what ends it. */
export type StartWorker = (request: JobRequest, listener: WorkerListener, limits?: JobLimits) => () => void;

interface JobOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: never) => void;
  readonly limits?: JobLimits;
}

/** Cancelling ends the worker, so a job needs no checks of its own and an endless loop does no harm. */
export function superviseJob(
  start: StartWorker,
  request: JobRequest,
  { signal, onProgress, limits }: JobOptions,
): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const cancelled = new JobError("cancelled", "Cancelled.");
    if (signal?.aborted) return reject(cancelled);
    let timer: ReturnType<typeof setTimeout> | undefined;
    let ended = false;

    const cancel = (): void => fail(cancelled);
    function end(): void {
      ended = true;
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      stopWorker();
    }
    function fail(error: JobError): void {
      end();
      reject(error);
    }
    function restartClock(): void {
      if (!limits) return;
      clearTimeout(timer);
      const message = `The code ran for ${limits.seconds} s without finishing, and was stopped. Is there an endless loop?`;
      timer = setTimeout(() => fail(new JobError("time", message)), limits.seconds * 1000);
    }
    function reply(message: JobReply): void {
      if (ended) return;
      if (message.type === "failed") return fail(new JobError("failed", message.message));
      if (message.type === "done") {
        end();
        return resolve(message.result);
      }
      restartClock();
      onProgress?.(message.progress as never);
    }

    const stopWorker = start(request, { reply, fail }, limits);
    signal?.addEventListener("abort", cancel);
    restartClock();
  });
}

export function jobRunner(start: StartWorker): RunJob {
  return (name, data, signal, onProgress) =>
    superviseJob(start, { name, data }, { signal, onProgress, limits: JOB_LIMITS[name] }) as never;
}
