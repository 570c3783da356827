import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { build } from "esbuild";
import ts from "typescript";
import * as vitest from "vitest";

// Follows the contributor's page on files in memory: its kind, registry line, sample and test.

const blocks = new Map(
  [...readFileSync("docs/contributing.md", "utf8").matchAll(/```ts\n\/\/ (\S+)\n([^]*?)```/g)].map(
    ([, path, code]) => [resolve(path), code],
  ),
);
const [KIND, REGISTRY, SAMPLES, TEST] = blocks.keys();
const files = new Map([
  [KIND, blocks.get(KIND)],
  [REGISTRY, blocks.get(REGISTRY) + readFileSync(REGISTRY, "utf8").replace(/,?\s*\];/, ", level];")],
  [
    SAMPLES,
    readFileSync(SAMPLES, "utf8").replace("\n].map(", `\n${blocks.get(SAMPLES).replace(";", "")}].map(`),
  ],
  [TEST, `${blocks.get(TEST)}\nimport "./every-kind.test";`],
]);

vitest.it("compiles under the project's strict settings", () => {
  const { options } = ts.convertCompilerOptionsFromJson(
    JSON.parse(readFileSync("tsconfig.json", "utf8")).compilerOptions,
    ".",
  );
  const lean = {
    ...options,
    types: [],
    lib: ["lib.es2023.d.ts"],
    incremental: false,
    tsBuildInfoFile: undefined,
  };
  const host = ts.createCompilerHost(lean);
  host.readFile = (path) => (resolve(path) === KIND ? files.get(KIND) : ts.sys.readFile(path));
  const program = ts.createProgram([KIND], lean, host);
  const source = program.getSourceFile(KIND);
  const problems = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  vitest.expect(source.text).toContain("export const level");
  vitest
    .expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n")))
    .toEqual([]);
});

const inMemory = {
  name: "in-memory",
  setup(builder) {
    builder.onResolve({ filter: /level(\.test\.ts)?$/ }, ({ path }) => ({
      path: path === TEST ? TEST : KIND,
    }));
    builder.onLoad({ filter: /(level|registry|samples)[.\w]*$/ }, ({ path }) =>
      files.has(path) ? { contents: files.get(path), loader: "ts" } : undefined,
    );
  },
};
const { outputFiles } = await build({
  entryPoints: [TEST],
  bundle: true,
  write: false,
  format: "cjs",
  packages: "external",
  loader: { ".wat": "empty" },
  plugins: [inMemory],
});

const onlyLevel = { each: (samples) => vitest.describe.each(samples.filter(({ type }) => type === "level")) };
const require = createRequire(import.meta.url);
new Function("require", outputFiles[0].text)((name) =>
  name === "vitest" ? { ...vitest, describe: onlyLevel } : require(name),
);
