import * as vscode from "vscode";
import { registerCommand } from "../commands/register";
import type { OpenScenes } from "../scenes/open-scenes";
import type { Services } from "../services";
import { openExample } from "./examples";
import { newExercise } from "./exercise";
import { registerLessons } from "./lessons";
import { Markers } from "./markers";
import { registerOwnSolver } from "./own-solver";
import { openTrace } from "./traces";

export function registerTeaching(scenes: OpenScenes, services: Services): vscode.Disposable {
  const { log } = services;
  const markers = new Markers();
  return vscode.Disposable.from(
    markers,
    registerLessons(scenes, services),
    registerOwnSolver(scenes, services, markers),
    registerCommand(log, "openExample", (name?: unknown) => openExample(services, name)),
    registerCommand(log, "newExercise", (folder?: unknown) => newExercise(services, folder)),
    registerCommand(log, "openTrace", (trace?: unknown) => openTrace(scenes, services, markers, trace)),
  );
}
