import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../scripts/lib/chromium.mjs";
import { expect, test } from "../support/ui.mjs";
import { button, dragDuringPlay, expectMoment, showTab } from "../support/view.mjs";

/** Exports the table of what is on show. Resolves to each run's value in a column at the end of each frame. */
async function exported(code, view, column: string) {
  const path = join(dirname(code.path), "runs.csv");
  await code.command("tautline.exportTable");
  await code.saveAs(path);
  await view.locator(".message", { hasText: "Saved runs.csv" }).waitFor();
  const [head, ...rows] = readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((row) => row.split(","));
  const runs = {};
  for (const row of rows) (runs[row[0]] ??= [])[row[1]] = Number(row[head.indexOf(column)]);
  return runs;
}

async function addHalfRate(view) {
  await showTab(view, "Compare");
  await button(view, "Add variant").click();
  await view.getByRole("menuitem", { name: "30 frames a second" }).click();
  await button(view, "Change 30 frames a second").waitFor();
}

const PENDULUM = {
  title: "Pendulum",
  solver: { passes: 1 },
  world: {},
  particles: [{ position: [0, 0], pinned: true }, { position: [0, -1] }],
  constraints: [{ a: 0, b: 1 }],
};

test("at half the frame rate, the door is pushed at the same time", async ({ code }) => {
  await code.openCopy("examples/door.scene.json");
  const view = await code.openView();
  await addHalfRate(view);
  await code.command("tautline.goTo", undefined, "frame 30");
  await expectMoment(view, /frame 3[01]/);
  const runs = await exported(code, view, "door.z");
  const firstMoves = Object.values<number[]>(runs).map((z) => z.findIndex((each) => each > 0.005));
  expect([Object.keys(runs), firstMoves]).toEqual([
    ["Door", "30 frames a second"],
    [10, 5],
  ]);
});

test("a drag reaches a variant with another frame rate, and a page plays it in every run", async ({
  code,
  onTestFinished,
}) => {
  await code.openScene(PENDULUM);
  const view = await code.openView();
  await addHalfRate(view);
  await dragDuringPlay(code, view, "P0");
  for (let step = 0; step < 2; step++) await button(view, "Step frame").click();
  const { Pendulum: own, "30 frames a second": halved } = await exported(code, view, "P0.x");
  expect(own.at(-1)).toBeGreaterThan(0.05);
  expect(halved.slice(1)).toEqual(halved.slice(1).map((_, i) => expect.closeTo(own[2 * i + 2], 9)));

  const path = join(dirname(code.path), "dragged.html");
  await code.command("tautline.exportHandout");
  await code.saveAs(path);
  await view.locator(".message", { hasText: "Saved dragged.html" }).waitFor();

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true });
  await page.goto(pathToFileURL(path).href);
  await button(page, "Play").click();
  const moved = (pins) => pins.map((pin) => Number(pin.dataset.x) > 0.05);
  await expect.poll(() => page.locator('[data-particle="P0"]').evaluateAll(moved)).toEqual([true, true]);
});

test("the view names a run that is left out, and one that drags cannot reach", async ({ code }) => {
  await code.openScene(PENDULUM);
  await code.evaluate(
    (vscode, path) => vscode.commands.executeCommand("tautline.stepSolver", vscode.Uri.file(path)),
    code.write("test.js", "export function projectPass() {}"),
  );
  const view = await code.view();
  await dragDuringPlay(code, view, "P0");
  await view.locator(".message", { hasText: 'Your drags do not reach "test.js"' }).waitFor();

  await code.reset();
  await code.openScene({
    world: {},
    builders: [{ type: "chain", from: [0, 0], to: [2, 0], links: 4 }],
    events: [{ frame: 1, impulse: [1, 0], on: "chain[4]" }],
    compare: [{ title: "Short", set: { chain: { links: 2 } } }],
  });
  await (await code.openView()).locator(".message", { hasText: '"Short" is left out' }).waitFor();
});
