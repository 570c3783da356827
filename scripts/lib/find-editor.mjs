import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { EDITOR_CACHE } from "./paths.mjs";
import { onPath, succeeds, WINDOWS } from "./programs.mjs";

const PREFIX = join(EDITOR_CACHE, "code-server");
const ENTRY = join(PREFIX, "share/code-server/out/node/entry.js");
const MAC_COMMAND = "/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code";

/** The desktop VS Code that a `code` command belongs to. A Mac's is Code, or Electron before 1.131. */
export function desktopOf(command) {
  const bin = dirname(realpathSync(command));
  const application = ["../code", "../Code.exe", "../../../MacOS/Code", "../../../MacOS/Electron"]
    .map((path) => join(bin, path))
    .find(existsSync);
  return { kind: "desktop", command, application };
}

/** The user's own VS Code: on this desktop, or at the far end of SSH or outside a container. */
function ownEditor() {
  const command = onPath("code") ?? (existsSync(MAC_COMMAND) ? MAC_COMMAND : undefined);
  if (!command) return undefined;
  // In a remote window's terminal, every `code` talks to that window. Outside one, the remote client is no use.
  if (process.env.VSCODE_IPC_HOOK_CLI) return { kind: "remote", command };
  return basename(dirname(realpathSync(command))) === "remote-cli" ? undefined : desktopOf(command);
}

function installCodeServer() {
  const micromamba = onPath("micromamba");
  if (!micromamba) return false;
  console.log(`Installing code-server into ${PREFIX}...`);
  return succeeds(micromamba, [
    "create",
    "-q",
    "-y",
    "-p",
    PREFIX,
    "--override-channels",
    "-c",
    "conda-forge",
    "code-server",
  ]);
}

function codeServer() {
  // It has no build for Windows.
  if (WINDOWS) return undefined;
  const command = onPath("code-server");
  if (command && !existsSync(ENTRY)) return { kind: "server", command, args: [], env: {} };
  if (!existsSync(ENTRY) && !installCodeServer()) return undefined;
  // conda-forge's launcher splits paths at spaces, so its own Node starts the server directly.
  const bin = join(PREFIX, "bin");
  return {
    kind: "server",
    command: join(bin, "node"),
    args: [ENTRY],
    env: { PATH: bin + delimiter + process.env.PATH },
  };
}

async function downloadedDesktop() {
  const { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } =
    await import("@vscode/test-electron");
  try {
    // On a Mac this names Electron, whether or not that is there.
    const named = await downloadAndUnzipVSCode({ cachePath: join(EDITOR_CACHE, "desktop") });
    return desktopOf(resolveCliPathFromVSCodeExecutablePath(named));
  } catch (cause) {
    throw new Error(
      `No editor was found, and VS Code could not be downloaded (${cause.message}).\n` +
        "Install VS Code with `code` on PATH, or code-server, or micromamba, which fetches code-server.",
      { cause },
    );
  }
}

export const editorForUser = async () => ownEditor() ?? codeServer() ?? downloadedDesktop();

/** Tests take code-server first: it needs no display, and opens no windows over the user's work. */
export async function editorForTests() {
  const editor = codeServer() ?? ownEditor();
  return editor?.kind === "server" || editor?.application ? editor : downloadedDesktop();
}
