import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support/ui.mjs";
import { expectMoment } from "../support/view.mjs";

/** After n frames it has fallen n (n + 1) / 2. */
const falling = (...expected) => ({
  world: { gravity: [0, -1], dt: 1 },
  particles: [{ id: "ball", position: [0, 0] }],
  expect: expected,
});

const rows = (code) => code.page.locator(".test-explorer .monaco-list-row");
/** A row's own label names its folder, and only then its state. */
const expectState = (code, file, state) =>
  expect.poll(() => rows(code).filter({ hasText: file }).getAttribute("aria-label")).toMatch(state);
const stackOf = (code) => code.page.locator(".debug-call-stack .stack-frame .label").allInnerTexts();
const lens = (code) => code.page.locator(".codelens-decoration a", { hasText: "Debug at" });

test("a failure marks its line, and one click opens the debugger at its frame", async ({ code }) => {
  await code.openScene(falling("ball.x == 0", "ball.y > -10"), "marked.scene.json");
  await code.page.locator(".testing-run-glyph").nth(1).waitFor();
  await code.command("testing.runCurrentFile");
  const mark = code.page.locator(".test-error-content-widget");
  await expect.poll(() => mark.allInnerTexts()).toEqual(["Fails at the end of frame 4: ball.y = -10"]);
  // The link moves the line down when it comes.
  await lens(code).waitFor();
  const line = code.page.locator(".view-line", { hasText: /ball.y\s>/ });
  const apart = async () => Math.abs((await mark.boundingBox()).y - (await line.boundingBox()).y);
  await expect.poll(apart).toBeLessThan(5);

  await code.stopAfter(() => lens(code).click());
  const view = await code.view();
  await expectMoment(view, /^frame 4\D/);
  await code.command("workbench.debug.action.focusCallStackView");
  await expect.poll(() => stackOf(code)).toContain("end of frame 4");
  await code.step("F10");
  await expectMoment(view, /^frame 5\D/);

  await code.select("-10");
  await code.page.keyboard.type("-1e9");
  await lens(code).waitFor({ state: "detached" });
});

test("the Test Explorer follows scenes that are not open, and runs them", async ({ code }) => {
  await code.openScene(falling(), "plain.scene.json");
  await code.command("workbench.view.testing.focus");
  // At the top, since VS Code may never come to watch folders that were made in one go.
  const path = join(code.workspace, "closed.scene.json");
  writeFileSync(path, JSON.stringify(falling("ball.x == 0")));
  code.write("new/folder/misspelt.scene.json", JSON.stringify(falling("bal.x == 0")));
  for (const file of ["closed", "misspelt"]) await expectState(code, file, "Not yet run");
  expect(await rows(code).allInnerTexts()).not.toContainEqual(expect.stringContaining("plain"));
  await code.command("testing.runAll");
  await expectState(code, "closed", "Passed");
  await expectState(code, "misspelt", "Errored");

  rmSync(path);
  await rows(code).filter({ hasText: "closed" }).waitFor({ state: "detached" });
});

test("a long test leaves the editor working, and can be cancelled", async ({ code }) => {
  await code.openScene(
    { ...falling({ from: 1e9, that: "true" }), world: { gravity: [0, 0] } },
    "long.scene.json",
  );
  await code.command("workbench.view.testing.focus");
  await code.page.locator(".testing-run-glyph").waitFor();
  await code.focusText();
  const running = code.command("testing.runCurrentFile");
  await expectState(code, "long", "Running");
  expect(await code.text()).toContain("ball");
  await code.command("testing.cancelRun");
  await running;
  await expectState(code, "long", /Skipped|Not yet run/);
});

test("inside an expression, names are completed", async ({ code }) => {
  await code.openScene(falling("true"));
  await code.select("true", '"expect"');
  await code.page.keyboard.type("ball.");
  await code.page.locator(".suggest-widget .monaco-list-row", { hasText: "angularVelocity" }).waitFor();
  await code.page.keyboard.type("spe");
  await code.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "speed" }).waitFor();
  await code.press("Tab");
  await expect.poll(() => code.text()).toContain('"ball.speed"');
});
