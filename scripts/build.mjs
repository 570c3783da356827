// Builds dist/. With arguments, builds only those targets: node scripts/build.mjs cli webview
import { execFile } from "node:child_process";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { promisify } from "node:util";
import { BROWSER, bundle, importSource, NODE } from "./lib/bundle.mjs";
import { CORE } from "./lib/layers.mjs";
import { thirdPartyNotices } from "./lib/notices.mjs";
import { inRoot, ROOT } from "./lib/paths.mjs";

const bundledFiles = [];

async function emit(entry, outfile, options) {
  const { metafile } = await bundle({
    metafile: true,
    entryPoints: [entry],
    outfile: `dist/${outfile}`,
    minify: true,
    sourcemap: "linked",
    ...options,
  });
  bundledFiles.push(...Object.keys(metafile.inputs));
}

/** Bundles every file of the core for a browser and throws it away: a Node import fails here. */
async function checkCore() {
  const files = await readdir(inRoot("src"), { recursive: true });
  const contents = files
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => CORE.includes(file.split("/")[0]) && /(?<!\.d)\.ts$/.test(file))
    .map((file) => `import "./src/${file}";`)
    .join("\n");
  await bundle({ ...BROWSER, stdin: { contents, resolveDir: ROOT }, write: false });
}

async function writeSchema() {
  const { sceneJsonSchema } = await importSource("src/language/json-schema.ts");
  await writeFile(inRoot("syntaxes/scene.schema.json"), JSON.stringify(sceneJsonSchema()));
}

async function writeTypes() {
  const tsc = inRoot("node_modules/typescript/bin/tsc");
  await promisify(execFile)(process.execPath, [tsc, "-p", inRoot("tsconfig.library.json")]);
  // TypeScript takes a .d.ts here for CommonJS, and would allow a default import that the module does not have.
  await writeFile(inRoot("dist/types/entries/library.d.mts"), 'export * from "./library.js";\n');
}

/** A browser cannot list an extension's folders, so Open Example reads this. */
async function listExamples() {
  const names = (await readdir(inRoot("examples"))).filter((name) => /\.(scene\.json|pwe)$/.test(name));
  await mkdir(inRoot("dist"), { recursive: true });
  await writeFile(inRoot("dist/examples.txt"), names.join("\n"));
}

const TARGETS = {
  examples: listExamples,
  extension: () => emit("src/entries/extension.ts", "extension.js", NODE),
  web: () => emit("src/entries/web.ts", "web.js", { ...BROWSER, format: "cjs" }),
  worker: () =>
    Promise.all(["worker", "watchdog"].map((name) => emit(`src/entries/${name}.ts`, `${name}.js`, NODE))),
  "web-worker": () => emit("src/entries/web-worker.ts", "web-worker.js", BROWSER),
  webview: () =>
    emit("webview/main.ts", "webview.js", { ...BROWSER, loader: { ".ttf": "file" }, assetNames: "[name]" }),
  handout: () =>
    emit("src/entries/handout.ts", "handout.js", {
      ...BROWSER,
      loader: { ".ttf": "dataurl" },
      sourcemap: false,
    }),
  cli: () =>
    emit("src/entries/cli.ts", "cli.js", {
      ...NODE,
      banner: { js: "#!/usr/bin/env node" },
      // tinyglobby calls createRequire with it, and CommonJS has no import.meta.
      define: { "import.meta.url": "__filename" },
    }),
  library: () =>
    Promise.all([
      emit("src/entries/library.ts", "library.js", { ...NODE, minify: false }),
      emit("src/entries/library.ts", "library.mjs", { ...BROWSER, format: "esm", minify: false }),
    ]),
  types: writeTypes,
  schema: writeSchema,
  core: checkCore,
};

const everything = process.argv.length === 2;
const names = everything ? Object.keys(TARGETS) : process.argv.slice(2);
const unknown = names.find((name) => !(name in TARGETS));
if (unknown) {
  console.error(`There is no target ${unknown}. Choose from: ${Object.keys(TARGETS).join(", ")}.`);
  process.exit(2);
}

for (const { status, reason } of await Promise.allSettled(names.map((name) => TARGETS[name]()))) {
  if (status === "fulfilled") continue;
  process.exitCode = 1;
  // esbuild has printed its own errors.
  if (!reason.errors) console.error(reason.stdout || reason);
}
if (everything) await writeFile(inRoot("dist/third-party-notices.txt"), thirdPartyNotices(bundledFiles));
