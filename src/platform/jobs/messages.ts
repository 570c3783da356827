export interface JobRequest {
  readonly name: string;
  readonly data: unknown;
}

export type JobReply =
  | { readonly type: "progress"; readonly progress: unknown }
  | { readonly type: "done"; readonly result: unknown }
  | { readonly type: "failed"; readonly message: string };

export type JobFailure = "cancelled" | "time" | "memory" | "failed";

/** Why a job gave no result. The message is fit to show to a user. */
export class JobError extends Error {
  constructor(
    readonly reason: JobFailure,
    message: string,
  ) {
    super(message);
  }
}
