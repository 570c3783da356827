import * as vscode from "vscode";
import { openTape } from "../../solver/tape";
import { failureLines } from "../../verify/report";
import { baseName } from "../documents/uris";
import type { OpenScenes } from "../scenes/open-scenes";
import { folderToOffer } from "../scenes/save";
import type { Services } from "../services";
import { askForFile, readSceneAt, requireText } from "./files";
import type { Markers } from "./markers";
import { askForScene, matchingScene } from "./scene-for";
import { showVerdict } from "./show-verdict";

const ENDINGS = ["jsonl", "ndjson"];

function isTrace(target: unknown): target is vscode.Uri {
  return (
    target instanceof vscode.Uri && ENDINGS.some((ending) => target.path.toLowerCase().endsWith(`.${ending}`))
  );
}

/** Adds a trace to its scene's view as a compared run, and says where it first parts from our solver. */
export async function openTrace(
  scenes: OpenScenes,
  services: Services,
  markers: Markers,
  target?: unknown,
): Promise<void> {
  const named = [target, vscode.window.activeTextEditor?.document.uri].find(isTrace);
  const filters = { Traces: ENDINGS, "All files": ["*"] };
  const uri = named ?? (await askForFile("Open Trace", filters, folderToOffer(services, scenes.current)));
  const sceneUri = uri && ((await matchingScene(uri)) ?? (await askForScene(uri, scenes.currentScene)));
  if (!sceneUri) return;

  const { text, format, files } = await readSceneAt(services, sceneUri);
  const request = { scene: { text, format, files }, trace: await requireText(uri) };
  const outcome = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: `Reading ${baseName(uri)}` },
    () => services.platform.runJob("verifyTrace", request),
  );
  if ("problem" in outcome) throw markers.fail({ ...outcome.problem, uri });

  const { recording, verdict } = outcome;
  markers.show([
    ...(verdict.ok ? [] : [{ uri, line: verdict.line, message: failureLines(verdict).join("\n") }]),
    ...verdict.warnings.map((warning) => ({ ...warning, uri, isWarning: true })),
  ]);
  const { session } = await scenes.show(sceneUri);
  session.loader.addRun({
    id: uri.toString(),
    title: `${baseName(uri)}, up to ${verdict.end}`,
    recording,
    create: (model) => openTape(model, recording.passes),
  });
  await showVerdict(session, verdict);
}
