import assert from "node:assert/strict";
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { until } from "../../support/until.mjs";
import { collect, median } from "../lib/measure.mjs";
import { atMost, table } from "../lib/report.mjs";
import { chain } from "../lib/scenes.mjs";

/** A window that has just loaded is still busy with its own start. */
const SETTLE_MS = 4000;

const isActive = (vscode) => vscode.extensions.getExtension("tautline.tautline").isActive;

/** VS Code's own figure, from Show Running Extensions: loading the bundle, and `activate`. */
async function activate(code) {
  await code.reset();
  // A scene anywhere in the workspace activates it, for the Test Explorer.
  for (const name of readdirSync(code.workspace, { recursive: true }))
    if (name.endsWith(".scene.json")) rmSync(join(code.workspace, name));
  await code.reload();
  await code.openScene({ not: "a scene" }, "other.json");
  await code.page.waitForTimeout(SETTLE_MS);
  assert(!(await code.evaluate(isActive)), "The extension was activated without a scene.");
  await code.openScene(chain(10));
  await until(() => code.evaluate(isActive));
  await code.command("workbench.action.showRuntimeExtensions");
  const row = code.page.locator(".runtime-extensions-editor .monaco-list-row", { hasText: "Tautline" });
  return Number(/(\d+)\s*ms/.exec(await row.locator(".activation-time").innerText())[1]);
}

export default async function activation(code, { folder }) {
  const times = await collect(5, () => activate(code));
  table([
    ["ms", "median", "longest"],
    ["Activation", median(times), Math.max(...times)],
  ]);
  return [
    atMost("Activation, which other JSON files do not cause", median(times), 100, "ms"),
    atMost("The .vsix", statSync(join(folder, "tautline.vsix")).size / 1e6, 3, "MB"),
  ];
}
