import { fold } from "../base/words";

/** Each key's aliases, from every definition in use. An edit or a squiggle finds its key through them. */
const aliases = new Map<string, Set<string>>();

export function learnAliases(key: string, words: readonly string[]): void {
  aliases.set(key, new Set([...(aliases.get(key) ?? []), ...words.map(fold)]));
}

/** True if `written` is our `key` in another letter case, or another engine's word for it. */
export function meansKey(written: string, key: string): boolean {
  const folded = fold(written);
  return folded === fold(key) || (aliases.get(key)?.has(folded) ?? false);
}
