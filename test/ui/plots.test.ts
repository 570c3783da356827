import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { launchChromium } from "../../scripts/lib/chromium.mjs";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { settled } from "../support/settled.mjs";
import { temporaryFolder } from "../support/temporary-folder.mjs";
import { readTexts } from "../support/text-faults.mjs";
import { expect, test } from "../support/ui.mjs";
import {
  askForPicture,
  button,
  expectMoment,
  exportPicture,
  pick,
  pointIn,
  said,
  showTab,
} from "../support/view.mjs";

const FALL = {
  title: "Earth",
  world: { gravity: [0, -10], dt: 0.1 },
  particles: [{ id: "ball", position: [0, 0] }],
  compare: [{ title: "<b>Moon</b>", world: { gravity: [0, -2] } }],
};

const valuesIn = (view) => view.locator(".own-charts .key-entry > b").allInnerTexts();

async function stepFrames(view, frames: number) {
  for (let frame = 1; frame <= frames; frame++) {
    await button(view, "Step frame").click();
    await expectMoment(view, `frame ${frame}pass`);
  }
}

test("a selected item is plotted for every run, read by the pointer, saved and taken out again", async ({
  code,
}) => {
  await code.openScene(FALL);
  const textNow = () => code.evaluate((vscode) => vscode.window.visibleTextEditors[0].document.getText());
  const text = await textNow();
  const view = await code.openView();
  await stepFrames(view, 4);
  await showTab(view, "Particles");
  await view.locator('[data-row="ball"]').click();
  await button(view, "Plot the selected item").click();
  await view.getByRole("menuitem", { name: "Plot y" }).click();

  await expect.poll(() => valuesIn(view)).toEqual(["−1", "−0.2"]);
  expect(JSON.parse(await textNow()).plots).toEqual(["ball.y"]);
  await button(view, "Step back").click();
  await expect.poll(() => valuesIn(view)).toEqual(["−0.6", "−0.12"]);
  await code.page.mouse.move(...(await pointIn(view.locator(".own-charts .chart-area"), 0.9)));
  await expect.poll(() => said(view, ".chart-tip")).toBe("frame 4 Earth −1 <b>Moon</b> −0.2");

  const picture = join(dirname(code.path), "plot.svg");
  await exportPicture(view, "ball.y");
  await code.saveAs(picture);
  await view.locator(".message", { hasText: "Saved plot.svg" }).waitFor();
  expect(readFileSync(picture, "utf8")).toContain(">−0.12</text>");

  await button(view, "Remove the plot ball.y").click();
  await expect.poll(textNow).toBe(text);
});

async function openHandout(scene: object, onTestFinished, viewport = { width: 1280, height: 720 }) {
  const [file, handout] = ["test.scene.json", "test.html"].map((name) => join(temporaryFolder(), name));
  writeFileSync(file, JSON.stringify(scene));
  execFileSync(process.execPath, [inRoot("dist/cli.js"), "export", file, "-o", handout]);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true, viewport });
  await page.goto(pathToFileURL(handout).href);
  return page;
}

const read = (name: string) => JSON.parse(readFileSync(inRoot(`${name}.scene.json`), "utf8"));

const ROPE = {
  world: {},
  builders: [{ type: "chain", id: "rope", from: [0, 0], to: [300, 0], links: 12, endMass: 900 }],
};
const CROWDED = {
  ...ROPE,
  compare: [1.2, 1.5, 3, 4].map((omega) => ({ title: `A long name for omega ${omega}`, solver: { omega } })),
  plots: [
    "rope.link[0].force",
    "-rope[12].y - rope[11].y - rope[10].y - rope[9].y - rope[8].y - rope[7].y + 1e-9",
  ],
};

test.for([ROPE, CROWDED])(
  "every chart can be turned to in a narrow view, and none clips or overlaps its text (%#)",
  async (scene, { onTestFinished }) => {
    const page = await openHandout(scene, onTestFinished, { width: 509, height: 676 });
    await stepFrames(page, 12);
    const [runs, own] = scene === ROPE ? [1, 0] : [5, 2];
    for (const width of [509, 380]) {
      await page.setViewportSize({ width, height: 676 });
      for (const [against, count] of [
        ["Passes", own + 1 + runs],
        ["Frames", own + 2],
      ] as const) {
        await page.locator(".plots").getByRole("radio", { name: against }).click();
        const seen = new Set();
        for (let turn = 0; turn < count && seen.size < count; turn++) {
          if (turn > 0) await page.getByRole("button", { name: "More plots" }).click();
          await settled(page, 50);
          expect((await readTexts(page)).faults).toEqual([]);
          for (const title of await page
            .locator(".chart:has(.chart-labels text:visible) .chart-title")
            .evaluateAll((titles) => titles.map((title) => title.title || title.textContent)))
            seen.add(title);
        }
        expect(seen.size).toBe(count);
      }
    }
  },
);

test("with large text, a cell of a compared run's heat map leads to its projection, and a plot reads true", async ({
  onTestFinished,
}) => {
  const page = await openHandout(read("lessons/jacobi"), onTestFinished, { width: 1920, height: 1080 });
  await button(page, "Step pass").waitFor();
  for (let pass = 0; pass < 8; pass++) await page.keyboard.press("PageDown");
  await expectMoment(page, "pass 8");
  await settled(page, 50);
  expect(await page.locator(".plots").evaluate((plots) => plots.currentCSSZoom)).toBeGreaterThan(1.3);
  const zero = await pointIn(
    page.locator(".chart:has(.chart-lines) text:visible", { hasText: /^0$/ }).last(),
  );
  const ten = await pointIn(
    page.locator(".chart:has(.chart-lines) text:visible", { hasText: /^10$/ }).last(),
  );
  await page.mouse.move((zero[0] + ten[0]) / 2, zero[1] - 40);
  await expect.poll(() => said(page, ".chart-tip strong")).toBe("pass 5");

  // Five rows, and eleven columns for the passes 0 to 10.
  await page.mouse.click(...(await pointIn(page.locator(".heat-map canvas").nth(1), 6.5 / 11, 3.5 / 5)));
  await expectMoment(page, "pass 5");
  await expect.poll(() => said(page, ".plots [aria-current] .chart-title")).toBe("Jacobi");
  await expect.poll(() => said(page, '[role=row][aria-selected="true"]')).toContain("chain.link[3]");
  expect(await said(page, ".derivation:has(.run-name-tag:has-text('Jacobi')) .derivation-head")).toMatch(
    /chain\.link\[3\].*in pass 6/,
  );
  expect(await said(page, ".plots-caption p")).toMatch(/^Jacobi: /);
});

test("the table scrolls to a cell's constraint, though the arithmetic then takes some of its room", async ({
  onTestFinished,
}) => {
  const page = await openHandout(
    { ...read("examples/hanging-chain"), compare: [{ solver: { omega: 1.2 } }] },
    onTestFinished,
    { width: 1366, height: 768 },
  );
  await stepFrames(page, 1);
  await page.locator(".plots").getByRole("radio", { name: "Passes" }).click();
  await settled(page, 50);
  await page.mouse.click(...(await pointIn(page.locator(".heat-map canvas").first(), 0.5, 25.5 / 30)));
  await page.locator(".derivation-head", { hasText: "chain.link[25]" }).first().waitFor();
  await settled(page, 50);
  const [row, list] = await Promise.all(
    ['[data-row="chain.link[25]"]', ".table-scroller:visible"].map((part) =>
      page.locator(part).boundingBox(),
    ),
  );
  expect(row.y + row.height).toBeLessThanOrEqual(list.y + list.height + 1);
});

test("a handout exports at a typed size, refuses one out of bounds, remembers it, and offers Explain's charts", async ({
  onTestFinished,
}) => {
  const page = await openHandout(read("examples/hanging-chain"), onTestFinished);
  const save = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save").click()]);
    return readFileSync(await download.path());
  };
  await askForPicture(page, "Arithmetic", "PNG");
  await page.getByRole("textbox", { name: "Width" }).fill("99999");
  await button(page, "Save").click();
  expect(await said(page, ".picture-dialog .form-problem")).toContain("to 5000x5000");
  await page.getByRole("textbox", { name: "Width" }).fill("1001");
  expect(PNG.sync.read(await save())).toMatchObject({ width: 1001, height: 1080 });

  await showTab(page, "Explain");
  await page.getByText("Sweep a setting").click();
  await page.locator("[data-parameter=passes]").click();
  await page.locator(".sweep .chart-labels text").first().waitFor();
  await askForPicture(page, "Sweep of passes");
  expect(String(await save())).toMatch(
    /^<svg [^>]*width="1001"[^]*>Hanging chain · sweep of passes from 1 to/,
  );
  await askForPicture(page, "Tension along the chain");
  await pick(page, "Size", "Paper column");
  expect(String(await save())).toMatch(/^<svg [^>]*width="1050"[^]*>exact</);
});

test("a handout draws the scene's plots, and plays until every run has converged", async ({
  onTestFinished,
}) => {
  const compare = [{ title: "Timid", solver: { omega: 0.8 } }];
  const scene = { ...read("examples/two-rods"), compare, plots: [{ title: "Tip", y: "P2.x" }] };
  const page = await openHandout(scene, onTestFinished);

  await expect.poll(() => valuesIn(page)).toEqual(["4", "4"]);
  await button(page, "Play").click();
  await page.locator(".message", { hasText: "Converged" }).waitFor();
  await expect.poll(() => valuesIn(page)).toEqual(["2", "2"]);
  await showTab(page, "Compare");
  const [own, timid] = await page.locator(".run-ending").allInnerTexts();
  // The residual halves from pass 1 on, and 2^-28 is the first power of two under 1e-9 times the size of 4.
  expect(own).toBe("pass 29");
  await expectMoment(page, timid);
  expect(Number(timid.slice(5))).toBeGreaterThan(29);
});
