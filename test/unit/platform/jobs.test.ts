import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { bundle, NODE } from "../../../scripts/lib/bundle.mjs";
import { nodeWorker } from "../../../src/platform/jobs/node-worker";
import { superviseJob } from "../../../src/platform/jobs/run";
import { temporaryFolder } from "../../support/temporary-folder.mjs";

const script = join(temporaryFolder(), "worker.js");
const run = (name, options = {}, data = undefined) =>
  superviseJob(nodeWorker(script), { name, data }, options);

beforeAll(() => bundle({ ...NODE, entryPoints: ["test/unit/platform/fixtures/worker.ts"], outfile: script }));

test("a job reports progress and returns typed arrays whole", async () => {
  const progress = [];
  const result = await run("double", { onProgress: (step) => progress.push(step) }, Float64Array.of(1, NaN));
  expect(result).toEqual(Float64Array.of(2, NaN));
  expect(progress).toEqual(["half way"]);
});

test("a throw becomes the job's error", async () => {
  await expect(run("fail")).rejects.toMatchObject({ reason: "failed", message: "no such particle" });
});

test("a job that exits is an error, not a hang", async () => {
  await expect(run("exit")).rejects.toMatchObject({ reason: "failed" });
});

test("cancelling ends a job that never yields", async () => {
  const controller = new AbortController();
  const job = run("loop", { signal: controller.signal, onProgress: () => controller.abort() });
  await expect(job).rejects.toMatchObject({ reason: "cancelled" });
});

test("a job cancelled beforehand gives no result", async () => {
  await expect(run("double", { signal: AbortSignal.abort() }, [1])).rejects.toMatchObject({
    reason: "cancelled",
  });
});

test("an endless loop meets the time limit", async () => {
  const limits = { seconds: 0.2, megabytes: 512 };
  await expect(run("loop", { limits })).rejects.toMatchObject({ reason: "time" });
});

test.each(["hoardArrays", "hoardBuffers"])("%s meets the memory limit", async (name) => {
  const limits = { seconds: 50, megabytes: 64 };
  await expect(run(name, { limits })).rejects.toMatchObject({ reason: "memory" });
});
