import * as vscode from "vscode";
import { registerCommand } from "../commands/register";
import { startDebugging } from "../debugging/register";
import { SCENE_SELECTOR } from "../documents/text";
import { baseName } from "../documents/uris";
import type { OpenScenes } from "../scenes/open-scenes";
import type { Services } from "../services";
import { editableCopy, requireText, shipped } from "./files";
import { LESSONS, withSteps } from "./lesson-list";

/** The one step that has no scene. */
const EXERCISE = "your-solver";

/** A step of a walkthrough, as the manifest has it. */
interface Step {
  readonly id: string;
  readonly title: string;
  readonly description: string;
}

interface Lecture {
  readonly id: string;
  readonly steps: readonly Step[];
}

const fileNameOf = (steps: readonly Step[], name: string): string =>
  `lesson-${steps.findIndex(({ id }) => id === name) + 1}-${name}.scene.json`;

/** The step of this name, or else the one that the user picks. Some editors have no walkthrough to pick from. */
async function chooseStep(steps: readonly Step[], name: unknown, title: string): Promise<string | undefined> {
  const items = steps.map(({ id, title, description }, place) => ({
    id,
    label: `${place + 1}. ${title}`,
    detail: description.split("[")[0].trim(),
  }));
  return (items.find(({ id }) => id === name) ?? (await vscode.window.showQuickPick(items, { title })))?.id;
}

function lensesFor(steps: readonly Step[], { uri }: vscode.TextDocument): vscode.CodeLens[] {
  const place = steps.findIndex(({ id }) => fileNameOf(steps, id) === baseName(uri));
  if (place < 0) return [];
  return [
    { title: "Read the lesson", command: "tautline.readLesson", arguments: [steps[place].id] },
    ...steps
      .slice(place + 1, place + 2)
      .map(({ id }) => ({ title: "Next lesson", command: "tautline.showLessons", arguments: [id] })),
    { title: "All lessons", command: "tautline.openLesson" },
  ].map((command) => new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command));
}

export function registerLessons(scenes: OpenScenes, services: Services): vscode.Disposable {
  const { log, context } = services;
  const { executeCommand } = vscode.commands;
  const lectures: readonly Lecture[] = context.extension.packageJSON.contributes.walkthroughs;
  const steps = lectures.flatMap((lecture) => lecture.steps);
  const fileOf = (name: string, ending: string): vscode.Uri =>
    shipped(services, "lessons", `${name}.${ending}`);
  let current: vscode.Uri | undefined;

  /** One lesson at a time, so that F10 has only one meaning. Its text stays open, with any changes. */
  async function endLesson(): Promise<void> {
    const scene = current && scenes.find(current);
    current = undefined;
    if (scene?.debugSession) await vscode.debug.stopDebugging(scene.debugSession);
    scene?.view?.panel.dispose();
  }

  async function openLesson(name?: unknown): Promise<void> {
    const step = await chooseStep(steps, name, "Open a Lesson");
    if (step === EXERCISE) return executeCommand("tautline.newExercise");
    const lesson = LESSONS.find((each) => each.name === step);
    if (!lesson) return;
    const [scene, markdown] = await Promise.all(
      ["scene.json", "md"].map((ending) => requireText(fileOf(lesson.name, ending))),
    );
    const uri = await editableCopy(services, [[fileNameOf(steps, lesson.name), withSteps(scene, markdown)]]);
    await endLesson();
    current = uri;
    // This ticks the lesson off in the walkthrough, which ignores a value that was there before it loaded.
    for (const name of [lesson.name, undefined]) await executeCommand("setContext", "tautline.lesson", name);
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One, preview: false });
    await startDebugging(scenes, uri, { startAt: lesson.startAt ?? {} });
    if (lesson.tab)
      (await scenes.show(uri)).session.views.post({ type: "showTab", tab: lesson.tab, offered: true });
  }

  async function showLessons(step?: unknown): Promise<void> {
    const lecture = lectures.find((each) => each.steps.some(({ id }) => id === step)) ?? lectures[0];
    const category = `${context.extension.id}#${lecture.id}`;
    // Beside a view, the walkthrough is too narrow, and leaves the lesson's text out.
    await endLesson();
    // VS Code learns of extensions' walkthroughs only when it first uses them. If that is to open one, it
    // shows its own instead, so it is first asked for something that changes nothing.
    await executeCommand("welcome.markStepIncomplete", `${category}#none`).then(undefined, (error) =>
      log.debug(String(error)),
    );
    await executeCommand(
      "workbench.action.openWalkthrough",
      typeof step === "string" ? { category, step } : category,
    ).then(undefined, () => openLesson(step));
  }

  async function readLesson(name?: unknown): Promise<void> {
    const step = await chooseStep(steps, name, "Read a Lesson");
    if (step) await executeCommand("markdown.showPreview", fileOf(step, "md"));
  }

  return vscode.Disposable.from(
    registerCommand(log, "openLesson", openLesson),
    registerCommand(log, "showLessons", showLessons),
    registerCommand(log, "readLesson", readLesson),
    vscode.languages.registerCodeLensProvider(SCENE_SELECTOR, {
      provideCodeLenses: (text) => lensesFor(steps, text),
    }),
  );
}
