import { exportSvg } from "../../webview/export/command-line";
import { runProgram } from "../cli/program";
import { standardStreams } from "../cli/streams";
import { nodePlatform } from "../platform/node";

void runProgram(process.argv.slice(2), {
  platform: nodePlatform(__dirname),
  drawSvg: exportSvg,
  ...standardStreams(),
}).then((status) => (process.exitCode = status));
