import { unwatchFile, watchFile as pollFile } from "node:fs";

const POLL_MS = 100;

/**
 * Calls back when a file is written, replaced, deleted or made, and returns what stops watching.
 * It polls the path: a native watcher follows the inode, and loses a file that an editor saves by renaming.
 */
export function watchFile(path: string, onChange: () => void): () => void {
  const listener = (): void => onChange();
  pollFile(path, { interval: POLL_MS, persistent: false }, listener);
  return () => unwatchFile(path, listener);
}
