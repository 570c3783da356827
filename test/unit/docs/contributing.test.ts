// Follows the contributor's page on files in memory: its new file, its registry line and its tests.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, resolve } from "node:path";
import { build } from "esbuild";
import ts from "typescript";
import * as vitest from "vitest";

const blocks = new Map(
  [...readFileSync("docs/contributing.md", "utf8").matchAll(/```ts\n\/\/ (\S+)\n([^]*?)```/g)].map(
    ([, path, code]) => [resolve(path), code],
  ),
);
const [KIND, KINDS, SAMPLES, KIND_TEST, METHOD, METHODS, METHOD_TEST] = blocks.keys();
const registered = (registry, name) =>
  blocks.get(registry) + readFileSync(registry, "utf8").replace(/,?\s*\];/, `, ${name}];`);
const files = new Map([
  ...blocks,
  [KINDS, registered(KINDS, "level")],
  [METHODS, registered(METHODS, "heavyBall")],
  [
    SAMPLES,
    readFileSync(SAMPLES, "utf8").replace("\n].map(", `\n${blocks.get(SAMPLES).replace(";", "")}].map(`),
  ],
  [KIND_TEST, `${blocks.get(KIND_TEST)}\nimport "./every-kind.test";`],
  [METHOD_TEST, `${blocks.get(METHOD_TEST)}\nimport "./every-method.test";`],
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
  host.readFile = (path) =>
    [KIND, METHOD].includes(resolve(path)) ? files.get(resolve(path)) : ts.sys.readFile(path);
  const program = ts.createProgram([KIND, METHOD], lean, host);
  const sources = [KIND, METHOD].map((path) => program.getSourceFile(path));
  const problems = sources.flatMap((source) => [
    ...program.getSyntacticDiagnostics(source),
    ...program.getSemanticDiagnostics(source),
  ]);
  vitest
    .expect(sources.map(({ text }) => /export const (\w+)/.exec(text)[1]))
    .toEqual(["level", "heavyBall"]);
  vitest
    .expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n")))
    .toEqual([]);
});

const inMemory = {
  name: "in-memory",
  setup(builder) {
    builder.onResolve({ filter: /(level|heavy-ball)(\.test\.ts)?$/ }, ({ path }) => ({
      path: files.has(path) ? path : [KIND, METHOD].find((file) => basename(file, ".ts") === basename(path)),
    }));
    builder.onLoad({ filter: /\.ts$/ }, ({ path }) =>
      files.has(path) ? { contents: files.get(path), loader: "ts" } : undefined,
    );
  },
};

const isNew = (sample) => sample.type === "level" || sample === "heavy-ball";
const onlyNew = { each: (samples) => vitest.describe.each(samples.filter(isNew)) };
const require = createRequire(import.meta.url);
for (const test of [KIND_TEST, METHOD_TEST]) {
  const { outputFiles } = await build({
    entryPoints: [test],
    bundle: true,
    write: false,
    format: "cjs",
    packages: "external",
    plugins: [inMemory],
  });
  new Function("require", outputFiles[0].text)((name) =>
    name === "vitest" ? { ...vitest, describe: onlyNew } : require(name),
  );
}
