import { messageOf } from "../base/errors";
import type { SceneSource } from "../compile/scene";
import type { Sweep, SweepParameter } from "../explain/explanation";
import type { ExplainResult } from "../explain/jobs";
import type { Progress } from "../explain/work";
import type { ExplainStatus, ExplainViewMessage } from "../protocol";
import type { SceneDocument } from "./document";
import type { Editing } from "./editing";
import type { Events } from "./events";
import type { RunAnalysis, SessionHost } from "./host";
import type { Views } from "./view-link";

interface Job {
  readonly name: "explain" | "sweep";
  readonly controller: AbortController;
  /** Null until the text has been read. */
  source: SceneSource | null;
  progress: Progress;
}

/** A session's Explain: one job at a time, and the last result for as long as the session lives. */
export class Explaining {
  private found: (ExplainResult & { readonly source: SceneSource; sweep?: Sweep }) | null = null;
  private serial = 0;
  private job: Job | null = null;
  private problem: string | null = null;
  /** The text of a fix that is on its way through the editor, to be explained in turn. */
  private awaited: string | null = null;
  private readonly stopListening: () => void;

  constructor(
    private readonly document: SceneDocument,
    private readonly editing: Pick<Editing, "replaceText">,
    private readonly views: Pick<Views, "post">,
    events: Events,
    private readonly host: Pick<SessionHost, "runJob" | "logError">,
  ) {
    this.stopListening = events.on(({ type }) => {
      if (type === "scene") this.sceneChanged();
      if (type === "viewReady") this.postAll();
    });
  }

  receive(message: ExplainViewMessage): Promise<void> | void {
    if (message.type === "explain") return this.explain();
    if (message.type === "explainSweep") return this.sweep(message.parameter);
    if (message.type === "explainApply") return this.apply(message.serial, message.fix);
    this.cancel("Cancelled.");
  }

  /** Explains the scene as its text now stands. Resolves when that is done, has failed or was cancelled. */
  explain(): Promise<void> {
    return this.run("explain", async (runJob, source, signal, listener) => {
      if (this.found && isSame(this.found.source, source)) return;
      const result = await runJob("explain", source, signal, listener);
      if (signal.aborted) return;
      this.found = { ...result, source };
      this.serial++;
      this.postReport();
    });
  }

  dispose(): void {
    this.stopListening();
    this.job?.controller.abort();
  }

  private sweep(parameter: SweepParameter): Promise<void> {
    return this.run("sweep", async (runJob, source, signal, listener) => {
      const sweep = await runJob("sweep", { ...source, parameter }, signal, listener);
      if (signal.aborted || !this.found || !isSame(this.found.source, source)) return;
      this.found.sweep = sweep;
      this.views.post({ type: "explainSwept", sweep });
    });
  }

  private async apply(serial: number, place: number): Promise<void> {
    const { found } = this;
    const fix = serial === this.serial ? found?.explanation.fixes[place] : undefined;
    // A second press of the same button finds its work done, or under way.
    if (!found || !fix || fix.text === this.awaited || fix.text === this.document.text) return;
    this.awaited = fix.text;
    if (!(await this.editing.replaceText(found.source.text, fix.text))) this.awaited = null;
  }

  private async run(
    name: Job["name"],
    work: (
      runJob: RunAnalysis,
      source: SceneSource,
      signal: AbortSignal,
      listener: (progress: Progress) => void,
    ) => Promise<void>,
  ): Promise<void> {
    if (!this.host.runJob) return this.postStatus();
    if (name === "explain" && this.job?.name === name) return;
    this.job?.controller.abort();
    const job: Job = {
      name,
      controller: new AbortController(),
      source: null,
      progress: { title: "Starting", share: 0 },
    };
    const { signal } = job.controller;
    [this.job, this.problem] = [job, null];
    this.postStatus();
    let problem: string | null = null;
    try {
      const { scene } = await this.document.compiled();
      if (!scene) problem = "The scene has errors. Mend them first.";
      else {
        job.source = { text: scene.text, format: scene.format, files: scene.files };
        await work(this.host.runJob, job.source, signal, (progress) => {
          job.progress = progress;
          if (!signal.aborted) this.postStatus();
        });
      }
    } catch (error) {
      if (signal.aborted) return;
      this.host.logError?.(error);
      problem = `That failed: ${messageOf(error)}`;
    }
    if (this.job !== job) return;
    [this.job, this.problem] = [null, problem];
    this.postStatus();
  }

  private cancel(why: string): void {
    if (!this.job) return;
    this.job.controller.abort();
    [this.job, this.problem] = [null, why];
    this.postStatus();
  }

  private sceneChanged(): void {
    const scene = this.document.revision?.scene;
    if (!scene) return;
    if (this.job?.source && !isSame(this.job.source, scene))
      this.cancel("Stopped, because the scene changed.");
    const isFixed = scene.text === this.awaited;
    this.awaited = null;
    if (isFixed) void this.explain();
    else if (this.found) this.postStatus();
  }

  private postAll(): void {
    this.postReport();
    if (this.found?.sweep) this.views.post({ type: "explainSwept", sweep: this.found.sweep });
    this.postStatus();
  }

  private postReport(): void {
    if (!this.found) return;
    const { explanation, parameters } = this.found;
    const fixes = explanation.fixes.map(({ text, ...fix }) => fix);
    const report = { serial: this.serial, explanation: { ...explanation, fixes }, parameters };
    this.views.post({ type: "explainReport", report });
  }

  private postStatus(): void {
    const { found, job, problem } = this;
    const scene = this.document.revision?.scene;
    const status: ExplainStatus = {
      available: this.host.runJob !== undefined,
      outOfDate: found !== null && !(scene && isSame(found.source, scene)),
      running: job && { job: job.name, ...job.progress },
      problem,
    };
    this.views.post({ type: "explainStatus", status });
  }
}

function isSame(a: SceneSource, b: SceneSource): boolean {
  return a.text === b.text && [...a.files].every(([name, content]) => b.files.get(name) === content);
}
