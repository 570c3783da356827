// Follows each tutorial's own text in the editor. With TAUTLINE_PICTURES=1 it also takes their pictures.
// Their `tautline` commands are run with those of the other pages, by test/unit/docs/manual.test.ts.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { change, take } from "../support/follow";
import { readTutorial } from "../support/lesson-script";
import { settled } from "../support/settled.mjs";
import { expect, test } from "../support/ui.mjs";
import { until } from "../support/until.mjs";

const { commands } = JSON.parse(readFileSync(inRoot("package.json"), "utf8")).contributes;

async function runCommand(code, title: string, choice?: string) {
  const { command } = commands.find((each) => each.title === title);
  if (choice) return code.stopAfter(() => Promise.all([code.command(command), code.answer(choice)]));
  await code.command(command);
  const view = await code.view();
  if (command === "tautline.explain")
    await view.locator(".fix-code").first().waitFor({ state: "attached", timeout: 60_000 });
  else await view.waitForFunction(() => innerWidth === outerWidth && document.hasFocus());
}

async function takePicture(code, path: string) {
  if (!process.env.TAUTLINE_PICTURES) return;
  await code.command("notifications.clearAll");
  await code.page.mouse.move(0, 0);
  await settled(await code.view());
  await code.page.screenshot({ path: inRoot(path) });
}

test.for(["scene", "rope", "class"])(
  "a reader can follow the tutorial %s to its end",
  { timeout: 150_000 },
  async (name, { code }) => {
    const steps = readTutorial(readFileSync(inRoot(`docs/tutorial-${name}.md`), "utf8"));
    expect(steps.filter(({ number }) => number)).not.toEqual([]);
    for (const step of steps) {
      const { save, body, file, node, prints, command, choice, key, stop, escape, picture, from, to } = step;
      if (save) await code.openScene(body, save);
      else if (file) code.path = join(dirname(code.path), file);
      else if (command) await runCommand(code, command, choice);
      else if (key === "F5") await code.step(key);
      else if (escape) await code.press(escape).then(() => code.page.locator(".part.statusbar").waitFor());
      else if (stop)
        await code
          .press(stop)
          .then(() => until(() => code.evaluate((vscode) => !vscode.debug.activeDebugSession)));
      else if (picture) await takePicture(code, picture);
      else if (from && code.path.endsWith(".mjs")) await change(code, from, to, "");
      else if (node) {
        await code.command("workbench.action.files.saveAll");
        expect(execFileSync(process.execPath, [code.path], { encoding: "utf8" })).toBe(prints);
      } else await take(code, await code.view(), step, false);
    }
  },
);
