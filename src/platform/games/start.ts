// The host's side of a game's process.
import { fork } from "node:child_process";
import type { Socket } from "node:net";
import { ModuleError, type ModuleSources } from "../../base/user-module";
import type { GameProcess, StartGame } from "../../game/messages";
import { LAST_WORDS_FD, type Fault, type GameReply, type GameRequest } from "./messages";

interface Pending {
  resolve(result: never): void;
  reject(error: Error): void;
  onProgress?(progress: never): void;
}

const errorOf = ({ message, file, line }: Fault): Error =>
  file === undefined ? new Error(message) : new ModuleError(message, file, line);

export const gameStarter =
  (script: string): StartGame =>
  (print): GameProcess => {
    // `fork` has Electron run as plain Node. The host's own flags, such as --inspect, are not for the game.
    const child = fork(script, {
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "pipe", "pipe", "ipc", "pipe"],
    });
    const pipes = [1, 2, LAST_WORDS_FD].map((fd) => (child.stdio[fd] as Socket).setEncoding("utf8"));
    const pending = new Map<number, Pending>();
    let [nextId, lastWords, entry] = [0, "", ""];
    let ending: Error | undefined;

    /** An idle game does not keep its host alive. */
    function holdHost(): void {
      for (const handle of [child, child.channel, ...pipes]) handle?.[pending.size > 0 ? "ref" : "unref"]();
    }
    function end(why: Error): void {
      ending ??= why;
      child.kill("SIGKILL");
      for (const { reject } of pending.values()) reject(ending);
      pending.clear();
    }

    pipes[0].on("data", print);
    pipes[1].on("data", print);
    pipes[2].on("data", (text: string) => (lastWords += text));
    child.on("error", end);
    child.on("close", (status, signal) => {
      const message = `the game's process ended unexpectedly, with ${signal ?? `status ${status}`}`;
      end(errorOf(lastWords ? (JSON.parse(lastWords.split("\n")[0]) as Fault) : { message, file: entry }));
    });
    child.on("message", (reply: GameReply) => {
      const call = pending.get(reply.id);
      if (reply.type === "progress") return call?.onProgress?.(reply.progress as never);
      pending.delete(reply.id);
      holdHost();
      if (reply.type === "done") call?.resolve(reply.result as never);
      else call?.reject(errorOf(reply.fault));
    });
    holdHost();

    return {
      call: (name, data, onProgress) =>
        new Promise((resolve, reject) => {
          if (ending) return reject(ending);
          entry ||= (data as Partial<ModuleSources> | undefined)?.entry ?? "";
          const request: GameRequest = { id: nextId++, name, data };
          // If it cannot be sent, the process is ending, and that will say why.
          child.send(request, () => {});
          pending.set(request.id, { resolve, reject, onProgress });
          holdHost();
        }),
      end: () => end(new Error("The game was ended.")),
    };
  };
