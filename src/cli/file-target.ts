import { realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { messageOf } from "../base/errors";
import { describeErrors } from "../debug/launch";
import { RequestError, type Client, type DebugTarget } from "../debug/target";
import { watchFile } from "../platform/watch-file";
import { Session } from "../session/session";
import { VERIFY_JOBS } from "../verify/jobs";
import { readText } from "./input-file";
import { readSceneText } from "./scene-file";

/** A session that follows a file on disk, and the files that it names. `tell` hears why an edit was not taken. */
export async function openFileTarget(
  program: string,
  client: Client,
  tell: (text: string) => void,
): Promise<DebugTarget> {
  const path = toPath(program);
  const session = new Session(basename(path), { yieldToHost: setImmediate });
  let watchers: (() => void)[] = [];
  let closed = false;

  async function read(always: boolean): Promise<void> {
    const text = await readText(path);
    if (!always && text === session.document.text) return;
    const result = await readSceneText(path, text);
    if (closed) return;
    session.loader.textCompiled(text, result);
    for (const stop of watchers) stop();
    watchers = result.fileNames.map((name) =>
      watchFile(resolve(dirname(path), name), () => void refresh(true)),
    );
    const errors = session.revision && describeErrors(session);
    if (errors) tell(`${errors}\nThe last good version of the scene stays.`);
  }

  let refreshing = Promise.resolve();
  function refresh(always = false): Promise<void> {
    refreshing = refreshing
      .then(() => read(always))
      .catch((error: unknown) =>
        tell(`${path}: ${messageOf(error)}. The last good version of the scene stays.`),
      );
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
