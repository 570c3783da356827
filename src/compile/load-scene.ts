import { decodeText } from "../base/decode";
import { messageOf } from "../base/errors";
import type { SceneFormat } from "../formats/registry";
import { readScene } from "./read-scene";
import type { ReadResult, SceneFiles } from "./scene";

/** Gives the file that a scene names, by its path as written. Its error's message is shown to the user. */
export type ReadFile = (name: string) => Promise<Uint8Array | string>;

/** Reads a scene together with the files that it names. */
export async function loadScene(text: string, format: SceneFormat, readFile: ReadFile): Promise<ReadResult> {
  const result = readScene(text, { format });
  if (result.fileNames.length === 0) return result;
  return readScene(text, { format, files: await fetchFiles(result.fileNames, readFile) });
}

export async function fetchFiles(names: readonly string[], readFile: ReadFile): Promise<SceneFiles> {
  const fetchOne = async (name: string): Promise<[string, string | { problem: string }]> => {
    try {
      const contents = await readFile(name);
      return [name, typeof contents === "string" ? contents : decodeText(contents)];
    } catch (error) {
      return [name, { problem: messageOf(error) }];
    }
  };
  return new Map(await Promise.all(names.map(fetchOne)));
}
