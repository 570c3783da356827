import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { watchFile } from "../../../src/platform/watch-file";
import { temporaryFolder } from "../../support/temporary-folder.mjs";

test("follows a path through creation, a save by rename, and deletion", async () => {
  const path = join(temporaryFolder(), "a.scene.json");
  const changed = vi.fn();
  onTestFinished(watchFile(path, changed));
  async function notices(change) {
    changed.mockClear();
    change();
    await expect.poll(() => changed.mock.calls.length, { timeout: 30_000 }).toBeGreaterThan(0);
  }

  // Node reports a missing file once, which also shows that polling has begun.
  await notices(() => {});
  await notices(() => writeFileSync(path, "{}"));
  await notices(() => {
    writeFileSync(`${path}.new`, "{ }");
    renameSync(`${path}.new`, path);
  });
  await notices(() => rmSync(path));
});
