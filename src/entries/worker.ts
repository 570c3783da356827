import { parentPort, workerData } from "node:worker_threads";
import { JOBS } from "../platform/jobs/registry";
import { serveJob } from "../platform/jobs/serve";

void serveJob(JOBS, workerData, (reply) => parentPort?.postMessage(reply));
