import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { launchChromium } from "../../scripts/lib/chromium.mjs";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { temporaryFolder } from "../support/temporary-folder.mjs";
import { expect, test } from "../support/ui.mjs";
import { button, expectMoment, expectPosition, exportPicture, said, showTab } from "../support/view.mjs";

const TITLE = '</title></script><!--<script> & "rods" $& \u2028 ∑';

test("an exported page steps from a file: address, and asks the network for nothing", async ({
  onTestFinished,
}) => {
  const [scene, handout] = ["rods.scene.json", "rods.html"].map((name) => join(temporaryFolder(), name));
  const text = readFileSync(inRoot("examples/two-rods.scene.json"), "utf8");
  writeFileSync(
    scene,
    text.replace('"Two rods"', () => JSON.stringify(TITLE)),
  );
  execFileSync(process.execPath, [inRoot("dist/cli.js"), "export", scene, "-o", handout]);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true, colorScheme: "light" });
  const trouble: string[] = [];
  page.on("pageerror", ({ message }) => trouble.push(message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || trouble.push(request.url()));
  await page.goto(pathToFileURL(handout).href);
  expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe(TITLE);

  await showTab(page, "Particles");
  await button(page, "Step pass").click();
  await expectPosition(page, "P2", [3, 0]);
  await page.keyboard.press("F10");
  await expectPosition(page, "P2", [2.5, 0]);
  await button(page, "Step back").click();
  await expectMoment(page, "pass 1/2");
  expect(await said(page, ".derivation-head .id")).toBe("c0");

  await showTab(page, "Mistakes");
  await page.getByText("Equal split").click();
  await showTab(page, "Particles");
  await expectPosition(page, "P0", [0.5, 0]);

  await button(page, "Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("as CSV").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain(",0.5,0,2.25,0,3.25,0\n");

  // Explain runs in a worker, which the page makes of its own script.
  await showTab(page, "Explain");
  await expect.poll(() => said(page, ".explain-answer .cause")).toContain('"equal-split" is switched on');
  await button(page, "Apply: Switch the mistakes off").click();
  await expect.poll(() => said(page, ".explain-applied")).toContain("Strain 18.8% → to 50%");

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(background).not.toBe(light);
  expect(trouble).toEqual([]);
});

test("the view saves the same page as the command line, and its stage as a PNG that is wide enough for a slide", async ({
  code,
}) => {
  const scene = await code.openCopy("examples/slack-rope.scene.json");
  const [saved, written] = ["saved.html", "written.html"].map((name) => join(dirname(scene), name));
  execFileSync(process.execPath, [inRoot("dist/cli.js"), "export", scene, "-o", written]);
  const view = await code.openView();
  await button(view, "Export").click();
  await view.getByText("Handout as HTML").click();
  await expect
    .poll(() => code.page.locator(".quick-input-widget input.input").inputValue())
    .toMatch(/slack-rope\.html$/);
  await code.saveAs(saved);
  await view.locator(".message", { hasText: "Saved saved.html" }).waitFor();
  expect(readFileSync(saved).equals(readFileSync(written))).toBe(true);

  const picture = join(dirname(scene), "stage.png");
  await exportPicture(view, "Stage", "PNG");
  await expect
    .poll(() => code.page.locator(".quick-input-widget input.input").inputValue())
    .toMatch(/slack-rope-stage-frame-0\.png$/);
  await code.saveAs(picture);
  await view.locator(".message", { hasText: "Saved stage.png" }).waitFor();
  const { width, data } = PNG.sync.read(readFileSync(picture));
  expect(width).toBeGreaterThan(1200);
  const colors = new Set(new Uint32Array(Uint8Array.from(data).buffer));
  expect(colors.size).toBeGreaterThan(100);
});
