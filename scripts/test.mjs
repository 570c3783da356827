// Runs every check, two at a time. With arguments, runs only those: npm test -- unit lint
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../test/support/temporary-folder.mjs";
import { findChromium } from "./lib/chromium.mjs";
import { ensureDependencies } from "./lib/dependencies.mjs";
import { editorForTests } from "./lib/find-editor.mjs";
import { inRoot } from "./lib/paths.mjs";
import { capture, main, output } from "./lib/programs.mjs";
import { findCompiler, findPython, installFromApt } from "./lib/system-packages.mjs";
import { tally } from "./lib/tally.mjs";

const LANES = 2;
/** Several times what the longest check takes. */
const LIMIT = { timeout: 30 * 60_000, killSignal: "SIGKILL" };

const node = (script, ...args) => capture(process.execPath, [inRoot(script), ...args], LIMIT);
const npmRun = (script) => capture("npm", ["run", "--silent", script]);

/** A tool that passes or fails as a whole counts as one test. */
async function whole(run) {
  const result = await run;
  return { ...result, passed: result.status === 0 ? 1 : 0, failed: 0 };
}

async function vitest(project) {
  const report = join(temporaryFolder(), "report.json");
  const reporters = ["dot", "json", "./test/support/stall-reporter.mjs"].map((name) => `--reporter=${name}`);
  const flags = ["--project", project, ...reporters, `--outputFile.json=${report}`];
  const result = await node("node_modules/vitest/vitest.mjs", "run", ...flags);
  try {
    return { ...result, ...tally(JSON.parse(readFileSync(report, "utf8"))) };
  } catch {
    return { ...result, status: 1, passed: 0, failed: 0 };
  }
}

async function insideEditor() {
  const result = await node("test/support/run-editor-tests.mjs");
  const count = (word) => result.output.match(new RegExp(`^${word} `, "gm"))?.length ?? 0;
  return { ...result, passed: count("ok"), failed: count("not ok") };
}

/** Longest first, so that the lanes end together. */
const CHECKS = {
  ui: () => vitest("ui"),
  unit: () => vitest("unit"),
  package: () => vitest("package"),
  editor: insideEditor,
  types: () => whole(npmRun("typecheck")),
  lint: () => whole(npmRun("lint")),
};

const secondsSince = (start) => `${Math.round((performance.now() - start) / 1000)} s`;

async function runLane(queue, total) {
  for (let name; (name = queue.shift());) {
    const start = performance.now();
    const result = await CHECKS[name]();
    const failed = Math.max(result.failed, result.status === 0 && result.passed > 0 ? 0 : 1);
    if (failed) console.log(result.output);
    console.log(
      `${failed ? "FAIL" : "ok  "} ${name.padEnd(8)} ${result.passed} of ${result.passed + failed}, ${secondsSince(start)}`,
    );
    for (const line of result.leftOut ?? []) console.log(`     left out: ${line}`);
    total.passed += result.passed;
    total.failed += failed;
  }
}

await main(async () => {
  const queue = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
  const unknown = queue.find((name) => !(name in CHECKS));
  if (unknown)
    throw new Error(`There is no check ${unknown}. Choose from: ${Object.keys(CHECKS).join(", ")}.`);

  ensureDependencies();
  // It goes on while the programs below are installed.
  const built = output(process.execPath, [inRoot("scripts/build.mjs")]);
  if (queue.includes("ui") || queue.includes("editor")) {
    findChromium();
    await editorForTests();
  }
  if (queue.includes("unit")) {
    if (!findPython()) installFromApt("python3");
    if (!findCompiler()) installFromApt("g++");
  }
  await built;

  const total = { passed: 0, failed: 0 };
  await Promise.all(Array.from({ length: LANES }, () => runLane(queue, total)));
  console.log(`\nTook ${secondsSince(0)}.\n${total.passed} passed, ${total.failed} failed`);
  process.exitCode = total.failed ? 1 : 0;
});
