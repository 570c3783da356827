import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { Linter } from "eslint";
import ts from "typescript";
import { expect, test } from "vitest";
import { layers } from "../../../scripts/lib/layers.mjs";
import { inRoot, ROOT } from "../../../scripts/lib/paths.mjs";

const config = { plugins: { own: { rules: { layers } } }, rules: { "own/layers": "error" } };
const objections = (file, code) =>
  new Linter().verify(code, config, inRoot(file)).map(({ ruleId }) => ruleId);

test.each([
  ["src/solver/a.js", 'import "../model/model";'],
  ["src/editor/language/a.js", 'import "../scenes/open-scene"; import "vscode";'],
  ["src/cli/a.js", 'import "node:fs";'],
  ["webview/stage/a.js", 'import "../../src/protocol"; import "d3";'],
])("%s may %s", (file, code) => expect(objections(file, code)).toEqual([]));

test.each([
  ["src/compile/a.js", 'export * from "../timeline/run";'],
  ["src/solver/a.js", 'import "../compile/scene";'],
  ["src/formats/a.js", 'import "../compile/ids";'],
  ["src/debug/a.js", 'import("vscode");'],
  ["src/editor/a.js", 'import "fs";'],
  ["src/cli/a.js", 'import "../editor/activate";'],
  ["webview/a.js", 'import "../src/solver/solver";'],
])("%s may not %s", (file, code) => expect(objections(file, code)).toEqual(["own/layers"]));

/** Each source file's own imports, those of types included. */
function importGraph() {
  const files = ["src", "webview"].flatMap((folder) =>
    readdirSync(inRoot(folder), { recursive: true })
      .filter((name) => name.endsWith(".ts"))
      .map((name) => inRoot(folder, name)),
  );
  const importsOf = (file) =>
    ts
      .preProcessFile(readFileSync(file, "utf8"))
      .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
      .map(({ fileName }) => join(dirname(file), fileName))
      .flatMap((path) => [`${path}.ts`, join(path, "index.ts")].filter((one) => files.includes(one)));
  return new Map(files.map((file) => [file, importsOf(file)]));
}

function circlesIn(graph) {
  const [circles, done] = [[], new Set()];
  function visit(file, way) {
    if (way.includes(file)) circles.push([...way.slice(way.indexOf(file)), file]);
    else if (!done.has(file)) {
      for (const next of graph.get(file)) visit(next, [...way, file]);
      done.add(file);
    }
  }
  for (const file of graph.keys()) visit(file, []);
  return circles.map((circle) => circle.map((file) => relative(ROOT, file)).join(" > "));
}

test("no files import each other in a circle", () => {
  const graph = importGraph();
  expect(circlesIn(graph)).toEqual([]);

  graph.get(inRoot("src/math/vec3.ts")).push(inRoot("src/model/model.ts"));
  expect(circlesIn(graph).join()).toMatch(/vec3\.ts > \S+model\.ts/);
});
