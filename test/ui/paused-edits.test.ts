import { callStack, expectNext, inlineValues, variables, yellowLines } from "../support/screen.mjs";
import { FIRST_ROD, SECOND_ROD, TWO_RODS } from "../support/two-rods";
import { expect, test } from "../support/ui.mjs";
import { button, expectMoment, said } from "../support/view.mjs";

const NEW_ROD = '{ "type": "rod", "a": "P0", "b": "P2", "length": 3 },';
/** After one pass P1 is at 2 and P2 at 3. */
const FIRST = { id: "c0", ends: ["P0", "P1"], dist: 2 };
const SECOND = { id: "c1", ends: ["P1", "P2"], dist: 2 };

async function pause(code, text, ...keys) {
  await code.openScene(text);
  await code.command("workbench.view.debug");
  await code.focusText();
  await code.step("F5", ...keys);
}

const cursor = (code) =>
  code.evaluate((vscode) => {
    const { document, selection } = vscode.window.activeTextEditor;
    return document.getText().slice(0, document.offsetAt(selection.active));
  });

test("a rod typed above the yellow line is next everywhere, and every key lands where it was typed", async ({
  code,
}) => {
  await pause(code, TWO_RODS, "F10");
  await expectNext(code, FIRST);
  await code.select("", '"constraints": [');
  await code.press("Enter");
  for (const key of NEW_ROD) {
    await code.page.keyboard.insertText(key);
    await code.page.waitForTimeout(15);
  }
  // The new rod pulls P2 to 3, the first leaves P1 at 1, and the second shares its error of 1.
  await expectNext(code, { id: "c0", ends: ["P0", "P2"], dist: 2.5 });
  expect(await code.text()).toBe(TWO_RODS.replace(FIRST_ROD, `    ${NEW_ROD}\n${FIRST_ROD}`));
  expect((await cursor(code)).endsWith(NEW_ROD)).toBe(true);
  await code.page.locator(".editor-instance .monaco-editor.focused").waitFor();
  await expect
    .poll(() => inlineValues(code))
    .toEqual(["at (0, 0)", "at (1.5, 0)", "at (2.5, 0)", "error -0.5", "error 0.5", "error 0"]);

  await code.step("F11");
  await expectNext(code, { id: "c1", ends: ["P0", "P1"], dist: 1.5 });
});

test("a new order, a deleted rod and its undo each move the yellow line", async ({ code }) => {
  await pause(code, TWO_RODS, "F10");
  await code.select("", '"passes": 8');
  await code.page.keyboard.insertText(', "order": "reverse"');
  await expectNext(code, { ...SECOND, dist: 2.5 });

  await code.select(SECOND_ROD);
  await code.press("Delete");
  await expectNext(code, { ...FIRST, dist: 1 });
  await code.press("ControlOrMeta+z");
  await expectNext(code, { ...SECOND, dist: 2.5 });
});

test("a step takes the arithmetic from a selected rod to the next one, which an insert renumbers everywhere", async ({
  code,
}) => {
  await pause(code, TWO_RODS, "F10");
  const view = await code.view();
  await code.press("ArrowDown");
  await expect.poll(() => said(view, ".derivation-head .id")).toBe("c1");
  await code.step("F10");
  // Who broke the selected rod is found later, and must not bring it back.
  await code.page.waitForTimeout(1000);
  await expectNext(code, { ...FIRST, dist: 1.5 });

  await code.step("F11");
  await expectNext(code, { ...SECOND, dist: 1.5 });
  await code.select("", '"constraints": [');
  await code.page.keyboard.insertText(`\n    ${NEW_ROD}`);
  await expectNext(code, { ...SECOND, id: "c2" });
});

test("the yellow line goes back to a builder when its expansion is undone", async ({ code }) => {
  const chain = '{ "type": "chain", "id": "c", "from": [0, 0], "to": [3, 0], "links": 3 }';
  await pause(code, `{\n  "builders": [\n    ${chain}\n  ],\n  "world": {}\n}\n`, "F10", "F11", "F11");
  await expect.poll(() => yellowLines(code)).toEqual([chain]);
  const [next] = await callStack(code);
  await code.select("chain");
  await code.command("tautline.expandBuilder");
  await expect.poll(() => yellowLines(code)).toEqual([expect.stringContaining(`"${next.split(":")[0]}"`)]);
  await code.press("ControlOrMeta+z");
  await expect.poll(() => yellowLines(code)).toEqual([chain]);
  expect((await callStack(code))[0]).toBe(next);
});

test("mending the point at a NaN stop takes the exception box away", async ({ code }) => {
  const text = TWO_RODS.replace('"passes": 8', '"passes": 8, "mistakes": ["no-zero-check"]').replace(
    "[2, 0]",
    "[0, 0]",
  );
  await pause(code, text, "F10");
  const box = code.page.locator(".exception-widget");
  await box.waitFor();
  await expect.poll(() => variables(code)).toContain("coincident");
  expect(await said(await code.view(), '[data-row="c0"]')).toContain("coincident");

  await code.select("0", '"P1", "position": [');
  await code.page.keyboard.type("2");
  await box.waitFor({ state: "detached" });
  await expectNext(code, FIRST);
});

test("steps from a maximised view leave the layout alone, and no key reaches the text", async ({ code }) => {
  await pause(code, TWO_RODS);
  const view = await code.view();
  await view.locator(".derivation-head").click();
  await code.page.locator(".editor-group-container.active .tab.active", { hasText: "View" }).waitFor();
  await code.command("workbench.action.toggleMaximizeEditorGroup");
  const text = code.page.locator(".editor-instance .monaco-editor");
  await text.waitFor({ state: "hidden" });

  await code.stopAfter(() => code.press("p", "p", "p"));
  await expectMoment(view, /pass 3\b/);
  await expect.poll(() => variables(code)).toContain(" dist = 1.25 ");
  await code.caughtUp();
  await code.step("F10");
  await code.stopAfter(() => button(view, "Step constraint").click());
  await view.locator('[data-particle="P2"]').click();
  await view.locator('[data-constraint="c1"]').click({ force: true });
  await expect.poll(() => callStack(code)).toContain("c1: rod P1 – P2");
  expect(await text.isVisible()).toBe(false);
  expect(await view.evaluate(() => document.hasFocus())).toBe(true);
  expect(await code.text()).toBe(TWO_RODS);

  await code.command("workbench.action.toggleMaximizeEditorGroup");
  await expectNext(code, { ...SECOND, dist: 1.125 });
});
