// Follows each lesson's own text in the editor, on a laptop, and looks for what it quotes.
import { readFileSync } from "node:fs";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { LESSONS } from "../../src/editor/teaching/lesson-list";
import { onScreen, take } from "../support/follow";
import { numbersIn, readLesson } from "../support/lesson-script";
import { expect, onLaptop, test } from "../support/ui.mjs";

test.for(LESSONS)(
  "every number in the lesson $name is on screen when it is quoted",
  async ({ name }, { code }) => {
    const { given, steps } = readLesson(readFileSync(inRoot(`lessons/${name}.md`), "utf8"));
    await onLaptop(code);
    await code.stopAfter(() => code.command("tautline.openLesson", name));
    const view = await code.view();
    code.path = await code.evaluate((vscode) => vscode.window.visibleTextEditors[0].document.uri.fsPath);
    const scene = (await code.text()).replace(/^\/\/.*/gm, "");

    await expect
      .poll(async () => numbersIn(`${scene} ${await onScreen(code, view)}`))
      .toEqual(expect.arrayContaining(given));
    expect(steps.filter(({ number }) => number)).not.toEqual([]);
    for (const step of steps) await take(code, view, step, scene.includes('"world"'));
  },
);
