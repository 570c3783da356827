import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Command } from "commander";
import { DebugAdapter } from "../debug/adapter";
import type { Context } from "./context";
import { frameMessage, messageReader } from "./dap-stream";
import { openFileTarget } from "./file-target";

export function addDapCommand(program: Command, context: Context): void {
  program
    .command("dap")
    .description("be the debugger of another editor, by the Debug Adapter Protocol")
    .action(() => new Promise<void>((resolve) => serve(context, resolve)));
}

function serve(context: Context, ended: () => void): void {
  const { stdin, stdout } = process;
  const adapter: DebugAdapter = new DebugAdapter(
    (program, client) =>
      openFileTarget(program, client, (text) => adapter.tell(text), context.platform.startGame),
    (message) => {
      stdout.write(frameMessage(message));
      if ((message as DebugProtocol.Response).command === "disconnect") end();
    },
  );
  function end(): void {
    adapter.dispose();
    stdin.destroy();
    ended();
  }
  stdin.on(
    "data",
    messageReader(
      (message) => adapter.handle(message),
      (text) => context.err(`warning: ${text}`),
    ),
  );
  stdin.on("end", () => void adapter.hangUp().then(end));
}
