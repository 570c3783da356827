// The one script of an exported page. The page starts it again as its worker, for Explain.
import { ANALYSIS_JOBS } from "../explain/jobs";
import { serveJob } from "../platform/jobs/serve";

if (typeof document === "undefined") {
  self.onmessage = ({ data }) => serveJob(ANALYSIS_JOBS, data, (reply) => self.postMessage(reply));
} else {
  void import("./handout-page");
}
