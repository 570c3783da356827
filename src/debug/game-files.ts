import type { ModuleSources } from "../base/user-module";

/** What a client knows one of a game's files by, given what it knows the first by. */
export function pathOfFile(entryPath: string, file: string): string {
  const slash = entryPath.includes("/") ? "/" : "\\";
  const isUri = /^[a-z][\w+.-]+:/i.test(entryPath);
  const parts = entryPath.split(/[\\/]/).slice(0, -1);
  for (const part of file.split("/")) {
    if (part === "..") parts.pop();
    else parts.push(isUri ? encodeURIComponent(part) : part);
  }
  return parts.join(slash);
}

/** Which of a game's files a client means. Windows and macOS ignore letter case. */
export function fileAtPath({ files }: ModuleSources, entryPath: string, path: string): string | undefined {
  const plain = (each: string): string => each.replaceAll("\\", "/").toLowerCase();
  return Object.keys(files).find((file) => plain(pathOfFile(entryPath, file)) === plain(path));
}
