// Runs before anything is installed, so it imports nothing from node_modules.
import { existsSync, readFileSync } from "node:fs";
import { inRoot } from "./paths.mjs";
import { succeeds } from "./programs.mjs";

const readJson = (...path) => JSON.parse(readFileSync(inRoot(...path), "utf8"));

function installedVersion(name) {
  const path = ["node_modules", name, "package.json"];
  return existsSync(inRoot(...path)) ? readJson(...path).version : undefined;
}

/** Installs the locked packages, unless they are there already. */
export function ensureDependencies() {
  const { packages } = readJson("package-lock.json");
  const current = (name) => installedVersion(name) === packages[`node_modules/${name}`].version;
  if (Object.keys(packages[""].devDependencies).every(current)) return;

  console.log("Installing the project's packages...");
  if (!succeeds("npm", ["ci", "--include=dev", "--ignore-scripts", "--prefer-offline"]))
    throw new Error("npm ci failed.");
}

export function build(...targets) {
  if (!succeeds(process.execPath, [inRoot("scripts/build.mjs"), ...targets]))
    throw new Error("The build failed.");
}
