import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "../support/ui.mjs";
import {
  button,
  expectMoment,
  expectPosition,
  exportPicture,
  pointIn,
  said,
  showTab,
} from "../support/view.mjs";

const MARKUP = '<img src=x onerror="alert(1)">';
const THREE_RODS = {
  title: MARKUP,
  particles: [
    { id: "P0", position: [0, 0], pinned: true },
    { id: "P1", position: [2, 0] },
    { id: "P2", position: [5, 0] },
    { id: "P3", position: [6.5, 0] },
  ],
  constraints: [
    { id: "first", a: "P0", b: "P1", length: 1 },
    { id: "second", a: "P1", b: "P2", length: 1 },
    { id: MARKUP, a: "P2", b: "P3", length: 1 },
  ],
};

const rowIds = (view) =>
  view.locator(".table:visible [data-row]").evaluateAll((rows) => rows.map((row) => row.dataset.row));
const written = async (code) => JSON.parse(await code.text());
const line = async (view, term) =>
  (await view.locator(`[data-term="${term}"]`).textContent()).replace(/\s+/g, " ");

test("the arithmetic, the inspector and the table follow the steps", async ({ code }) => {
  await code.openScene(THREE_RODS);
  const view = await code.openView();
  await expectMoment(view, "pass 0/8");
  const height = (await view.locator(".derivation").boundingBox()).height;

  await button(view, "Step constraint").click();
  await expect.poll(() => said(view, ".derivation-head .id")).toBe("second");
  expect(await line(view, "error")).toBe("error = dist − length = 4 − 1 = 3");
  expect(await said(view, ".derivation-outcome")).toBe("P1 += (1.5, 0) P2 += (−1.5, 0)");

  await button(view, "Step pass").click();
  await expectMoment(view, "pass 1/8");
  expect((await view.locator(".derivation").boundingBox()).height).toBe(height);
  await showTab(view, "Constraints");
  await view.locator('[data-row="first"]').click();
  await expect.poll(() => said(view, ".disturbances")).toBe("Disturbed since by second +1.5");

  // The errors are 1.5, 1 and 0.
  const heading = view.getByRole("columnheader", { name: "error" }).getByRole("button");
  await heading.dblclick();
  await expect.poll(() => rowIds(view)).toEqual([MARKUP, "second", "first"]);
  await heading.click();
  await expect.poll(() => rowIds(view)).toEqual(["first", "second", MARKUP]);
  expect(await view.locator("img").count()).toBe(0);

  const picture = code.path.replace("test.scene.json", "heat.svg");
  await exportPicture(view, "Heat map");
  await code.saveAs(picture);
  await expect.poll(() => existsSync(picture) && readFileSync(picture, "utf8")).toMatch(/<\/svg>\n$/);
  const svg = readFileSync(picture, "utf8");
  expect(svg).toContain(">second</text>");
  expect(svg).not.toMatch(/<img|class=|var\(|color\(/);

  await view.locator('[data-row="second"]').click({ button: "right" });
  await view.getByRole("menuitem", { name: "Add breakpoint" }).click();
  await view.locator('[data-row="second"].breakpoint').waitFor();

  await code.page.mouse.move(...(await pointIn(view.locator('[data-row="second"]'))));
  await code.page.mouse.down();
  await code.page.mouse.move(...(await pointIn(view.locator('[data-row="first"]'), 0.5, 0.1)), { steps: 3 });
  await code.page.mouse.up();
  await expect.poll(() => rowIds(view)).toEqual(["second", "first", MARKUP]);
  expect((await written(code)).constraints.map(({ id }) => id)).toEqual(["second", "first", MARKUP]);
  await view.locator('[data-row="second"].breakpoint').waitFor();
});

test("settings, mistakes and variants are edits of the text", async ({ code }) => {
  await code.openScene(THREE_RODS);
  const view = await code.openView();
  await button(view, "Solver settings").click();
  const passes = view.getByRole("textbox", { name: "Passes" });
  await passes.fill("1,5");
  await passes.press("Enter");
  await view.getByText("Passes must be a whole number from 1.").waitFor();
  await passes.fill("12");
  await passes.press("Enter");
  await expectMoment(view, "pass 0/12");
  await view.getByRole("combobox", { name: "Order" }).click();
  await view.getByRole("option", { name: "reverse" }).click();
  await expect.poll(async () => (await written(code)).solver).toEqual({ passes: 12, order: "reverse" });
  await code.press("Escape");

  await showTab(view, "Mistakes");
  await view.getByRole("checkbox", { name: "Equal split" }).click();
  await view.getByText("Give each end the share").waitFor();
  expect((await written(code)).solver.mistakes).toEqual(["equal-split"]);

  await showTab(view, "Compare");
  await button(view, "Add variant").click();
  await view.getByRole("menuitem", { name: "Jacobi", exact: true }).click();
  await button(view, "Change Jacobi").click();
  await view.getByRole("textbox", { name: "Omega" }).press("ArrowDown");
  await expect
    .poll(() => view.locator(".runs li").last().getAttribute("title"))
    .toBe("Jacobi: jacobi · ω 0.9");
  expect((await written(code)).compare).toEqual([
    { title: "Jacobi", solver: { method: "jacobi", omega: 0.9 } },
  ]);
  await code.press("Escape");
  await button(view, "Remove Jacobi").click();
  await expect.poll(() => view.locator(".runs li").count()).toBe(1);
});

test("a long table holds few rows, and the view's place and choices survive hiding", async ({ code }) => {
  await code.openScene({
    builders: [{ type: "chain", id: "c", from: [0, 0], to: [10_000, 0], links: 5000, length: 5000 }],
  });
  let view = await code.openView();
  await showTab(view, "Particles");
  await view.getByRole("grid", { name: "Particles" }).press("End");
  await expectPosition(view, "c[5000]", [10_000, 0]);
  expect((await rowIds(view)).length).toBeLessThan(40);
  await view.getByRole("columnheader", { name: "x", exact: true }).getByRole("button").dblclick();
  await expect.poll(async () => (await rowIds(view))[0]).toBe("c[5000]");

  await button(view, "Step pass").click();
  await expectMoment(view, /pass 1\b/);
  await code.evaluate(async (vscode) => {
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(), { viewColumn: 2 });
  });
  await expect.poll(() => view.isDetached()).toBe(true);
  await code.command("workbench.action.closeActiveEditor");
  view = await code.view();
  await expectMoment(view, /pass 1\b/);
  await expect.poll(async () => (await rowIds(view))[0]).toBe("c[5000]");
});
