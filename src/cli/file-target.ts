import { realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { messageOf } from "../base/errors";
import { describeErrors } from "../debug/launch";
import { RequestError, type Client, type DebugTarget } from "../debug/target";
import type { StartGame } from "../game/messages";
import { watchFile } from "../platform/watch-file";
import { Session } from "../session/session";
import { VERIFY_JOBS } from "../verify/jobs";
import { isGameFile, pathInModule, readModule } from "./game-file";
import { readText } from "./input-file";
import { readSceneText } from "./scene-file";

/** A session that follows a file on disk, and the files that it names or imports. `tell` hears why an edit was not taken. */
export async function openFileTarget(
  program: string,
  client: Client,
  tell: (text: string) => void,
  startGame?: StartGame,
): Promise<DebugTarget> {
  const path = toPath(program);
  const session = new Session(basename(path), { yieldToHost: setImmediate, startGame });
  const keeps = `The last good version of the ${isGameFile(path) ? "game" : "scene"} stays.`;
  let watchers: (() => void)[] = [];
  let closed = false;

  async function read(always: boolean): Promise<void> {
    const text = await readText(path);
    if (!always && text === session.document.text) return;
    const named = await (isGameFile(path) ? loadGame(text) : loadScene(text));
    if (closed) return;
    for (const stop of watchers) stop();
    watchers = named.map((other) => watchFile(other, () => void refresh(true)));
    const errors = session.revision && describeErrors(session);
    if (errors) tell(`${errors}\n${keeps}`);
  }

  /** Each resolves to the other files that the result depends on. */
  async function loadScene(text: string): Promise<string[]> {
    const result = await readSceneText(path, text);
    if (!closed) session.loader.textCompiled(text, result);
    return result.fileNames.map((name) => resolve(dirname(path), name));
  }

  async function loadGame(text: string): Promise<string[]> {
    const missing: string[] = [];
    const sources = await readModule(path, text, (other) => missing.push(other));
    if (!closed) await session.games.load(sources);
    const imported = Object.keys(sources.files).filter((file) => file !== sources.entry);
    // The file that it lacks may be the next to be saved.
    return [...imported.map((file) => pathInModule(path, file)), ...(session.games.fault ? missing : [])];
  }

  let refreshing = Promise.resolve();
  function refresh(always = false): Promise<void> {
    refreshing = refreshing
      .then(() => read(always))
      .catch((error: unknown) => tell(`${path}: ${messageOf(error)}. ${keeps}`));
    return refreshing;
  }

  await read(true).catch((error: unknown) => {
    throw new RequestError(`${program}: ${messageOf(error)}`);
  });
  const stopWatching = watchFile(path, () => void refresh());
  return {
    session,
    path: client.pathFormat === "uri" ? pathToFileURL(path).href : path,
    isSameFile: (other) => realPath(other) === realPath(path),
    refresh,
    loadTrace: async (name, scene) =>
      VERIFY_JOBS.loadTrace({ scene, trace: await readText(name, dirname(path)) }, () => {}),
    close(): void {
      closed = true;
      for (const stop of [stopWatching, ...watchers]) stop();
      session.dispose();
    },
  };
}

function toPath(name: string): string {
  return name.startsWith("file:/") ? fileURLToPath(name) : resolve(name);
}

function realPath(name: string): string {
  let path = name;
  try {
    path = toPath(name);
    return realpathSync.native(path);
  } catch {
    return path;
  }
}
