import { mkdirSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { expect, inject, onTestFinished, test as base } from "vitest";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { PATIENCE_MS } from "./until.mjs";
import { Workbench } from "./workbench.mjs";

async function keepPicture(page, name) {
  mkdirSync(inRoot(".cache/failures"), { recursive: true });
  const path = inRoot(".cache/failures", `${name.replace(/\W+/g, "-").slice(0, 80)}.png`);
  await page.screenshot({ path });
  console.error(`The window at the failure: ${path}`);
}

/** For a test that has a window of its own. */
export function keepPictureOfFailure({ page }, { task, onTestFailed }) {
  onTestFailed(() => keepPicture(page, task.name));
}

/**
 * A test that gets `code`, the one window that all browser-driven tests share, with nothing open in it.
 * An uncaught error or a policy violation in the view fails the test.
 */
export const test = base.extend({
  async code({ task }, use) {
    const code = await (globalThis.sharedWorkbench ??= Workbench.open(inject("installed")));
    await use(code);
    const { viewErrors } = code;
    const failed = task.result?.state === "fail";
    const wasReset =
      !failed &&
      (await Promise.race([code.reset().then(() => true), delay(PATIENCE_MS, false, { ref: false })]));
    if (!wasReset) {
      // A dialog that was left open would hold up every later test, so they get a new window.
      globalThis.sharedWorkbench = undefined;
      await keepPicture(code.page, task.name).finally(code.close);
    }
    expect(viewErrors).toEqual([]);
    expect(failed || wasReset, "the window was cleared after the test").toBe(true);
  },
});

/** Beside the text, the view is then 509 by 676. */
export async function onLaptop({ page }) {
  const usual = page.viewportSize();
  onTestFinished(() => page.isClosed() || page.setViewportSize(usual));
  await page.setViewportSize({ width: 1066, height: 768 });
}

export { expect };
