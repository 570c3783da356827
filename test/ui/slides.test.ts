// Every example and lesson, as a handout in a real browser, on a laptop and on a projector.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../scripts/lib/chromium.mjs";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { drain } from "../../src/base/slices";
import { readScene } from "../../src/compile/read-scene";
import { handoutPage, readPageAssets } from "../../src/session/handouts/page";
import { temporaryFolder } from "../support/temporary-folder.mjs";
import { measureStage, readTexts } from "../support/text-faults.mjs";
import { said } from "../support/view.mjs";

const LAPTOP = { width: 509, height: 676 };
const PROJECTOR = { width: 1920, height: 1080 };
const SCENES = ["examples", "lessons"].flatMap((folder) =>
  readdirSync(inRoot(folder)).flatMap((file) => (file.endsWith(".scene.json") ? `${folder}/${file}` : [])),
);

let browser, page, assets;
const errors: string[] = [];
beforeAll(async () => {
  assets = await readPageAssets(async (name) => readFileSync(inRoot("dist", name), "utf8"));
  browser = await launchChromium();
  page = await browser.newPage({ reducedMotion: "reduce" });
  page.on("pageerror", ({ message }) => errors.push(message));
});
afterAll(() => browser.close());

/** Three frames: a new size is observed in one, and what that resizes in the next. */
const drawn = () =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });

async function open(path: string, size = LAPTOP) {
  const { scene } = readScene(readFileSync(inRoot(path), "utf8"));
  const file = join(temporaryFolder(), "handout.html");
  writeFileSync(file, drain(handoutPage(scene, path, assets)));
  await page.setViewportSize(size);
  await page.goto(pathToFileURL(file).href);
  await page.locator(".tautline:not(.vacant)").waitFor();
  await drawn();
  return scene.model;
}

/** Presses keys that each move the run, and waits for every move to be announced. */
async function press(...keys: string[]) {
  for (const key of keys) {
    await page.evaluate(() => document.querySelector(".live-region").replaceChildren());
    await page.keyboard.press(key);
    await page.locator(".live-region p").waitFor({ state: "attached" });
  }
  await drawn();
}

async function scrubTo(tick: number) {
  await page.getByLabel("Timeline").evaluate((scrubber, value) => {
    Object.assign(scrubber, { max: value, value }).dispatchEvent(new Event("input"));
  }, tick);
  await expect.poll(() => said(page, ".position b"), { interval: 20 }).toBe(String(tick));
  await drawn();
}

async function expectLegible(moment: string, leastSize = 11, leastShare = 0) {
  const [{ faults, smallest }, { share, fill }] = [await readTexts(page), await measureStage(page)];
  expect.soft(faults, moment).toEqual([]);
  expect.soft(smallest.size, `${moment}: "${smallest.text}"`).toBeGreaterThanOrEqual(leastSize);
  expect.soft(share, `${moment}: the stage's share`).toBeGreaterThanOrEqual(leastShare);
  // A canvas has no elements to measure.
  if (fill !== null) expect.soft(fill, `${moment}: the scene's fill`).toBeGreaterThanOrEqual(0.7);
}

test.each(SCENES)("%s fills its stage, and no text is cut off or overlaps", async (path) => {
  const { world, title, description, question = "" } = await open(path);
  expect(await said(page, ".heading")).toBe(`${title} ${description} ${question}`.trim());
  await expectLegible("laptop, at the start", 9, 0.6);
  await scrubTo(world ? 40 : 2);
  await expectLegible("laptop, paused", 9, 0.6);
  await press("p", "c");
  await expectLegible("laptop, in a pass", 9, 0.6);

  await page.setViewportSize(PROJECTOR);
  await drawn();
  await expectLegible("projector");
  await page.evaluate(() => (document.documentElement.requestFullscreen = async () => {}));
  await page.keyboard.press("Shift+S");
  await drawn();
  await expectLegible("presenting", 18);
  expect(errors.splice(0)).toEqual([]);
});

test("the reader of texts finds those that are cut off or overlap", async () => {
  await open("examples/two-rods.scene.json");
  await page.addStyleTag({ content: ".heading { height: 8px } .position { margin-bottom: -50px }" });
  const { faults } = await readTexts(page);
  expect(faults).toContain('"Two rods" is cut off by header.heading');
  expect(faults).toContain('"Next" lies on "pass"');
});

test("a lecturer presents, steps with a clicker, and sets Jacobi's arithmetic beside Gauss-Seidel's", async () => {
  await open("lessons/jacobi.scene.json", PROJECTOR);
  await page.getByRole("button", { name: "Present" }).click();
  await press("c");
  await page.locator('[data-run="2"][data-constraint="chain.link[3]"]').click();
  await expect
    .poll(() => said(page, ".derivation:last-child .derivation-head"))
    .toMatch(/^Over-relaxed chain.link\[3\]/);
  await page.locator('[data-role="run-title"][data-run="1"]').click({ force: true });
  await press("PageDown", "ArrowRight", "PageUp", "ArrowLeft");
  const errorsOnShow = await page.locator(".derivation").allInnerTexts();
  expect(errorsOnShow.map((text) => text.replace(/\s+/g, " "))).toEqual([
    expect.stringMatching(/^Gauss-Seidel Next chain.link\[1\].* = 3 − 1 = 2 /),
    expect.stringMatching(/^Jacobi Next chain.link\[1\].* = 2 − 1 = 1 /),
  ]);
  expect(await page.locator(".toolbar, .tabs").filter({ visible: true }).count()).toBe(0);
  await page.getByRole("button", { name: "Leave" }).click();
  await expect.poll(() => said(page, ".table .run-name-tag")).toBe("Jacobi");
});

test("the stage takes all of the view on request, and why? opens Explain beside a tall scene", async () => {
  await open("examples/hanging-chain.scene.json");
  await scrubTo(100);
  await page.keyboard.press("s");
  await drawn();
  await expectLegible("stage only", 11, 1);
  await page.getByRole("button", { name: "why?" }).click();
  await expect.poll(() => said(page, ".explain-summary")).toMatch(/too long at rest/);
  await drawn();
  await expectLegible("beside Explain", 11);
  expect((await page.locator(".stage-root").boundingBox()).height).toBeGreaterThan(500);
  await page.keyboard.press("?");
  expect(await said(page, ".key-list")).toMatch(/Page Down.* The same step again/);
});

test("Modes lists the modes, draws the one that is pointed at, and fades it step by step", async () => {
  await open("examples/stretched-chain.scene.json");
  await page.getByRole("tab", { name: "Plots" }).click();
  await page.getByRole("radio", { name: "Modes" }).click();
  await page.getByRole("radio", { name: "Mode 3: rate 0.5, tenfold fall: 4 passes" }).hover();
  const bars = page.locator('[data-role="bars"]');
  const height = async () => (await drawn(), (await bars.boundingBox()).height);
  await expect.poll(() => said(page, ".stage-root")).toContain("mode 3");
  const whole = await height();
  await press("p");
  expect((await height()) / whole).toBeCloseTo(0.5, 1);
  await press("b");
  expect(await height()).toBeCloseTo(whole);
  await expectLegible("modes", 9);
  await page.getByRole("tab", { name: "Constraints" }).click();
  await bars.waitFor({ state: "detached" });
  expect(errors.splice(0)).toEqual([]);
});

test("a table that is clicked in stays, beside the inspector", async () => {
  await open("examples/cloth.scene.json");
  await page.locator('[data-row="cloth.link[1]"]').click();
  await expect.poll(() => said(page, ".derivation-head .id")).toBe("cloth.link[1]");
  expect(await page.locator('[data-row="cloth.link[1]"]').isVisible()).toBe(true);
});

test("in a low handout, an open tab covers nothing", async () => {
  await open("examples/cloth.scene.json", { width: 740, height: 340 });
  await page.getByRole("tab", { name: "Compare" }).click();
  await drawn();
  expect((await readTexts(page)).faults).toEqual([]);
  await page.getByLabel("Timeline").click({ trial: true });
});
