import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { temporaryFolder } from "../../support/temporary-folder.mjs";

/** Only catches a hang, which vitest cannot do while it waits for a child. */
const HANG_MS = 100_000;

/** A folder with these files, and the system's shell in it, where `tautline` is the built command. */
export function shellWith(files: Record<string, string | object>, ...nodeFlags: string[]) {
  const cwd = temporaryFolder();
  const at = (name: string) => join(cwd, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(at(name)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(at(name), isRaw ? content : JSON.stringify(content));
  }
  const command = [process.execPath, ...nodeFlags, inRoot("dist/cli.js")]
    .map((word) => `"${word}"`)
    .join(" ");
  const sh = (line: string) => {
    const { status, stdout, stderr } = spawnSync(
      line.replaceAll("tautline", () => command),
      { cwd, shell: true, encoding: "utf8", input: "", timeout: HANG_MS, maxBuffer: 1 << 28 },
    );
    return { status, out: stdout, err: stderr };
  };
  return {
    at,
    sh,
    read: (name: string) => readFileSync(at(name), "utf8"),
    json: (line: string) => JSON.parse(sh(line).out),
  };
}

export const ROD = {
  particles: [{ position: [0, 0], pinned: true }, { position: [2, 0] }],
  constraints: [{ a: 0, b: 1, length: 1 }],
};

export const CHAIN = { world: {}, builders: [{ type: "chain", from: [0, 0], to: [9, 0], links: 90 }] };
