import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { openModule } from "../../../src/platform/modules/loader";
import { gatherSources } from "../../../src/platform/modules/sources";
import { temporaryFolder } from "../../support/temporary-folder.mjs";

const PACKAGES = {
  "node_modules/old/index.js": "module.exports = Object.assign(() => 3, { four: 4 });",
  "node_modules/drawing/index.js": "window.innerWidth;",
  "node_modules/new/package.json": '{ "type": "module", "exports": { "import": "./main.js" } }',
  "node_modules/new/main.js": "export default await 7;",
};

/** The first file is the entry. Only the packages are on the disk. */
async function open(files: Record<string, string>, seconds?: number) {
  const folder = temporaryFolder();
  for (const [name, text] of Object.entries(PACKAGES)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const [[entry, text]] = Object.entries(files);
  return openModule(await gatherSources(entry, text, async (path) => files[path] ?? null, folder), seconds);
}
const load = async (files: Record<string, string>, seconds?: number): Promise<any> =>
  (await open(files, seconds)).load(() => {});

test.each<[string, Record<string, string>]>([
  [
    "sloppy CommonJS",
    {
      "a.cjs":
        "for (undeclared = 0; undeclared < 7; ) undeclared++; with ({ n: 07 }) exports.n = n; delete globalThis.undeclared",
    },
  ],
  [
    "CommonJS that requires an ES module",
    { "a.js": 'module.exports = require("./b.mjs");', "b.mjs": "export const n = 7;" },
  ],
  [
    "an ES module that imports CommonJS",
    { "a.mjs": 'import b from "./b"; export const n = b();', "b.js": "module.exports = () => 7;" },
  ],
  [
    "a top-level await in an imported file",
    {
      "a.mjs": 'export * from "./b.mjs";',
      "b.mjs": "export const n = await new Promise((go) => setTimeout(go, 1, 7));",
    },
  ],
  [
    "namespaces, enums and parameter properties",
    {
      "a.ts":
        "namespace V { export const n = 2; }\nconst enum E { A = 2 }\nclass C { constructor(public n: number) {} }\nexport const n = V.n + E.A + new C(3).n;",
    },
  ],
  [
    "TypeScript's .js for .ts, and a type that is imported",
    {
      "a.ts": 'import { T, b } from "./lib/b.js"; export const n: T = b;',
      "lib/b.ts": "export type T = number; export const b = 7;",
    },
  ],
  [
    "files that import each other",
    {
      "a.js": 'import { b } from "./b.js"; export function a() { return 7; } export const n = b();',
      "b.js": 'import { a } from "./a.js"; export const b = () => a();',
    },
  ],
  [
    "JSON",
    {
      "a.js": 'import data from "./b.json" with { type: "json" }; export const { n } = data;',
      "b.json": '\uFEFF{ "n": 7 }',
    },
  ],
  [
    "the paths of a tsconfig.json",
    {
      "a.ts": 'export { n } from "@/b";',
      "../tsconfig.json": '{ /* above */ "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }',
      "../lib/b.ts": "export const n = 7;",
    },
  ],
  ["a CommonJS package", { "a.ts": 'import three, { four } from "old"; export const n = three() + four;' }],
  ["an ES package", { "a.js": 'export { default as n } from "new";' }],
  [
    "Node's own modules, and import.meta",
    {
      "seven.mjs":
        '#!/usr/bin/env node\nimport { basename } from "node:path"; import { createRequire } from "module";\nconst require = createRequire(import.meta.url); export const n = basename(import.meta.url).length - 6 + require("old").four;',
    },
  ],
])("%s loads", async (_, files) => {
  expect((await load(files)).exports.n).toBe(7);
});

test.each<[Record<string, string>, object]>([
  [
    {
      "a.ts": 'import "./lib/b";',
      "lib/b.ts": "type T = 1;\n\nnamespace N {\n  throw new RangeError('far');\n}",
    },
    { message: "loading the file threw RangeError: far", file: "lib/b.ts", line: 4 },
  ],
  [
    { "a.js": 'throw { message: "bad rod", at: [1, NaN] };' },
    { message: "loading the file threw { message: 'bad rod', at: [ 1, NaN ] }" },
  ],
  [{ "a.js": "throw null;" }, { message: "loading the file threw null" }],
  [
    { "a.js": '\nimport "absent";' },
    { message: expect.stringContaining('"absent" cannot be imported: no such package'), line: 2 },
  ],
  [
    { "a.cjs": '\n\nrequire("./absent");' },
    { message: '"./absent" cannot be imported: there is no such file', line: 3 },
  ],
  [
    { "a.js": 'import "./b.js";', "b.js": "\nlet x = ;;" },
    { message: "syntax error: Unexpected token", file: "b.js", line: 2 },
  ],
  [{ "a.js": 'null.x;\n\nexport * from "old";' }, { line: 1 }],
  [{ "a.js": 'let x;\nimport "absent";' }, { line: 2 }],
  [
    { "a.js": 'import { fuor } from "old";\nfuor.toFixed();' },
    { message: '"old" has no export "fuor"; did you mean { four }?', line: 2 },
  ],
  [
    { "a.js": "\ndocument.title;" },
    { message: expect.stringMatching(/"document", which only a browser has. Move/), line: 2 },
  ],
  [
    { "a.js": '\nimport "drawing";' },
    { message: expect.stringContaining('importing "drawing" uses "window"'), line: 2 },
  ],
  [
    { "a.js": 'import "./a.css";', "a.css": "a {}" },
    { message: expect.stringContaining("not code"), line: 1 },
  ],
  [{ "a.mjs": "await new Promise(() => {});" }, { message: expect.stringContaining("never comes") }],
])("%j fails at its place", async (files, error) => {
  await expect(load(files, JSON.stringify(files).includes("Promise") ? 0.05 : 60)).rejects.toMatchObject(
    error,
  );
});

test("each instance has its own state and its own output", async () => {
  const loader = await open({
    "a.js": 'let n = 0; console.error("up");\nexport const count = () => process.stdout.write(`${++n}`);',
  });
  const printed = ["", ""];
  const instances: any[] = [
    await loader.load((text) => (printed[0] += text)),
    await loader.load((text) => (printed[1] += text)),
  ];
  for (const place of [0, 1, 0]) instances[place].call("count", instances[place].exports.count);
  expect(printed).toEqual(["up\n12", "up\n1"]);
});
