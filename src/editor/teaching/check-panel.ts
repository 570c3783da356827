import * as vscode from "vscode";
import { messageOf } from "../../base/errors";
import type { SceneSource } from "../../compile/scene";
import { OWN_CHECK, type Check, type CheckList } from "../../verify/checks";
import type { Attempt } from "../../verify/problem";
import { baseName, sameUri } from "../documents/uris";
import type { Services } from "../services";
import { PAGE_COMMANDS, checkPage } from "./check-page";
import { readSceneAt, shipped } from "./files";
import type { Markers } from "./markers";
import type { SolverFile } from "./solver-file";

/** The check list of one solver. For as long as it is open, saving the solver or its scene runs it again. */
export class CheckPanel {
  readonly panel: vscode.WebviewPanel;
  closed = false;
  private running?: AbortController;

  constructor(
    readonly solver: SolverFile,
    /** The user's own scene, which is checked after the probes. */
    readonly scene: vscode.Uri | undefined,
    private readonly services: Services,
    private readonly markers: Markers,
    viewColumn = vscode.ViewColumn.Beside,
  ) {
    this.panel = vscode.window.createWebviewPanel(
      "tautline.checks",
      `Check ${baseName(solver.uri)}`,
      { viewColumn, preserveFocus: true },
      { enableCommandUris: Object.values(PAGE_COMMANDS), localResourceRoots: [shipped(services, "lessons")] },
    );
    this.panel.iconPath = shipped(services, "media", "icon.png");
    const saves = vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      if (solver.includes(uri) || (scene && sameUri(scene, uri))) void this.check();
    });
    this.panel.onDidDispose(() => {
      this.closed = true;
      this.running?.abort();
      saves.dispose();
    });
    this.render(null);
  }

  async check(): Promise<void> {
    this.running?.abort();
    const { signal } = (this.running = new AbortController());
    const outcome: Attempt<CheckList> = await this.run(signal).catch((error: unknown) => ({
      problem: { message: messageOf(error), source: { file: baseName(this.solver.uri) } },
    }));
    if (signal.aborted) return;
    this.render(outcome);
    const problems =
      "problem" in outcome
        ? [outcome.problem]
        : outcome.checks.flatMap((check) => (check.status === "error" ? check.problem : []));
    this.markers.show(
      problems.flatMap(({ source, line, message }) =>
        typeof source === "string" ? [] : { uri: this.solver.uriOf(source.file), line, message },
      ),
    );
  }

  private async run(signal: AbortSignal): Promise<Attempt<CheckList>> {
    const { scene: uri, services } = this;
    const module = await this.solver.read();
    const probe = (own?: { title: string; scene: SceneSource }): Promise<Attempt<CheckList>> =>
      services.platform.runJob("probeModule", { module, own }, signal);
    if (!uri) return probe();
    const title = baseName(uri);
    const scene = await readSceneAt(services, uri).catch(messageOf);
    if (typeof scene !== "string")
      return probe({ title, scene: { text: scene.text, format: scene.format, files: scene.files } });

    // The probes are worth running without the scene, but its own check has not passed.
    const list = await probe();
    if ("problem" in list) return list;
    const own: Check = { ...OWN_CHECK, title, status: "error", problem: { source: "scene", message: scene } };
    return { ...list, checks: [...list.checks, own] };
  }

  private render(outcome: Attempt<CheckList> | null): void {
    const { webview } = this.panel;
    webview.html = checkPage({
      fileName: baseName(this.solver.uri),
      outcome,
      styleUri: webview.asWebviewUri(shipped(this.services, "lessons", "check-list.css")).toString(),
      styleSource: webview.cspSource,
    });
  }
}
