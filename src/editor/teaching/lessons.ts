import * as vscode from "vscode";
import { registerCommand } from "../commands/register";
import { startDebugging } from "../debugging/register";
import { SCENE_SELECTOR } from "../documents/text";
import { baseName } from "../documents/uris";
import type { OpenScenes } from "../scenes/open-scenes";
import type { Services } from "../services";
import { editableCopy, requireText, shipped } from "./files";
import { LESSONS, withQuestion, type Lesson } from "./lesson-list";

const WALKTHROUGH = "lessons";
/** The walkthrough's step after the last lesson. */
const LAST_STEP = "your-solver";

const fileNameOf = (lesson: Lesson): string =>
  `lesson-${LESSONS.indexOf(lesson) + 1}-${lesson.name}.scene.json`;

export function registerLessons(scenes: OpenScenes, services: Services): vscode.Disposable {
  const { log, context } = services;
  let previous: vscode.Uri | undefined;

  async function openLesson(name?: unknown): Promise<void> {
    const lesson = LESSONS.find((each) => each.name === name) ?? LESSONS[0];
    const [scene, markdown] = await Promise.all(
      ["scene.json", "md"].map((ending) =>
        requireText(shipped(services, "lessons", `${lesson.name}.${ending}`)),
      ),
    );
    const uri = await editableCopy(services, [[fileNameOf(lesson), withQuestion(scene, markdown)]]);
    // One lesson at a time, so that F10 has only one meaning.
    const old = previous && scenes.find(previous);
    if (old?.debugSession) await vscode.debug.stopDebugging(old.debugSession);
    old?.view?.panel.dispose();
    previous = uri;
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One, preview: false });
    await startDebugging(uri, { startAt: lesson.startAt, internalConsoleOptions: "neverOpen" });
    if (lesson.tab) (await scenes.show(uri)).session.post({ type: "showTab", tab: lesson.tab });
  }

  async function showLessons(step?: unknown): Promise<void> {
    const category = `${context.extension.id}#${WALKTHROUGH}`;
    const target = typeof step === "string" ? { category, step } : category;
    const open = (): Thenable<unknown> =>
      vscode.commands.executeCommand("workbench.action.openWalkthrough", target);
    // VS Code learns of extensions' walkthroughs only as the first one opens, and shows its own that time.
    await open();
    await open();
  }

  function provideCodeLenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
    const place = LESSONS.findIndex((lesson) => fileNameOf(lesson) === baseName(uri));
    if (place < 0) return [];
    const lens = (title: string, step: string): vscode.CodeLens =>
      new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
        title,
        command: "tautline.showLessons",
        arguments: [step],
      });
    return [
      lens("Back to the lesson", LESSONS[place].name),
      lens("Next", LESSONS.at(place + 1)?.name ?? LAST_STEP),
    ];
  }

  return vscode.Disposable.from(
    registerCommand(log, "openLesson", openLesson),
    registerCommand(log, "showLessons", showLessons),
    vscode.languages.registerCodeLensProvider(SCENE_SELECTOR, { provideCodeLenses }),
  );
}
