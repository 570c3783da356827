import { spawnSync } from "node:child_process";
import { onPath, succeeds } from "./programs.mjs";

/** Installs Debian packages where that takes no password. Elsewhere it does nothing. */
export function installFromApt(...packages) {
  if (process.getuid?.() !== 0 || !onPath("apt-get")) return;
  console.log(`Installing ${packages.join(", ")}...`);
  const options = { env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
  succeeds("apt-get", ["update", "-qq"], options);
  succeeds("apt-get", ["install", "-qq", "-y", "--no-install-recommends", ...packages], options);
}

// Windows and macOS put stand-ins on PATH that only offer to install the program.
const working = (...names) => names.find((name) => spawnSync(name, ["--version"]).status === 0);

/** What the example trace writers are tested with. */
export const findPython = () => working("python3", "python");
export const findCompiler = () => working("c++", "g++", "clang++");
