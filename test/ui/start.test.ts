// What a newcomer meets first: the window of `npm start`, and the extension's page.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { inject, onTestFinished } from "vitest";
import { openPage } from "../../scripts/lib/chromium.mjs";
import { serve } from "../../scripts/lib/open-editor.mjs";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { leaveOut } from "../support/leave-out.mjs";
import { temporaryFolder } from "../support/temporary-folder.mjs";
import { expect, test } from "../support/ui.mjs";
import { PATIENCE_MS, until } from "../support/until.mjs";

/** In a browser, VS Code stores its tabs every few seconds. A reload brings back what was stored. */
async function storedLayout() {
  const answer = (request) =>
    new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
  let layout = "";
  for (const { name } of await indexedDB.databases()) {
    if (!name!.startsWith("vscode-web-state-db")) continue;
    const database = await answer(indexedDB.open(name!));
    const items = database.transaction("ItemTable").objectStore("ItemTable");
    layout += (await answer(items.get("memento/workbench.parts.editor"))) ?? "";
    database.close();
  }
  return layout;
}

test("the address of npm start opens the example once, and a reload keeps its tabs", async ({
  task,
  skip,
}) => {
  const { editor, vsix } = inject("installed");
  if (editor.kind !== "server") leaveOut({ task, skip }, "code-server is not installed");
  const home = temporaryFolder();
  const folder = join(home, "examples");
  cpSync(inRoot("examples"), folder, { recursive: true });
  const { address, password, stop } = await serve(editor, folder, vsix, home);
  onTestFinished(stop);
  const { page, close } = await openPage();
  onTestFinished(close);
  page.setDefaultTimeout(2 * PATIENCE_MS);
  const tabs = () => page.locator(".tab .label-name").allTextContents();
  const lens = page.locator(".codelens-decoration a", { hasText: "Open view" });

  await page.goto(address);
  await page.locator("input[type=password]").fill(password);
  await page.keyboard.press("Enter");
  await lens.waitFor();
  expect(await tabs()).toEqual(["two-rods.scene.json"]);

  await page.getByRole("treeitem", { name: "door.scene.json" }).first().dblclick();
  await page.locator(".tab", { hasText: "two-rods" }).click({ button: "middle" });
  await expect.poll(tabs).toEqual(["door.scene.json"]);

  await until(async () => /^(?!.*two-rods).*door\.scene/.test(await page.evaluate(storedLayout)));
  await page.reload();
  await lens.waitFor();
  expect(await tabs()).toEqual(["door.scene.json"]);
});

test("the Extensions page has no blank picture, and its links lead into the manual", async ({ code }) => {
  await code.command("extension.open", "tautline.tautline");
  const readme = await until(async () => {
    for (const frame of code.page.frames())
      if (
        await frame
          .locator("h2", { hasText: "Step a scene" })
          .count()
          .catch(() => 0)
      )
        return frame;
  });
  const blank = () => [...document.images].filter((image) => !image.naturalWidth).map(({ alt }) => alt);
  expect(await readme.evaluate(blank)).toEqual([]);
  const dead = await readme.evaluate(() =>
    [...document.querySelectorAll("a:not(#scroll-to-top)")]
      .filter((link) => {
        const href = link.getAttribute("href") ?? "";
        return !href.startsWith("https:") && !document.getElementById(href.slice(1));
      })
      .map((link) => link.textContent),
  );
  expect(dead).toEqual([]);

  await readme.locator("td a", { hasText: "Joint files" }).first().click();
  const heading = readme.locator("h1", { hasText: "Joint files" });
  await expect
    .poll(() => heading.evaluate((h1) => Math.abs(h1.getBoundingClientRect().top)))
    .toBeLessThan(100);
});
