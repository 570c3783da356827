import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { EDITOR_CACHE } from "./paths.mjs";
import { onPath, succeeds } from "./programs.mjs";

const PREFIX = join(EDITOR_CACHE, "code-server");
const ENTRY = join(PREFIX, "share/code-server/out/node/entry.js");
const MAC_COMMAND = "/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code";

/** The user's own VS Code: its `code` command, and the application behind it. */
function ownDesktop() {
  const command = onPath("code") ?? (existsSync(MAC_COMMAND) ? MAC_COMMAND : undefined);
  if (!command) return undefined;
  const bin = dirname(realpathSync(command));
  const application = ["../code", "../Code.exe", "../../../MacOS/Code", "../../../MacOS/Electron"]
    .map((path) => join(bin, path))
    .find(existsSync);
  return { kind: "desktop", command, application };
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
    const application = await downloadAndUnzipVSCode({ cachePath: join(EDITOR_CACHE, "desktop") });
    return { kind: "desktop", command: resolveCliPathFromVSCodeExecutablePath(application), application };
  } catch (cause) {
    throw new Error(
      `No editor was found, and VS Code could not be downloaded (${cause.message}).\n` +
        "Install VS Code with `code` on PATH, or code-server, or micromamba, which fetches code-server.",
      { cause },
    );
  }
}

export const editorForUser = async () => ownDesktop() ?? codeServer() ?? downloadedDesktop();

/** Tests take code-server first: it needs no display, and opens no windows over the user's work. */
export async function editorForTests() {
  const editor = codeServer() ?? ownDesktop();
  return editor?.kind === "server" || editor?.application ? editor : downloadedDesktop();
}
