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
import { button, expectMoment, expectPosition, said, showTab } from "../support/view.mjs";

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
  await code.stopAfter(() => code.command("tautline.goTo", null, "1"));
}

test("the run, the view and a conditional breakpoint outlast a first save, renames, Save As and a checkout", async ({
  code,
}) => {
  const closed = code.write("old/closed.scene.json", TWO_RODS);
  const at = (name) => join(closed, "../..", name);
  await code.evaluate(async (vscode, content) => {
    await vscode.window.showTextDocument(
      await vscode.workspace.openTextDocument({ language: "tautline-scene", content }),
    );
  }, TWO_RODS);
  await setBreakpoint(code, SECOND_ROD, { condition: CONDITION });
  await code.step("F5", "F10");
  await code.press("ControlOrMeta+s");
  await code.saveAs(at("old/first.scene.json"));
  await expectKeptAs(code, "first.scene.json");

  await rename(code, at("old/first.scene.json"), at("old/open.scene.json"));
  await expectKeptAs(code, "open.scene.json");

  // A folder takes along the breakpoints of a scene that is not open, too.
  await code.evaluate((vscode, path) => {
    const location = new vscode.Location(vscode.Uri.file(path), new vscode.Position(8, 0));
    vscode.debug.addBreakpoints([new vscode.SourceBreakpoint(location)]);
  }, closed);
  await rename(code, at("old"), at("new"));
  const paths = () =>
    code.evaluate((vscode) =>
      vscode.debug.breakpoints.map(({ location }) => location.uri.path.split("/").slice(-2).join("/")).sort(),
    );
  await expect.poll(paths).toEqual(["new/closed.scene.json", "new/open.scene.json"]);
  await code.evaluate((vscode) =>
    vscode.debug.removeBreakpoints(vscode.debug.breakpoints.filter(({ condition }) => !condition)),
  );
  await expectKeptAs(code, "open.scene.json");

  code.path = at("new/open.scene.json");
  await code.select("free");
  await code.page.keyboard.insertText("unsaved");
  const copy = at("copy.scene.json");
  const saving = code.command("workbench.action.files.saveAs");
  await code.saveAs(copy);
  await saving;
  await expectKeptAs(code, "copy.scene.json");

  await code.evaluate(
    (vscode) =>
      void vscode.debug.onDidChangeBreakpoints(({ removed }) => (globalThis.dropped ||= removed.length > 0)),
  );
  // A watcher takes a moment to start, and says nothing when it has.
  await expect
    .poll(async () => {
      writeFileSync(copy, TWO_RODS);
      await code.page.waitForTimeout(500);
      rmSync(copy);
      await code.page.waitForTimeout(1000);
      return code.evaluate(() => globalThis.dropped);
    })
    .toBe(true);
  writeFileSync(copy, TWO_RODS);
  await expectKeptAs(code, "copy.scene.json");
});

// One reload serves them all, as it takes as long as five tests.
test("a reload keeps an unsaved scene, and views that were covered, unloaded or renamed; one with no scene says so", async ({
  code,
}) => {
  const path = await code.openScene(TWO_RODS, "a.scene.json");
  await setBreakpoint(code, SECOND_ROD, { condition: CONDITION });
  await code.step("F5", "F10", "F10", "F11");
  await showTab(await code.view(), "Particles");
  await code.command("workbench.action.debug.stop");
  const [gone, under] = ["gone", "under"].map((name) => code.write(`${name}.scene.json`, TWO_RODS));
  await code.evaluate(
    async (vscode, paths) => {
      for (const path of paths)
        await vscode.commands.executeCommand("tautline.openView", vscode.Uri.file(path));
    },
    [gone, under],
  );
  await code.focusText();
  await code.command("tautline.newScene", "Chain");
  // VS Code backs an unsaved text up a second after its last change, and gives no sign of it.
  const backedUp = code.page.waitForTimeout(3000);
  await code.command("tautline.goTo", undefined, "120");
  const position = async () => said(await code.view(), ".position").catch(String);
  await expect.poll(position).toMatch(/frame 120\D/);
  await rename(code, path, join(dirname(path), "b.scene.json"));
  await expect.poll(() => tabLabels(code)).toContain("View b.scene.json");
  rmSync(gone);
  await backedUp;

  await code.reload();
  await expect.poll(position).toMatch(/frame 120\D/);
  const tabsOfNew = async () => (await tabLabels(code)).filter((label) => !/\b(b|gone|under)\./.test(label));
  expect(await tabsOfNew()).toHaveLength(2);
  await (await code.view()).locator(".position").click();
  await code.page.locator(".editor-group-container.active .tab.active", { hasText: "View" }).waitFor();
  await code.press("ControlOrMeta+s");
  code.path = join(dirname(path), "new.scene.json");
  await code.saveAs(code.path);
  await expect.poll(tabsOfNew).toEqual(["new.scene.json", "View new.scene.json"]);
  await code.focusText();
  await code.step("F5");
  await expect.poll(position).toMatch(/frame 120\D/);

  const show = (name) => code.page.getByRole("tab", { name: `View ${name}.scene` }).click();
  await show("b");
  await expect.poll(position).toMatch(/pass 2\b/);
  const view = await code.view();
  expect(await said(view, ".derivation-head .id")).toBe("c1");
  await expect.poll(() => breakpoints(code)).toEqual([`b.scene.json:10 ${CONDITION}`]);
  await expectPosition(view, "P1", [1, 0]);
  await button(view, "Step pass").click();
  await expectPosition(view, "P2", [2.25, 0]);

  await show("under");
  await expect
    .poll(async () => (await code.view()).locator("body").innerText().catch(String))
    .toContain("under.scene.json");
  await show("gone");
  await code.page
    .locator(".notification-toast")
    .getByText("Cannot open gone.scene.json: there is no such file.")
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

test("the run button in a second scene debugs that one and says so, and F5 in the first takes it up where it stood", async ({
  code,
}) => {
  const status = code.page.locator(".statusbar");
  const first = await code.openScene(TWO_RODS, "first.scene.json");
  await code.command("workbench.view.debug");
  await code.focusText();
  await code.step("F5", "F10", "F10");
  await code.openScene(CHAIN, "second.scene.json");
  const run = () => code.page.getByRole("button", { name: /^Debug Scene/ }).click();
  expect((await code.stopAfter(run)).reason).toBe("entry");
  await status.getByText("Debugging second.scene.json").waitFor();

  code.path = first;
  await code.focusText();
  await status.getByText("Debugging second.scene.json, not this scene").waitFor();
  await code.step("F5");
  await status.getByText("Debugging first.scene.json").waitFor();
  await expect.poll(() => callStack(code)).toContain("pass 3 of 8");
  await expect.poll(async () => said(await code.view(), ".position").catch(String)).toMatch("pass 2/8");
  expect(await tabLabels(code)).toContain("View second.scene.json");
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
  // By the time that a step has come back, VS Code knows that the typing is over.
  await code.press("p");
  await expect.poll(() => said(view, ".position")).toMatch("pass 1/7");

  for (let press = 0; press < 6; press++) await code.press("ControlOrMeta+z", "p");
  await expect.poll(() => code.text()).toBe(withPasses(1));
  await code.press("ControlOrMeta+Shift+z", "ControlOrMeta+s");
  await expect.poll(() => readFileSync(path, "utf8")).toBe(withPasses(2));
  await code.press("ControlOrMeta+z", "ControlOrMeta+z", "ControlOrMeta+z");
  await view.getByText("There is nothing more to undo here.").first().waitFor();
  expect(await code.text()).toBe(TWO_RODS);
});
