import { chmodSync, lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../scripts/lib/chromium.mjs";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { expect, test } from "../support/ui.mjs";
import { button, expectMoment, said, showTab } from "../support/view.mjs";

const read = (path: string) => readFileSync(path, "utf8");
const box = (code) => code.page.locator(".quick-input-widget input.input:visible");

async function saveAs(code, view, path: string) {
  await code.saveAs(path);
  await view.locator(".message", { hasText: `Saved ${basename(path)}` }).waitFor();
}

test("a page and a table hold the user's solver and a trace", async ({ code, onTestFinished }) => {
  const folder = dirname(await code.openCopy("examples/two-rods.scene.json"));
  for (const [command, name, source] of [
    ["stepSolver", "two-rods.js", "test/unit/verify/fixtures/mistaken/equal-split.js"],
    ["openTrace", "two-rods.jsonl", "test/frozen/traces/two-rods-equal-split.jsonl"],
  ]) {
    await code.evaluate(
      (vscode, [command, path]) => vscode.commands.executeCommand(command, vscode.Uri.file(path)),
      [`tautline.${command}`, code.write(name, read(inRoot(source)))],
    );
  }
  const view = await code.view();
  await code.command("tautline.exportTable");
  await saveAs(code, view, join(folder, "all.csv"));
  const rows = read(join(folder, "all.csv")).split("\n");
  expect(rows[0]).toMatch(/^run,pass,/);
  expect(rows.filter((row) => row.endsWith(",0.5,0,2.25,0,3.25,0")).map((row) => row.slice(0, 15))).toEqual([
    "two-rods.js,1,0",
    '"two-rods.jsonl',
  ]);

  await code.command("tautline.exportHandout");
  await saveAs(code, view, join(folder, "all.html"));
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true });
  await page.goto(pathToFileURL(join(folder, "all.html")).href);
  await showTab(page, "Mistakes");
  await page.getByText("Single pass").click();
  await showTab(page, "Compare");
  await button(page, "Step pass").click();
  await button(page, "Step pass").click();
  await expect
    .poll(() => said(page, "[role=tabpanel]:visible"))
    .toMatch(/two-rods\.js\D*0\.18[78].*two-rods\.jsonl, up to pass 2.*0\.18[78]/);
});

test("a run too long for a table is offered a range around the moment on show", async ({ code }) => {
  // Sleeping particles make a wide table of a run that is quick.
  const particles = Array.from({ length: 50 }, (_, x) => ({ position: [x, 0], pinned: true }));
  const path = join(
    dirname(await code.openScene({ solver: { passes: 950 }, world: {}, particles })),
    "part.csv",
  );
  const view = await code.openView();
  await code.command("tautline.goTo", undefined, "frame 300");
  await expectMoment(view, /frame 30[01]/);
  await code.command("tautline.exportTable");
  await expect.poll(() => box(code).inputValue()).toBe("201-300");
  await box(code).fill("1-300");
  await code.page.locator(".quick-input-message", { hasText: "From 1, a table reaches 100" }).waitFor();
  await code.answer("7 to 8");
  await code.page
    .locator(".monaco-aria-container", { hasText: "Preparing the export" })
    .waitFor({ state: "attached" });
  await expect.poll(() => box(code).inputValue()).toMatch(/test-frames-7-8\.csv$/);
  await saveAs(code, view, path);
  expect(read(path).match(/^\w+/gm)).toEqual(["frame", "7", "8"]);
});

async function saveOver(code, view, path: string) {
  await button(view, "Export").click();
  await view.getByText("as CSV").click();
  await code.saveAs(path);
  // It asks whether to replace a file that it can see.
  await expect
    .poll(async () => (await box(code).isHidden()) || code.press("Enter"), { interval: 1000 })
    .toBe(true);
}

test("a scene in the desktop's storage is not overwritten under its file: address", async ({ code }) => {
  const text = read(inRoot("examples/two-rods.scene.json"));
  const path = code.write("stored.scene.json", text);
  await code.evaluate(
    async (vscode, { path, text }) => {
      const uri = vscode.Uri.file(path).with({ scheme: "vscode-userdata" });
      await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(text));
      await vscode.window.showTextDocument(uri);
    },
    { path, text },
  );
  const view = await code.openView();
  await saveOver(code, view, path);
  await view.locator(".message", { hasText: "stored.scene.json is the scene itself" }).waitFor();
  expect(read(path)).toBe(text);
});

test("an old file is replaced whole, and keeps its tab, its permissions and its link", async ({ code }) => {
  const folder = dirname(await code.openCopy("examples/two-rods.scene.json"));
  const [old, link] = [code.write("old.csv", "old"), join(folder, "link.csv")];
  chmodSync(old, 0o640);
  symlinkSync(old, link);
  const view = await code.openView();
  await code.evaluate(
    (vscode, path) => vscode.window.showTextDocument(vscode.Uri.file(path), { viewColumn: 1 }).then(() => {}),
    old,
  );
  for (const path of [old, link]) {
    const { ino, mode } = lstatSync(old);
    await saveOver(code, view, path);
    await view.locator(".message", { hasText: `Saved ${basename(path)}` }).waitFor();
    // Had the old file been written into, a failure could have left half of it.
    expect(lstatSync(old).ino).not.toBe(ino);
    expect(lstatSync(old).mode).toBe(mode);
  }
  await code.page.locator('.monaco-editor[data-uri$="old.csv"]', { hasText: "residual.max" }).waitFor();
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(readdirSync(folder).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});

test("an export of a text that has never run says why there is none", async ({ code }) => {
  await code.openScene("{ oops");
  await code.command("tautline.exportTable");
  await (await code.view()).locator(".message", { hasText: "errors before you export" }).waitFor();
});
