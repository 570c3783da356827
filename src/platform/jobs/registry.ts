import { TEST_JOBS } from "../../expect/jobs";
import { ANALYSIS_JOBS } from "../../explain/jobs";
import { VERIFY_JOBS } from "../../verify/jobs";
import type { ModuleJobs } from "../../verify/module/jobs";

/**
 * The work that may run in a worker, by name. A job is `(data, report) => result`, and all three
 * must survive a structured clone.
 */
export const JOBS = { ...ANALYSIS_JOBS, ...VERIFY_JOBS, ...TEST_JOBS };

/** With those that run a user's code, which only Node's worker has. */
export type Jobs = typeof JOBS & ModuleJobs;

export type JobName = keyof Jobs;
