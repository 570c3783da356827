import { parentPort, workerData } from "node:worker_threads";
import { JOBS } from "../platform/jobs/registry";
import { serveJob } from "../platform/jobs/serve";
import { moduleJobs } from "../verify/module/jobs";

// The loader's compiler takes a while to start, and most jobs do without it.
const jobs =
  workerData.name in JOBS
    ? Promise.resolve(JOBS)
    : import("../platform/modules/loader").then(({ openModule }) => moduleJobs(openModule));
void jobs.then((known) => serveJob({ ...known }, workerData, (reply) => parentPort?.postMessage(reply)));
