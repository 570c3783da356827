import { Linter } from "eslint";
import { expect, test } from "vitest";
import { layers } from "../../../scripts/lib/layers.mjs";
import { inRoot } from "../../../scripts/lib/paths.mjs";

const config = { plugins: { own: { rules: { layers } } }, rules: { "own/layers": "error" } };
const objections = (file, code) =>
  new Linter().verify(code, config, inRoot(file)).map(({ ruleId }) => ruleId);

test.each([
  ["src/solver/a.js", 'import "../scene/model";'],
  ["src/editor/language/a.js", 'import "../scenes/open-scene"; import "vscode";'],
  ["src/cli/a.js", 'import "node:fs";'],
  ["webview/stage/a.js", 'import "../../src/protocol"; import "d3";'],
])("%s may %s", (file, code) => expect(objections(file, code)).toEqual([]));

test.each([
  ["src/scene/a.js", 'export * from "../solver/solver";'],
  ["src/debug/a.js", 'import("vscode");'],
  ["src/editor/a.js", 'import "fs";'],
  ["src/cli/a.js", 'import "../editor/activate";'],
  ["webview/a.js", 'import "../src/solver/solver";'],
])("%s may not %s", (file, code) => expect(objections(file, code)).toEqual(["own/layers"]));
