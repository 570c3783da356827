// A game's process: it answers its host's calls, and what it prints goes to its own output, which the host reads.
import { messageOf } from "../../base/errors";
import { ModuleError, type OpenModule } from "../../base/user-module";
import type { Job } from "../jobs/serve";
import { Compiler } from "./compiler";
import type { GameReply, GameRequest } from "./messages";
import { Supervisor } from "./supervisor";

interface Pipe {
  readonly _handle?: { setBlocking?(blocking: boolean): void };
}

/** @param watchdog The script of the thread that keeps watch. */
export function serveGame(callsOf: (open: OpenModule) => object, watchdog: string): void {
  const send: (reply: GameReply) => void = process.send?.bind(process) ?? ((): void => {});
  const compiler = new Compiler((memo) => send({ type: "memo", memo }));
  const calls = callsOf(new Supervisor(watchdog, compiler).open) as Readonly<Record<string, Job>>;
  // The channel is not the game's to write to.
  process.send = undefined;
  // Or what does not fit in the pipe would wait for the call to end, and be lost if the process is ended first.
  for (const stream of [process.stdout, process.stderr]) (stream as Pipe)._handle?.setBlocking?.(true);
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  process.on("message", async (request: GameRequest) => {
    if (request.type === "memos") return void (compiler.memos = new Map(request.memos));
    const { id, name, data } = request;
    try {
      const result = await calls[name](data as never, (progress) => send({ id, type: "progress", progress }));
      send({ id, type: "done", result });
    } catch (error) {
      const site = error instanceof ModuleError ? { file: error.file, line: error.line } : {};
      send({ id, type: "failed", fault: { ...site, message: messageOf(error) } });
    }
  });
}
