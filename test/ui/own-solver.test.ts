import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { expect, test } from "../support/ui.mjs";
import { button, said } from "../support/view.mjs";

const read = (path: string) => readFileSync(inRoot(path), "utf8");
const sample = (name: string) => read(`test/unit/verify/fixtures/${name}`);

/** The check list is loaded anew for each check, so its frame is found anew. */
async function checkListSays(code, selector: string) {
  const texts = await Promise.all(
    code.page.frames().map((frame) => said(frame, `.check-list ${selector}`).catch(() => {})),
  );
  return texts.find(Boolean);
}

async function saveAs(code, path: string, text: string) {
  await code.evaluate(
    async (vscode, { path, text }) => {
      const document = await vscode.workspace.openTextDocument(path);
      const edit = new vscode.WorkspaceEdit();
      edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
      await vscode.workspace.applyEdit(edit);
      await document.save();
    },
    { path, text },
  );
}

const onFile = (code, command: string, path: string) =>
  code.evaluate(
    (vscode, [command, path]) => vscode.commands.executeCommand(command, vscode.Uri.file(path)),
    [command, path],
  );

test("an exercise is checked on command and on every save, and stepped beside ours", async ({ code }) => {
  const folder = dirname(code.write("my-solver.ts", "// The name is taken."));
  const solver = join(folder, "my-solver-2.ts");
  await onFile(code, "tautline.newExercise", folder);
  await code.command("tautline.checkSolver");
  await expect.poll(() => checkListSays(code, "h1")).toBe("0 of 10 checks pass");

  await saveAs(code, solver, sample("mistaken/equal-split.js"));
  await expect.poll(() => checkListSays(code, "[open] .badge")).toBe("Equal split");
  await saveAs(code, solver, "export function projectPass(particles) {\n  particles[99].x = 0;\n}");
  await expect
    .poll(() => checkListSays(code, "[open] .finding"))
    .toMatch(/^my-solver-2.ts, line 2: .*TypeError/);
  await saveAs(code, solver, sample("correct/lecture.ts"));
  await expect.poll(() => checkListSays(code, "h1")).toBe("All 10 checks pass");

  await code.openCopy("examples/two-rods.scene.json");
  await saveAs(code, solver, sample("mistaken/equal-split.js"));
  await code.evaluate((vscode, path) => void vscode.window.showTextDocument(vscode.Uri.file(path)), solver);
  await code.page.getByText("Step it on another scene").first().click();
  await code.answer("two-rods");
  const view = await code.view();
  await view.locator(".message", { hasText: /After pass 1, P0 should be.*"equal-split"/ }).waitFor();
  await button(view, "Step pass").click();
  await expect.poll(() => said(view, "[role=tabpanel]:visible")).toMatch(/my-solver-2\.ts.*0\.18[78]/);
  await saveAs(code, solver, sample("correct/lecture.ts"));
  await expect.poll(() => said(view, "[role=tabpanel]:visible")).toMatch(/my-solver-2\.ts\D*0\.5/);

  // A changed scene runs no code until it is saved.
  await code.select("4", '"P2", "position"');
  await code.page.keyboard.type("6");
  await view.locator(".message", { hasText: "Save the scene to run my-solver-2.ts" }).waitFor();
  await code.command("workbench.action.files.save");
  await expect.poll(() => said(view, "[role=tabpanel]:visible")).toMatch(/my-solver-2\.ts\D*1\b/);
});

test("a solver is stepped on the scene of its name, and a typo there is a check that does not pass", async ({
  code,
}) => {
  const solver = code.write("mine.ts", sample("correct/lecture.ts"));
  const text = read("lessons/exercise.scene.json");
  const scene = code.write("mine.scene.json", text);
  await code.openCopy("examples/two-rods.scene.json");
  await onFile(code, "tautline.stepSolver", solver);
  expect(await (await code.view()).locator("body").getAttribute("data-scene-uri")).toMatch(
    /mine.scene.json$/,
  );

  await saveAs(code, scene, text.replace('"b": "elbow"', '"b": "elbwo"'));
  await onFile(code, "tautline.checkSolver", solver);
  await expect.poll(() => checkListSays(code, "h1")).toBe("9 of 10 checks pass");
  expect(await checkListSays(code, "[open] .finding")).toMatch(
    /^mine.scene.json has an error on line 20: .*elbwo/,
  );
});

test("a trace is stepped beside its scene, and a cut-off one is refused at its line", async ({ code }) => {
  const trace = read("test/frozen/traces/two-rods-equal-split.jsonl");
  await code.openCopy("examples/two-rods.scene.json");
  await onFile(code, "tautline.openTrace", code.write("two-rods.jsonl", trace.slice(0, 30)));
  await code.page
    .locator(".notification-list-item", { hasText: "two-rods.jsonl:1: the last line is cut off" })
    .waitFor();

  // No scene has this one's name, and one without a tab is not offered.
  await code.evaluate(
    (vscode, path) => vscode.workspace.openTextDocument(path).then(() => {}),
    code.write("closed.scene.json", "{}"),
  );
  const opened = onFile(code, "tautline.openTrace", code.write("mine.jsonl", trace));
  await code.page.locator(".quick-input-title", { hasText: "The scene for mine.jsonl" }).waitFor();
  await expect
    .poll(() => code.page.locator(".quick-input-list .label-name:visible").allInnerTexts())
    .toEqual(["two-rods.scene.json", "Another file..."]);
  await code.press("Enter");
  await opened;
  const view = await code.view();
  await view.locator(".message", { hasText: '"equal-split"' }).waitFor();
  // It has gone to the end of pass 1, which differs.
  await expect.poll(() => said(view, "[role=tabpanel]:visible")).toMatch(/mine\.jsonl, up to pass 2.*0\.75/);
});

test("Open Example describes each example, and opens a copy beside its view, whose export is offered the workspace", async ({
  code,
}) => {
  const opened = code.command("tautline.openExample");
  await code.page.locator(".quick-input-widget input.input:visible").fill("Two rods");
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "each pass halves" }).click();
  await opened;
  await (await code.view()).locator('[data-particle="P2"]').waitFor();
  await code.command("tautline.exportHandout");
  await expect
    .poll(() => code.page.locator(".quick-input-widget input.input:visible").inputValue())
    .toBe(join(code.workspace, "two-rods.html"));
});
