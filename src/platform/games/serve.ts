// A game's process: it answers its host's calls, and what it prints goes to its own output, which the host reads.
import { messageOf } from "../../base/errors";
import { ModuleError, type OpenModule } from "../../base/user-module";
import type { Job } from "../jobs/serve";
import type { GameReply, GameRequest } from "./messages";
import { Supervisor } from "./supervisor";

/** @param watchdog The script of the thread that keeps watch. */
export function serveGame(callsOf: (open: OpenModule) => object, watchdog: string): void {
  const send: (reply: GameReply) => void = process.send?.bind(process) ?? ((): void => {});
  const calls = callsOf(new Supervisor(watchdog).open) as Readonly<Record<string, Job>>;
  // The channel is not the game's to write to.
  process.send = undefined;
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  process.on("message", async ({ id, name, data }: GameRequest) => {
    try {
      const result = await calls[name](data as never, (progress) => send({ id, type: "progress", progress }));
      send({ id, type: "done", result });
    } catch (error) {
      const site = error instanceof ModuleError ? { file: error.file, line: error.line } : {};
      send({ id, type: "failed", fault: { ...site, message: messageOf(error) } });
    }
  });
}
