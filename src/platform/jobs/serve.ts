import { messageOf } from "../../base/errors";
import type { JobReply, JobRequest } from "./messages";

export type Job = (data: never, report: (progress: unknown) => void) => unknown;

/** The worker's side: runs one request and posts its progress and its outcome. */
export async function serveJob(
  jobs: Readonly<Record<string, Job>>,
  { name, data }: JobRequest,
  post: (reply: JobReply) => void,
): Promise<void> {
  try {
    const result = await jobs[name](data as never, (progress) => post({ type: "progress", progress }));
    post({ type: "done", result });
  } catch (error) {
    post({ type: "failed", message: messageOf(error) });
  }
}
