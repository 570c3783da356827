import { expect, test } from "../support/ui.mjs";
import { button, expectMoment, expectPosition, said, showTab } from "../support/view.mjs";

const TWO_RODS = "examples/two-rods.scene.json";

test("F5 and two F10s solve two rods in the installed extension, and the view follows typing", async ({
  code,
}) => {
  await code.openCopy(TWO_RODS);
  await code.step("F5", "F10", "F10");
  const view = await code.view();
  await showTab(view, "Particles");
  await expectPosition(view, "P1", [1.5, 0]);
  await expectPosition(view, "P2", [2.5, 0]);

  // With the first rod 2 long, pass 1 leaves (2.5, 3.5) and pass 2 leaves (2.25, 3.25).
  await code.select("1", '"length": ');
  await code.page.keyboard.type("2");
  await expectPosition(view, "P1", [2.25, 0]);
  await expectPosition(view, "P2", [3.25, 0]);
  await expectMoment(view, /pass 2\b/);

  await code.page.keyboard.type("x");
  await view.locator(".message.stale").waitFor();
  await expectPosition(view, "P1", [2.25, 0]);
  await code.press("Backspace");
  await view.locator(".message.stale").waitFor({ state: "hidden" });

  await code.step("Control+F10");
  await expectMoment(view, /pass 1\b/);
  await expectPosition(view, "P1", [2.5, 0]);
});

test("stepping from the view leaves the focus there, and still moves the highlight and Variables", async ({
  code,
}) => {
  await code.openCopy(TWO_RODS);
  await code.step("F5");
  await code.command("workbench.view.debug");
  const text = await code.text();
  const view = await code.view();
  const stack = code.page.locator(".debug-call-stack .stack-frame").first();
  const variables = code.page.locator(".debug-variables");

  await code.stopAfter(() => button(view, "Step constraint").click());
  await expect.poll(() => stack.innerText()).toContain("c1");
  await expect.poll(() => variables.innerText()).toMatch(/dist\s*=?\s*3\b/);

  // Any moment that the text had the focus would get a space typed into it.
  for (let press = 0; press < 6; press++) await code.page.keyboard.press("Space", { delay: 30 });
  await expectMoment(view, /pass 3\b/);
  await expect.poll(() => said(view, ".derivation-head .id")).toBe("c1");
  await expect.poll(() => variables.innerText()).toMatch(/dist\s*=?\s*1\.25\b/);
  await code.caughtUp();
  await code.step("F10");
  await expect.poll(() => stack.innerText()).toContain("c0");
  await code.page.locator(".debug-top-stack-frame-line").first().waitFor();
  expect(await view.evaluate(() => document.hasFocus())).toBe(true);
  expect(await code.text()).toBe(text);
});

test("F5 on a broken scene says why, and puts the cursor on the fault", async ({ code }) => {
  await code.openScene('{\n  "constraints": [\n    { "a": "P7", "b": "P8" }\n  ]\n}');
  await code.press("F5");
  await code.page
    .locator(".notification-toast")
    .getByText(/test.scene.json:3:12: error: no particle/)
    .waitFor();
  await code.page.getByText("Ln 3, Col 12").waitFor();
});

test("F5 in a game starts Tautline, and in any other script is left to VS Code", async ({ code }) => {
  await code.openCopy("examples/games/own.mjs");
  await code.page.locator(".codelens-decoration").getByText("Open view").waitFor();
  await code.step("F5", "F10");
  const view = await code.view();
  await expectMoment(view, /^frame 1$/);
  await button(view, "Step frame").click();
  await view.locator('[data-row="c2"]').click();
  await expect.poll(() => said(view, ".derivation")).toMatch(/^c2 rod .* force = unknown/);
  const lacking = [
    button(view, "Step pass"),
    button(view, "Solver settings"),
    view.getByText("Mistakes", { exact: true }),
  ];
  expect(await Promise.all(lacking.map((control) => control.isVisible()))).toEqual([false, false, false]);
  await code.reset();
  await code.openScene('import { createWorld } from "./own.mjs";', "page.mjs");
  await code.press("F5");
  await code.page.getByPlaceholder("Select debugger").waitFor();
});
