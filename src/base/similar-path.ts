import { nearest } from "./words";

/**
 * The path that was probably meant by one that leads nowhere, as when it was written where letter case does not
 * count. Both have `/` between their parts. `list` gives the names in a folder, whose path is empty or ends in `/`.
 */
export async function similarPath(
  path: string,
  list: (folder: string) => PromiseLike<string[]>,
): Promise<string | undefined> {
  const parts = path.split("/");
  for (const [place, part] of parts.entries()) {
    if (["", ".", ".."].includes(part) || part.endsWith(":")) continue;
    const folder = parts
      .slice(0, place)
      .map((name) => `${name}/`)
      .join("");
    const names = await list(folder).then(undefined, (): string[] => []);
    const found = names.includes(part) ? part : nearest(part, names);
    if (found === undefined) return undefined;
    parts[place] = found;
  }
  const meant = parts.join("/");
  return meant === path ? undefined : meant;
}
