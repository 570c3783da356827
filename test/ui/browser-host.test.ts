// A window of its own: untrusted at first, with the extension's browser bundle in the web worker extension host.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, inject, test } from "vitest";
import { prepareEditor } from "../support/launch.mjs";
import { TWO_RODS } from "../support/two-rods";
import { keepPictureOfFailure } from "../support/ui.mjs";
import { button, expectMoment, expectPosition, showTab } from "../support/view.mjs";
import { Workbench } from "../support/workbench.mjs";

const MESH = "v 0 0 0\nv 1 0 0\nl 1 2\n";
let editor, code, meshScene;

beforeAll(async () => {
  editor = await prepareEditor({ trust: true, packed: inject("installed").vsix });
  const settings = {
    "remote.extensionKind": { "tautline.tautline": ["web"] },
    "security.workspace.trust.startupPrompt": "never",
  };
  code = await Workbench.open(editor.installed, { settings });
});

afterAll(async () => {
  await code?.close();
  editor?.stop();
});

const problemsIn = (path) =>
  code.evaluate(
    (vscode, path) => vscode.languages.getDiagnostics(vscode.Uri.file(path)).map(({ message }) => message),
    path,
  );

async function checkingSolverSays(words) {
  await code.openScene("export function projectPass() {}", "solver.js");
  void code.command("tautline.checkSolver");
  await code.page.locator(".notification-toast").getByText(words).waitFor();
  await code.command("notifications.clearAll");
}

async function openingGameSays(words) {
  await code.openScene("export function createWorld() {}", "game.js");
  void code.command("tautline.openView");
  await code.page.locator(".notification-toast").getByText(words).waitFor();
  await code.command("notifications.clearAll");
}

test("in an untrusted workspace a scene reads no file outside it, and no code is run", async (context) => {
  keepPictureOfFailure(code, context);
  const outside = join(dirname(code.workspace), "outside");
  mkdirSync(outside);
  writeFileSync(join(outside, "m.obj"), MESH);
  symlinkSync(outside, join(code.workspace, "link"), "junction");
  code.write("inside.obj", MESH);

  const files = ["inside.obj", "../outside/m.obj", join(outside, "m.obj"), "link/m.obj"];
  const builders = files.map((file, place) => ({ type: "mesh", id: `m${place}`, file }));
  meshScene = await code.openScene({ builders }, "meshes.scene.json");
  await expect
    .poll(() => problemsIn(meshScene))
    .toEqual(
      ["outside the workspace", "outside the workspace", "symbolic link"].map((words) =>
        expect.stringContaining(words),
      ),
    );
  await checkingSolverSays(/trust/i);
  await openingGameSays(/game .* trusted workspace/);
});

test("the browser bundle steps a scene in the view, and explains it in a worker", async (context) => {
  keepPictureOfFailure(code, context);
  await code.openScene(TWO_RODS);
  const view = await code.openView();
  await showTab(view, "Particles");
  await button(view, "Step pass").click();
  await expectPosition(view, "P2", [3, 0]);

  await code.command("tautline.explain");
  await view.getByText("the largest strain is 0.781%").first().waitFor();
});

test("once the workspace is trusted, F5 debugs in the browser, and only Node's features are refused", async (context) => {
  keepPictureOfFailure(code, context);
  const view = await code.view();
  await showTab(view, "Particles");
  await code.focusText();
  await code.press("F5");
  await code.page
    .locator(".monaco-dialog-box")
    .getByRole("button", { name: /^Trust/ })
    .click();
  await expectMoment(view, /pass 0\b/);
  for (const pass of [1, 2]) {
    await code.page.locator(".command-center .codicon-debug-step-over:not(.disabled)").click();
    await expectMoment(view, `pass ${pass}/8`);
  }
  await expectPosition(view, "P1", [1.5, 0]);
  await code.page.locator(".debug-top-stack-frame-line").first().waitFor();

  await expect.poll(() => problemsIn(meshScene)).toEqual([]);
  await checkingSolverSays(/Node|desktop/);
  await openingGameSays(/game needs Node/);
  expect(code.viewErrors).toEqual([]);
});
