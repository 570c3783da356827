import * as vscode from "vscode";
import { PROBES } from "../../verify/probes";
import { registerCommand } from "../commands/register";
import { columnFor } from "../documents/open";
import { SCRIPT_LANGUAGES } from "../games/game-document";
import type { OpenScenes } from "../scenes/open-scenes";
import type { Services } from "../services";
import { setting } from "../settings";
import { CheckPanel } from "./check-panel";
import { editableCopy } from "./files";
import type { Markers } from "./markers";
import { askForScene, matchingScene } from "./scene-for";
import { showVerdict } from "./show-verdict";
import { SOLVER_DEFINITION, SolverFile, solverMeant } from "./solver-file";
import { SteppedSolver } from "./stepped-solver";

function provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
  if (!setting("codeLens")) return [];
  return [...document.getText().matchAll(SOLVER_DEFINITION)].flatMap(({ index }) => {
    const { range } = document.lineAt(document.positionAt(index));
    return [
      { title: "Check my solver", command: "tautline.checkSolver", arguments: [document.uri] },
      { title: "Step my solver", command: "tautline.stepSolver", arguments: [document.uri] },
      { title: "Step it on another scene", command: "tautline.stepSolver", arguments: [document.uri, "ask"] },
    ].map((command) => new vscode.CodeLens(range, command));
  });
}

export function registerSolverLenses(): vscode.Disposable {
  return vscode.languages.registerCodeLensProvider(SCRIPT_LANGUAGES, { provideCodeLenses });
}

/** The commands that run a user's solver. */
export function registerOwnSolver(
  scenes: OpenScenes,
  services: Services,
  markers: Markers,
): vscode.Disposable {
  let last: vscode.Uri | undefined;
  let checks: CheckPanel | undefined;
  let stepped: SteppedSolver | undefined;

  async function check(target?: unknown): Promise<void> {
    const uri = await solverMeant(services, target, last);
    if (!uri) return;
    last = uri;
    const scene = (await matchingScene(uri)) ?? scenes.currentScene;
    const old = checks?.closed ? undefined : checks?.panel;
    checks = new CheckPanel(new SolverFile(uri, services), scene, services, markers, old?.viewColumn);
    old?.dispose();
    await checks.check();
  }

  async function stepOn(solver: vscode.Uri, sceneUri: vscode.Uri): Promise<void> {
    last = solver;
    const scene = await scenes.show(sceneUri);
    stepped?.dispose();
    stepped = new SteppedSolver(new SolverFile(solver, services), scene, services, markers);
    const verdict = await stepped.record();
    if (verdict) await showVerdict(scene.session, verdict);
  }

  async function step(target?: unknown, how?: unknown): Promise<void> {
    const uri = await solverMeant(services, target, last);
    if (!uri) return;
    const matching = how === "ask" ? undefined : await matchingScene(uri);
    const scene = matching ?? (await askForScene(uri, scenes.currentScene));
    if (scene) await stepOn(uri, scene);
  }

  async function stepProbe(name: unknown): Promise<void> {
    const probe = PROBES.find((each) => each.name === name);
    const scene = probe
      ? await editableCopy(services, [[`${probe.name}.scene.json`, probe.scene]])
      : checks?.scene;
    if (checks && scene) await stepOn(checks.solver.uri, scene);
  }

  async function reveal(file: string, line: number): Promise<void> {
    if (!checks || checks.closed) return;
    const uri = checks.solver.uriOf(file);
    const selection = new vscode.Range(line - 1, 0, line - 1, 0);
    await vscode.window.showTextDocument(uri, {
      selection,
      viewColumn: columnFor(uri, checks.panel.viewColumn),
    });
  }

  const { log } = services;
  return vscode.Disposable.from(
    registerCommand(log, "checkSolver", check),
    registerCommand(log, "stepSolver", step),
    registerCommand(log, "stepProbe", stepProbe),
    registerCommand(log, "revealSolverLine", reveal),
    { dispose: () => [stepped, checks?.panel].forEach((each) => each?.dispose()) },
  );
}
