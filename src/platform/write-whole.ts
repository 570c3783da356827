import { randomUUID } from "node:crypto";
import { constants, type Stats } from "node:fs";
import {
  access,
  chmod,
  chown,
  readFile,
  readlink,
  realpath,
  rename,
  rm,
  stat,
  writeFile,
} from "node:fs/promises";
import { dirname, join, resolve } from "node:path";

type Content = string | Uint8Array;

/** Writes a file whole or not at all: a failure leaves the old one as it was. */
export async function writeWhole(path: string, content: Content): Promise<void> {
  const old = await stat(path).catch(() => null);
  if (!old) return swapIn(await followLinks(path), content, null);
  // A device or a pipe holds nothing that could be kept.
  if (!old.isFile()) return writeFile(path, content);
  await access(path, constants.W_OK);
  if (old.nlink > 1) return overwrite(path, content);
  await swapIn(await followLinks(path), content, old).catch((error: NodeJS.ErrnoException) => {
    // The file may be written, but not replaced: its folder or its owner is another's, or it is a mount.
    if (["EACCES", "EPERM", "EROFS", "EBUSY"].includes(error.code ?? "")) return overwrite(path, content);
    throw error;
  });
}

/** Where a path leads, though no file may be there yet. */
async function followLinks(path: string): Promise<string> {
  return realpath(path).catch(async (error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    const target = await readlink(path).catch(() => null);
    return target === null ? path : followLinks(resolve(await realpath(dirname(path)), target));
  });
}

/** Not left to write-file-atomic, which takes a write that a full disk cuts short for a success. */
async function swapIn(path: string, content: Content, old: Stats | null): Promise<void> {
  const temporary = join(dirname(path), `.tautline-${randomUUID()}.tmp`);
  try {
    await writeFile(temporary, content, { flag: "wx", flush: true, mode: old ? 0o600 : 0o666 });
    if (old) {
      await chown(temporary, old.uid, old.gid);
      await chmod(temporary, old.mode);
    }
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** For a file that no other can take the place of. After a failure its bytes go back into the room they had. */
async function overwrite(path: string, content: Content): Promise<void> {
  const bytes = await readFile(path);
  await writeFile(path, content).catch(async (error: unknown) => {
    await writeFile(path, bytes);
    throw error;
  });
}
