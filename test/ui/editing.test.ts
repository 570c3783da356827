import { readFileSync } from "node:fs";
import { FIRST_ROD_LINE, TWO_RODS } from "../support/two-rods";
import { expect, test } from "../support/ui.mjs";
import { button, expectMoment, expectPosition, pointIn, said, showTab } from "../support/view.mjs";

const particle = (view, id) => view.locator(`[data-particle="${id}"]`);
const cursorLine = (code) =>
  code.evaluate((vscode) => vscode.window.visibleTextEditors[0].selection.active.line);

test("a drag is one edit that stretches the rods, and Ctrl+Z in the view undoes it", async ({ code }) => {
  const text = TWO_RODS.replaceAll(', "length": 1', "");
  await code.openScene(text);
  const view = await code.openView();
  const { mouse } = code.page;
  await particle(view, "P2").hover();
  const [x, y] = await pointIn(particle(view, "P2"));
  await mouse.down();
  await mouse.move(x, y + 60, { steps: 4 });
  await mouse.up();

  await expect.poll(() => code.text()).toMatch(/"P2", "position": \[[\d.]+, -[\d.]+\] }, \/\/ the free end/);
  expect(await code.text()).toContain('"a": "P1", "b": "P2", "length": 2 }');
  await code.press("ControlOrMeta+z");
  await expect.poll(() => code.text()).toBe(text);
  await showTab(view, "Particles");
  await expectPosition(view, "P2", [4, 0]);
});

test("an edit while paused replays to the same constraint, and leaves the focus in the text", async ({
  code,
}) => {
  await code.openScene(TWO_RODS);
  await code.step("F5", "F10", "F11");
  const view = await code.view();
  await showTab(view, "Particles");
  await expectPosition(view, "P2", [3, 0]);

  await code.select("4", '"P2", "position": [');
  await code.page.keyboard.type("10", { delay: 100 });
  await expectPosition(view, "P2", [6, 0]);
  await expectMoment(view, /pass 1\b/);
  expect(await said(view, ".derivation-head .id")).toBe("c1");
  await view.getByText("before the edit").first().waitFor();
});

test("the selection and breakpoints are shared between the text and the view", async ({ code }) => {
  await code.openScene(TWO_RODS);
  const view = await code.openView();
  await showTab(view, "Particles");
  await particle(view, "P1").click();
  await expect.poll(() => cursorLine(code)).toBe(4);

  await code.focusText();
  await code.press("ArrowDown");
  await view.locator('[data-row="P2"][aria-selected="true"]').waitFor();

  await code.page.mouse.click(...(await pointIn(view.locator('[data-constraint="c1"]'))), {
    button: "right",
  });
  await view.getByRole("menuitem", { name: /breakpoint/i }).click();
  const lines = () =>
    code.evaluate((vscode) => vscode.debug.breakpoints.map(({ location }) => location.range.start.line));
  await expect.poll(lines).toEqual([FIRST_ROD_LINE + 1]);
  await button(view, "Play").click();
  await expect.poll(() => said(view, ".derivation-head .id")).toBe("c1");
  await expectPosition(view, "P1", [1, 0]);
});

test("Save This Moment writes a new scene, and never over the old one", async ({ code }) => {
  const path = await code.openScene(TWO_RODS);
  const view = await code.openView();
  await button(view, "Step pass").click();
  await expectMoment(view, /pass 1\b/);

  await code.command("tautline.saveMoment");
  await code.saveAs(path);
  await code.page
    .locator(".quick-input-widget")
    .getByText(/already exists/)
    .waitFor();
  await code.press("Enter");
  await view.getByText("is the scene itself").first().waitFor();
  expect(readFileSync(path, "utf8")).toBe(TWO_RODS);

  const saved = path.replace("test.scene", "moment.scene");
  await code.command("tautline.saveMoment");
  await code.saveAs(saved);
  await view.getByText("Saved moment.scene.json").first().waitFor();
  expect(readFileSync(saved, "utf8")).toMatch(/"P2".*\[3, 0\]/);
});
