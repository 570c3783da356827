// Measures the targets of docs/performance.md. With arguments, only those parts: npm run bench -- peers seek
import { cpus, loadavg } from "node:os";
import { build, ensureDependencies } from "../../scripts/lib/dependencies.mjs";
import { main } from "../../scripts/lib/programs.mjs";
import { inFreshProcess } from "./lib/fresh-process.mjs";
import { ensurePeers } from "./lib/install-peers.mjs";
import { figure, table } from "./lib/report.mjs";
import { stopNetworkTap } from "./lib/stop-network-tap.mjs";

const IN_NODE = [
  "peers",
  "variants",
  "methods",
  "history",
  "games",
  "seek",
  "explain",
  "load",
  "scale",
  "growth",
];
const IN_EDITOR = ["step", "play", "typing", "blocking", "activation"];
const PARTS = [...IN_NODE, ...IN_EDITOR];

const names = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = names.find((name) => !PARTS.includes(name));
if (unknown) {
  console.error(`There is no part ${unknown}. Choose from: ${PARTS.join(", ")}.`);
  process.exit(2);
}

async function measureInEditor(parts, measure) {
  if (parts.length === 0) return;
  build();
  const { prepareEditor } = await import("../support/launch.mjs");
  const { Workbench } = await import("../support/workbench.mjs");
  const { installed, stop } = await prepareEditor();
  let code;
  try {
    code = await Workbench.open(installed);
    await stopNetworkTap(code.page);
    for (const name of parts) {
      await measure(name, async (url) => (await import(url)).default(code, installed));
      await code.reset();
    }
  } finally {
    await code?.close();
    await stop();
  }
}

await main(async () => {
  ensureDependencies();
  if (names.includes("peers")) ensurePeers();
  if (names.includes("games")) build();
  console.log(
    `${cpus().length} × ${cpus()[0].model}, Node ${process.version}, load ${figure(loadavg()[0])}\n`,
  );

  const targets = [];
  const measure = async (name, run) => {
    console.log(`## ${name}\n`);
    targets.push(...(await run(new URL(`parts/${name}.mjs`, import.meta.url))));
  };
  for (const name of IN_NODE.filter((name) => names.includes(name))) await measure(name, inFreshProcess);
  await measureInEditor(
    IN_EDITOR.filter((name) => names.includes(name)),
    measure,
  );
  console.log("## Targets\n");
  table([["Work", "Measured", "Target", "Result"], ...targets]);
});
