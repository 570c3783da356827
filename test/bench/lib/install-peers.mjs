import { existsSync, readFileSync } from "node:fs";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { succeeds } from "../../../scripts/lib/programs.mjs";

function manifestIn(...folders) {
  const path = inRoot("test/bench", ...folders, "package.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}

/** The other engines are a package of their own, so that only a benchmark ever downloads them. */
export function ensurePeers() {
  const wanted = Object.entries(manifestIn().dependencies);
  if (wanted.every(([name, version]) => manifestIn("node_modules", name)?.version === version)) return;
  console.log("Installing the engines to compare with...");
  if (!succeeds("npm", ["ci", "--ignore-scripts"], { cwd: inRoot("test/bench") }))
    throw new Error("npm ci failed.");
}
