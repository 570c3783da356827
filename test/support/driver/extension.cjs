const { connect } = require("node:net");
const { createInterface } = require("node:readline");
const vscode = require("vscode");

/** What the debugger has said, for tests to wait on. */
const debug = { stops: [], shown: 0, frames: [], output: "" };

function track(message) {
  if (message.event === "stopped") debug.stops.push(message.body);
  if (message.event === "output") debug.output += message.body.output;
  if (message.command === "stackTrace") {
    debug.shown = debug.stops.length;
    debug.frames = message.body?.stackFrames?.map(({ id }) => id) ?? [];
  }
}

/** Calls the test, and then runs the functions that it sends. Nothing listens on this side. */
exports.activate = () => {
  vscode.debug.registerDebugAdapterTrackerFactory("tautline", {
    createDebugAdapterTracker: () => ({ onDidSendMessage: track }),
  });
  const socket = connect(vscode.workspace.getConfiguration("testDriver").get("port"), "127.0.0.1");
  createInterface({ input: socket }).on("line", async (line) => {
    const { id, source, argument } = JSON.parse(line);
    const reply = (body) => socket.write(`${JSON.stringify({ id, ...body })}\n`);
    try {
      reply({ result: await new Function(`return ${source}`)()(vscode, argument, debug) });
    } catch (error) {
      reply({ error: String(error?.stack ?? error) });
    }
  });
};
