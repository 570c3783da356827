import { stillSvg } from "../../webview/handout/still-svg";
import { runProgram } from "../cli/program";
import { nodePlatform } from "../platform/node";

// A reader such as `head` may close the pipe early, which is no fault of the run.
process.stdout.on("error", () => process.exit());

void runProgram(process.argv.slice(2), {
  platform: nodePlatform(__dirname),
  drawSvg: stillSvg,
  out: (text) => void process.stdout.write(`${text}\n`),
  err: (text) => void process.stderr.write(`${text}\n`),
}).then((status) => (process.exitCode = status));
