import { JOBS } from "../platform/jobs/registry";
import { serveJob } from "../platform/jobs/serve";

self.onmessage = ({ data }) => serveJob(JOBS, data, (reply) => self.postMessage(reply));
