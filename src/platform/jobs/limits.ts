import type { JobName } from "./registry";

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
