import * as vscode from "vscode";
import { messageOf } from "../../base/errors";
import { openTape } from "../../solver/tape";
import type { Verdict } from "../../verify/verdict";
import { baseName, sameUri } from "../documents/uris";
import type { OpenScene } from "../scenes/open-scene";
import type { Services } from "../services";
import { readSceneAt } from "./files";
import type { Markers } from "./markers";
import { noticeOf } from "./show-verdict";
import type { SolverFile } from "./solver-file";

const RUN_ID = "module";

/**
 * A user's solver as a compared run. Its code never runs in the session: a worker records it, and the session
 * plays that back. Saving the solver or the scene records it again, until the run is removed or the view closed.
 */
export class SteppedSolver {
  private recording?: AbortController;
  /** Whether the session asked for the run when it last built its runs. It stops asking once it is removed. */
  private asked = true;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly solver: SolverFile,
    private readonly scene: OpenScene,
    private readonly services: Services,
    private readonly markers: Markers,
  ) {
    const { session } = scene;
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.onDidSaveTextDocument(({ uri }) => {
        if (!solver.includes(uri) && !sameUri(uri, scene.uri)) return;
        if (!scene.inUse) return this.dispose();
        this.record().then(
          (verdict) => verdict && session.settled().then(() => session.setNotice(noticeOf(verdict))),
          (error) => session.setNotice({ tone: "problem", text: messageOf(error) }),
        );
      }),
      { dispose: session.events.on(({ type }) => type === "scene" && this.noteRevision()) },
    );
  }

  /** Null if a later recording has taken its place. */
  async record(): Promise<Verdict | null> {
    this.recording?.abort();
    const recording = (this.recording = new AbortController());
    try {
      return await this.addRun(recording.signal);
    } finally {
      if (this.recording === recording) this.recording = undefined;
    }
  }

  private async addRun(signal: AbortSignal): Promise<Verdict | null> {
    const { solver, scene, services, markers } = this;
    const module = await solver.read();
    const { text, format, files, model } = await readSceneAt(services, scene.uri);
    const outcome = await services.platform
      .runJob("recordForView", { scene: { text, format, files }, module }, signal)
      .catch((error: unknown) => (signal.aborted ? null : Promise.reject(error)));
    if (!outcome || signal.aborted) return null;
    if ("problem" in outcome) {
      const { source, line, message } = outcome.problem;
      if (typeof source === "string") throw new Error(`${baseName(scene.uri)}: ${message}`);
      throw markers.fail({ uri: solver.uriOf(source.file), line, message });
    }
    scene.session.loader.addRun({
      id: RUN_ID,
      title: baseName(solver.uri),
      recording: outcome.recording,
      create: (current) => {
        this.asked = true;
        return current === model ? openTape(model, outcome.recording.passes) : null;
      },
    });
    return outcome.verdict;
  }

  dispose(): void {
    this.recording?.abort();
    this.subscriptions.dispose();
  }

  private noteRevision(): void {
    if (this.recording) return;
    if (!this.asked) return this.dispose();
    this.asked = false;
    const { session } = this.scene;
    if (session.revision?.runs.compared.some(({ key: source }) => source === RUN_ID)) return;
    session.setNotice({
      tone: "info",
      text: `Save the scene to run ${baseName(this.solver.uri)} on it again.`,
    });
  }
}
