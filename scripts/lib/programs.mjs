import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ROOT } from "./paths.mjs";

export const WINDOWS = process.platform === "win32";

/** The first of these programs that is on PATH. */
export function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const endings = WINDOWS ? [".exe", ".cmd"] : [""];
  return names
    .flatMap((name) => folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))))
    .find(existsSync);
}

/** One argument for Windows' shell, where a backslash before the closing quote would escape it. */
export function quoteForWindows(word) {
  return /[\s&|<>^(),;]/.test(word) ? `"${word.replace(/\\+$/, "$&$&")}"` : word;
}

/** Windows starts a .cmd file, such as npm or code, only through a shell. */
function spawnArguments(program, args, options) {
  const shell = WINDOWS && !program.endsWith(".exe");
  const [command, ...words] = [program, ...args].map((word) => (shell ? quoteForWindows(word) : word));
  return [command, words, { cwd: ROOT, shell, ...options }];
}

/** Runs a program with its output on the terminal, and says whether it succeeded. */
export function succeeds(program, args, options) {
  return spawnSync(...spawnArguments(program, args, { stdio: "inherit", ...options })).status === 0;
}

/** Runs a program, and resolves to its exit status and all that it printed. */
export function capture(program, args, options) {
  return new Promise((resolve) => {
    const child = spawn(...spawnArguments(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options }));
    let output = "";
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => (output += text));
    child.on("error", (error) => resolve({ status: 1, output: error.message }));
    child.on("close", (status) => resolve({ status: status ?? 1, output }));
    // A process that it left behind would hold its pipes open for ever.
    child.on("exit", () => setTimeout(() => child.stdio.forEach((pipe) => pipe?.destroy()), 5000).unref());
  });
}

/** Like `capture`, but resolves to the output alone and throws on a failure. */
export async function output(program, args, options) {
  const result = await capture(program, args, options);
  if (result.status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${result.output}`);
  return result.output;
}

/** Runs a script's body, and turns a throw into its message and a failing exit status. */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
}
