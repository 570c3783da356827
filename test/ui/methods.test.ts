// Five methods on one heavy chain, each stepped through its own work, in the editor and in a handout.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../scripts/lib/chromium.mjs";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { temporaryFolder } from "../support/temporary-folder.mjs";
import { readTexts } from "../support/text-faults.mjs";
import { expect, onLaptop, test } from "../support/ui.mjs";
import { expectMoment, said } from "../support/view.mjs";

const SCENE = "lessons/equal-cost.scene.json";

/** For each run: steps from the start of a frame, by pass and by constraint, and the work that is then next. */
const WALKS: [string, RegExp][] = [
  ["pppppcc", /^Impulses Next chain.link\[1\].* position pass 1 step = /],
  ["ppppppppc", /^Gauss-Seidel Next chain.link\[1\].* pass 9 d = /],
  ["pppppppc", /^Soft step Next chain.link\[0\].* relax pass 1 speed = /],
  [`p${"c".repeat(11)}`, /^AVBD Next multiplier update of chain.link\[1\].* pass 2 .*λ/],
  ["p", /^Direct Next Newton step in substep 1\/4, pass 2 /],
];

async function stepInsideEach(view, step: (key: string) => Promise<unknown>) {
  for (const [run, [keys, work]] of WALKS.entries()) {
    await step("f");
    await expectMoment(view, new RegExp(`frame ${run + 1}\\s*substep 4/4`));
    await view.locator(`[data-role="run-title"][data-run="${run}"]`).click({ force: true });
    for (const key of keys) await step(key);
    await expect.poll(() => said(view, ".derivation")).toMatch(work);
    await expect.poll(async () => (await readTexts(view)).faults).toEqual([]);
    await view.locator('[data-role="run-title"][data-run="0"]').click({ force: true });
  }
}

test("the debugger's keys step inside each of the compared methods", async ({ code }) => {
  await onLaptop(code);
  await code.openCopy(SCENE);
  await code.step("F5");
  const keys = { c: "F11", p: "F10", f: "Shift+F11" };
  await stepInsideEach(await code.view(), (key) => code.step(keys[key]));
});

test("a handout steps inside each of the compared methods", async ({ onTestFinished }) => {
  const file = join(temporaryFolder(), "methods.html");
  execFileSync(process.execPath, [inRoot("dist/cli.js"), "export", inRoot(SCENE), "-o", file]);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true, viewport: { width: 509, height: 676 } });
  await page.goto(pathToFileURL(file).href);
  await expectMoment(page, "frame 0");
  await stepInsideEach(page, (key) => page.keyboard.press(key));
});
