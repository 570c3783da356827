import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { readScene } from "../../../src/compile/read-scene";
import { openModule } from "../../../src/platform/modules/loader";
import { VERIFY_JOBS } from "../../../src/verify/jobs";
import { moduleJobs } from "../../../src/verify/module/jobs";

export const TWO_RODS = {
  solver: { passes: 2 },
  particles: [{ position: [0, 0], pinned: true }, { position: [2, 0] }, { position: [4, 0] }],
  constraints: [
    { type: "rod", a: 0, b: 1, length: 1 },
    { type: "rod", a: 1, b: 2, length: 1 },
  ],
};

export const sceneText = (scene: object | string) =>
  ({
    text: typeof scene === "string" ? scene : JSON.stringify(scene),
    format: "json",
    files: new Map(),
  }) as const;

export function modelOf(scene: object | string) {
  const { scene: read, diagnostics } = readScene(sceneText(scene).text);
  if (!read) throw new Error(diagnostics[0].message);
  return read.model;
}

export const source = (text: string, entry = "solver.js") => ({ entry, files: { [entry]: text } });

export const fixture = (path: string) =>
  source(readFileSync(new URL(`fixtures/${path}`, import.meta.url), "utf8"), basename(path));

const quiet = () => {};
export const MODULE_JOBS = moduleJobs(openModule);

export const checkModule = async (
  scene: object | string,
  module: ReturnType<typeof source>,
  seconds?: number,
): Promise<any> =>
  (await MODULE_JOBS.verifyModule({ scene: sceneText(scene), module, seconds }, quiet)).outcome;

export const probe = (module: ReturnType<typeof source>, seconds?: number): any =>
  MODULE_JOBS.probeModule({ module, seconds }, quiet);

export function checkTrace(scene: object | string, trace: string): any {
  const outcome = VERIFY_JOBS.verifyTrace({ scene: sceneText(scene), trace }, quiet);
  return "verdict" in outcome ? outcome.verdict : outcome;
}
