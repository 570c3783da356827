// The host's side of a game's process.
import { fork } from "node:child_process";
import type { Socket } from "node:net";
import { ModuleError, type ModuleSources } from "../../base/user-module";
import type { GameProcess, StartGame } from "../../game/messages";
import { LAST_WORDS_FD, type Fault, type GameReply, type GameRequest, type Memo } from "./messages";

interface Pending {
  resolve(result: never): void;
  reject(error: Error): void;
  onProgress?(progress: never): void;
}

/** An endless loop that prints would bury the editor. */
const MOST_PRINTED = 2 ** 22;
/** How long after a process has ended one that it started may hold its pipes open. */
const LINGER_MS = 200;

export function gameStarter(script: string): StartGame {
  const memos = new Map<Memo[0], Memo[1]>();
  return (print) => startGame(script, memos, print);
}

function startGame(script: string, memos: Map<Memo[0], Memo[1]>, print: (text: string) => void): GameProcess {
  // `fork` has Electron run as plain Node. The host's own flags, such as --inspect, are not for the game.
  const child = fork(script, {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "pipe", "pipe", "ipc", "pipe"],
  });
  const pipes = [1, 2, LAST_WORDS_FD].map((fd) => (child.stdio[fd] as Socket).setEncoding("utf8"));
  const pending = new Map<number, Pending>();
  let [nextId, printed, lastWords, entry, isFull] = [0, 0, "", "", false];
  let ending: Error | undefined;

  /** If it cannot be sent, the process is ending, and that will say why. */
  const send = (request: GameRequest): void => void child.send(request, () => {});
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
  function pass(text: string): void {
    isFull ||= text.includes("JavaScript heap out of memory");
    if (printed > MOST_PRINTED) return;
    printed += text.length;
    print(printed > MOST_PRINTED ? `${text}\nThe game prints too much, and the rest is left out.\n` : text);
  }
  function settle(reply: Extract<GameReply, { type: "done" | "failed" }>): void {
    const call = pending.get(reply.id);
    pending.delete(reply.id);
    holdHost();
    if (reply.type === "done") return call?.resolve(reply.result as never);
    const { message, file, line } = reply.fault;
    call?.reject(file === undefined ? new Error(message) : new ModuleError(message, file, line));
  }

  pipes[0].on("data", pass);
  pipes[1].on("data", pass);
  pipes[2].on("data", (text: string) => (lastWords += text).includes("\n") && child.kill("SIGKILL"));
  child.on("error", end);
  child.on("exit", () => setTimeout(() => pipes.forEach((pipe) => pipe.destroy()), LINGER_MS).unref());
  child.on("close", (status, signal) => {
    const how = isFull ? "ran out of memory" : `was ended, with ${signal ?? `status ${status}`}`;
    const fault: Fault = lastWords
      ? JSON.parse(lastWords.split("\n")[0])
      : { message: `the game's process ${how}` };
    end(new ModuleError(fault.message, fault.file ?? entry, fault.line));
  });
  child.on("message", (reply: GameReply) => {
    if (reply.type === "memo") memos.set(...reply.memo);
    else if (reply.type === "progress") pending.get(reply.id)?.onProgress?.(reply.progress as never);
    // After what the call printed, which comes by another pipe.
    else setImmediate(settle, reply);
  });
  send({ type: "memos", memos: [...memos] });
  holdHost();

  return {
    call: (name, data, onProgress) =>
      new Promise((resolve, reject) => {
        if (ending) return reject(ending);
        // The first call brings the sources, alone or in its request.
        const { sources = data } = (data ?? {}) as { sources?: ModuleSources };
        entry ||= (sources as Partial<ModuleSources> | undefined)?.entry ?? "";
        send({ type: "call", id: nextId, name, data });
        pending.set(nextId++, { resolve, reject, onProgress });
        holdHost();
      }),
    end: () => end(new Error("The game was ended.")),
  };
}
