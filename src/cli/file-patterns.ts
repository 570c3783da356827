import { existsSync } from "node:fs";
import { isAbsolute, normalize, sep } from "node:path";
import { escapePath, glob } from "tinyglobby";
import { inputFile } from "./input-file";
import { fileError } from "./scene-file";

/** The shells of Windows leave patterns to the program. */
export async function expandPattern(pattern: string): Promise<string[]> {
  if (!/[*?]/.test(pattern) || existsSync(pattern)) return [inputFile(pattern)];
  const files = await glob(globOf(pattern, sep), {
    absolute: isAbsolute(pattern),
    caseSensitiveMatch: process.platform !== "win32",
    expandDirectories: false,
  });
  if (files.length === 0) throw fileError(pattern, "no file matches this pattern");
  return files.map((file) => normalize(file)).sort();
}

/** Only * and ? are wild, since brackets are common in the names of folders. */
export function globOf(pattern: string, separator: string): string {
  return pattern.replaceAll(separator, "/").replace(/[^*?]+/g, escapePath);
}
