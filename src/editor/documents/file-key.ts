import type { Uri } from "vscode";

type Address = Pick<Uri, "scheme" | "authority" | "path">;

/** The desktop's scheme for its own storage. Its paths are the disk's, and a dialog gives the same files as `file:`. */
const USER_DATA = "vscode-userdata";

/** The same for every address that may be one file: Windows and macOS ignore letter case. */
export function fileKey({ scheme, authority, path }: Address): string {
  return `${scheme === USER_DATA ? "file" : scheme}://${authority}${path}`.toLowerCase();
}

/** Whether a file is where users do not look: in the editor's storage, or the extension's part of it. */
export function isHidden(file: Address, storage: Address): boolean {
  return file.scheme === USER_DATA || fileKey(file).startsWith(`${fileKey(storage)}/`);
}
