import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  breakpoints,
  callStack,
  linesWith,
  setBreakpoint,
  tabLabels,
  yellowLines,
} from "../support/screen.mjs";
import { SECOND_ROD, TWO_RODS } from "../support/two-rods";
import { expect, test } from "../support/ui.mjs";
import { button, expectMoment, said } from "../support/view.mjs";

const CONDITION = "P1.x < 1.1 && pass > 3";
const CHAIN = `{
  "builders": [
    { "type": "chain", "id": "c", "from": [0, 0], "to": [3, 0], "links": 3 }
  ],
  "world": {}
}
`;

const gutter = (code) =>
  linesWith(code, '.glyph-margin-widgets [class*="codicon-debug-breakpoint"]:not(.codicon-debug-hint)');

function rename(code, from, to) {
  return code.evaluate(
    (vscode, paths) => {
      const edit = new vscode.WorkspaceEdit();
      edit.renameFile(...paths.map((path) => vscode.Uri.file(path)));
      return vscode.workspace.applyEdit(edit);
    },
    [from, to],
  );
}

async function pauseWithBreakpoint(code) {
  await setBreakpoint(code, SECOND_ROD, { condition: CONDITION });
  await code.step("F5", "F10");
}

/** The run is where it was, and the breakpoint is listed, in the gutter and at work, all under the new name. */
async function expectKeptAs(code, name) {
  await expect.poll(() => tabLabels(code)).toEqual([name, `View ${name}`]);
  await expect.poll(() => breakpoints(code)).toEqual([`${name}:10 ${CONDITION}`]);
  await expect.poll(() => gutter(code)).toEqual([SECOND_ROD.trim()]);
  await expect.poll(() => yellowLines(code)).toEqual([expect.stringContaining('"a": "P0"')]);
  await code.page.locator(".statusbar").getByText(`Debugging ${name}`).waitFor();
  const view = await code.view();
  await expectMoment(view, /pass 1\b/);
  await view.getByText(name).first().waitFor();
  expect((await code.step("F5")).reason).toBe("breakpoint");
  await expectMoment(view, /pass 4\b/);
}

test("a renamed scene keeps its run, its view and its conditional breakpoint", async ({ code }) => {
  const path = await code.openScene(TWO_RODS);
  await pauseWithBreakpoint(code);
  await rename(code, path, join(dirname(path), "new.scene.json"));
  await expectKeptAs(code, "new.scene.json");
});

test("a renamed folder takes along the breakpoints of its scenes, open or not", async ({ code }) => {
  const closed = code.write("old/closed.scene.json", TWO_RODS);
  await code.openScene(TWO_RODS, "old/open.scene.json");
  await pauseWithBreakpoint(code);
  await code.evaluate((vscode, path) => {
    const location = new vscode.Location(vscode.Uri.file(path), new vscode.Position(8, 0));
    vscode.debug.addBreakpoints([new vscode.SourceBreakpoint(location)]);
  }, closed);
  await rename(code, dirname(closed), join(closed, "../../new"));
  const paths = () =>
    code.evaluate((vscode) =>
      vscode.debug.breakpoints.map(({ location }) => location.uri.path.split("/").slice(-2).join("/")).sort(),
    );
  await expect.poll(paths).toEqual(["new/closed.scene.json", "new/open.scene.json"]);
  await code.evaluate((vscode) =>
    vscode.debug.removeBreakpoints(vscode.debug.breakpoints.filter(({ condition }) => !condition)),
  );
  await expectKeptAs(code, "open.scene.json");
});

test("Save As takes the run, the view and the breakpoints to the new file", async ({ code }) => {
  const path = await code.openScene(TWO_RODS.replace("[4, 0]", "[9, 0]"));
  await code.select("9");
  await code.page.keyboard.type("4");
  await pauseWithBreakpoint(code);
  const saving = code.command("workbench.action.files.saveAs");
  await code.saveAs(join(dirname(path), "copy.scene.json"));
  await saving;
  await expectKeptAs(code, "copy.scene.json");
});

test("the first save of a new scene keeps its debugger, its view and its breakpoints", async ({ code }) => {
  await code.evaluate(async (vscode, content) => {
    await vscode.window.showTextDocument(
      await vscode.workspace.openTextDocument({ language: "tautline-scene", content }),
    );
  }, TWO_RODS);
  await pauseWithBreakpoint(code);
  await code.press("ControlOrMeta+s");
  await code.saveAs(join(code.workspace, "first.scene.json"));
  await expectKeptAs(code, "first.scene.json");
});

test("New Scene outlasts a reload as one text, and its first save from the view keeps that open", async ({
  code,
}) => {
  await code.command("tautline.newScene", "Chain");
  await code.step("F5", "F10");
  // VS Code backs an unsaved text up a second after its last change, and gives no sign of it.
  await code.page.waitForTimeout(3000);
  await code.reload();
  const view = await code.view();
  await expectMoment(view, /pass 1\b/);
  expect(await tabLabels(code)).toHaveLength(2);

  await view.locator(".derivation-head").click();
  await code.page.locator(".editor-group-container.active .tab.active", { hasText: "View" }).waitFor();
  await code.press("ControlOrMeta+s");
  await code.page
    .locator(".quick-input-widget:visible, .editor-group-container .tab:not(.dirty):not(:has-text('View'))")
    .first()
    .waitFor();
  if (await code.page.locator(".quick-input-widget").isVisible())
    await code.saveAs(code.write("x", "") + ".scene.json");
  await expect
    .poll(() => tabLabels(code))
    .toEqual([expect.stringMatching(/\.scene\.json$/), expect.stringMatching(/^View .*\.scene\.json$/)]);
  await expectMoment(await code.view(), /pass 1\b/);
});

test("breakpoints outlast a file that is deleted and comes back, as in a checkout", async ({ code }) => {
  const path = await code.openScene(TWO_RODS);
  await pauseWithBreakpoint(code);
  await code.evaluate(
    (vscode) =>
      void vscode.debug.onDidChangeBreakpoints(({ removed }) => (globalThis.dropped ||= removed.length > 0)),
  );
  // A watcher takes a moment to start, and says nothing when it has.
  await expect
    .poll(async () => {
      writeFileSync(path, TWO_RODS);
      await code.page.waitForTimeout(500);
      rmSync(path);
      await code.page.waitForTimeout(1000);
      return code.evaluate(() => globalThis.dropped);
    })
    .toBe(true);
  writeFileSync(path, TWO_RODS);
  await expectKeptAs(code, "test.scene.json");
});

test("after a reload each view is where it was, even one that was hidden while its scene was renamed", async ({
  code,
}) => {
  const path = await code.openScene(TWO_RODS, "a.scene.json");
  await setBreakpoint(code, SECOND_ROD, { condition: CONDITION });
  await code.step("F5", "F10", "F10", "F11");
  await code.command("workbench.action.debug.stop");
  await code.openScene(CHAIN, "chain.scene.json");
  await code.command("tautline.goTo", undefined, "120");
  await expect.poll(async () => said(await code.view(), ".position").catch(String)).toMatch(/frame 120\D/);
  await rename(code, path, join(dirname(path), "b.scene.json"));
  await expect.poll(() => tabLabels(code)).toContain("View b.scene.json");

  await code.reload();
  await expectMoment(await code.view(), /frame 120\D/);
  await code.focusText();
  await code.step("F5");
  await expectMoment(await code.view(), /frame 120\D/);
  await code.page.getByRole("tab", { name: /^View b\.scene/ }).click();
  await expect.poll(async () => said(await code.view(), ".position").catch(String)).toMatch(/pass 2\b/);
  expect(await said(await code.view(), ".derivation-head .id")).toBe("c1");
  await expect.poll(() => breakpoints(code)).toEqual([`b.scene.json:10 ${CONDITION}`]);
});

test("a view that was covered before it had loaded comes back after a reload", async ({ code }) => {
  const paths = ["under", "over"].map((name) => code.write(`${name}.scene.json`, TWO_RODS));
  await code.evaluate(async (vscode, paths) => {
    for (const path of paths)
      await vscode.commands.executeCommand("tautline.openView", vscode.Uri.file(path));
  }, paths);
  await code.view();
  await code.reload();
  for (const name of ["under", "over"]) {
    await code.page.getByRole("tab", { name: `View ${name}` }).click();
    await expect
      .poll(async () => (await code.view()).locator("body").innerText().catch(String))
      .toContain(`${name}.scene.json`);
  }
});

test("a view whose scene has gone says so when it closes", async ({ code }) => {
  const path = await code.openScene(TWO_RODS);
  await code.openView();
  await code.command("workbench.action.closeActiveEditor");
  rmSync(path);
  await code.reload();
  await code.page
    .locator(".notification-toast")
    .getByText("Cannot open test.scene.json: there is no such file.")
    .waitFor();
});

test("a builder's breakpoint goes to the constraints that it is expanded into, and back", async ({
  code,
}) => {
  await code.openScene(CHAIN);
  await setBreakpoint(code, '"chain"', { condition: "frame == 2" });
  await code.step("F5");
  await code.select("chain");
  await code.command("tautline.expandBuilder");
  const links = [0, 1, 2].map((link) => expect.stringContaining(`"c.link[${link}]"`));
  await expect.poll(() => gutter(code)).toEqual(links);
  await code.press("ControlOrMeta+z");
  await expect.poll(() => breakpoints(code)).toEqual(["test.scene.json:3 frame == 2"]);
  await code.press("ControlOrMeta+Shift+z");
  await expect.poll(() => gutter(code)).toEqual(links);
  await expect.poll(() => breakpoints(code)).toHaveLength(3);
  expect((await code.step("F5")).reason).toBe("breakpoint");
  // Two frames are finished, so it stops in the third.
  await expectMoment(await code.view(), /frame 3\D/);
});

test("F2 on an id renames it in conditions and log messages, with no debugger or view open", async ({
  code,
}) => {
  await code.openScene(TWO_RODS);
  await setBreakpoint(code, SECOND_ROD, { condition: CONDITION });
  await setBreakpoint(code, '"a": "P0"', { logMessage: "P1 is at {P1.x}" });
  await code.select("1", '"id": "P');
  await code.press("F2");
  await code.page.locator(".rename-box input:visible").fill("left hand");
  await code.press("Enter");
  await expect
    .poll(() => breakpoints(code))
    .toEqual([
      'test.scene.json:10 id("left hand").x < 1.1 && pass > 3',
      'test.scene.json:9 P1 is at {id("left hand").x}',
    ]);
  expect((await code.step("F5", "F5")).reason).toBe("breakpoint");
  await expectMoment(await code.view(), /pass 4\b/);
});

test("a condition and a function breakpoint follow a default id that an insert shifts", async ({ code }) => {
  await code.openScene(TWO_RODS);
  await setBreakpoint(code, '"id": "P2"', { condition: "c1.error > 1" });
  await code.evaluate((vscode) => vscode.debug.addBreakpoints([new vscode.FunctionBreakpoint("c0")]));
  await code.step("F5");
  await code.select("", '"constraints": [');
  await code.page.keyboard.insertText('\n    { "type": "rod", "a": "P0", "b": "P2" },');
  await expect.poll(() => breakpoints(code)).toEqual(["c1", "test.scene.json:6 c2.error > 1"]);
  await code.press("ControlOrMeta+Shift+k");
  await expect.poll(() => breakpoints(code)).toEqual(["c0", "test.scene.json:6 c1.error > 1"]);
});

test("F5 in a second scene debugs that one and says so, and F5 in the first takes it up where it stood", async ({
  code,
}) => {
  const status = code.page.locator(".statusbar");
  const first = await code.openScene(TWO_RODS, "first.scene.json");
  await code.command("workbench.view.debug");
  await code.focusText();
  await code.step("F5", "F10", "F10");
  await code.openScene(CHAIN, "second.scene.json");
  expect((await code.step("F5")).reason).toBe("entry");
  await status.getByText("Debugging second.scene.json").waitFor();

  code.path = first;
  await code.focusText();
  await status.getByText("Debugging second.scene.json, not this scene").waitFor();
  await code.step("F5");
  await status.getByText("Debugging first.scene.json").waitFor();
  await expect.poll(() => callStack(code)).toContain("pass 3 of 8");
});

test("six quick undos in the view all happen, no key reaches the text, and Ctrl+S saves", async ({
  code,
}) => {
  const path = await code.openScene(TWO_RODS);
  const view = await code.openView();
  const withPasses = (passes) => TWO_RODS.replace('"passes": 8', `"passes": ${passes}`);
  await button(view, "Solver settings").click();
  const field = view.getByRole("textbox", { name: /^Passes/ });
  for (let passes = 1; passes <= 7; passes++) {
    await field.fill(String(passes));
    await field.press("Enter");
    await expect.poll(() => code.text()).toBe(withPasses(passes));
  }
  await field.pressSequentially("55");
  await code.page.waitForTimeout(500);
  await code.press("ControlOrMeta+z");
  await expect.poll(() => field.inputValue()).toBe("7");
  await code.press("Escape");
  await button(view, "Step pass").focus();

  for (let press = 0; press < 6; press++) await code.press("ControlOrMeta+z", "p");
  await expect.poll(() => code.text()).toBe(withPasses(1));
  await code.press("ControlOrMeta+Shift+z", "ControlOrMeta+s");
  await expect.poll(() => readFileSync(path, "utf8")).toBe(withPasses(2));
  await code.press("ControlOrMeta+z", "ControlOrMeta+z", "ControlOrMeta+z");
  await view.getByText("There is nothing more to undo here.").first().waitFor();
  expect(await code.text()).toBe(TWO_RODS);
});
