import { messageOf } from "../base/errors";
import { ModuleError } from "../base/user-module";
import type { SceneSource } from "../compile/scene";
import type { Sweep, SweepParameter, SweepValue } from "../explain/explanation";
import { explainGame } from "../explain/game/explain-game";
import type { ExplainResult } from "../explain/jobs";
import type { Progress } from "../explain/work";
import { findItem } from "../model/model";
import type { ExplainQuestion, ExplainStatus, ExplainViewMessage } from "../protocol";
import type { SceneDocument } from "./document";
import type { Events } from "./events";
import type { ExplainedSource, Fixing, Offer } from "./fixing";
import type { RunAnalysis, SessionHost } from "./host";
import type { Views } from "./view-link";

interface Job {
  readonly name: "explain" | "sweep";
  readonly controller: AbortController;
  /** Null until the text has been read. */
  source: ExplainedSource | null;
  progress: Progress;
}

interface Found extends ExplainResult {
  readonly source: ExplainedSource;
  readonly question: ExplainQuestion;
  sweep?: Sweep;
}

/** A session's Explain: one job at a time, and the last result for as long as the session lives. */
export class Explaining {
  private question: ExplainQuestion = { run: 0 };
  private found: Found | null = null;
  private serial = 0;
  private job: Job | null = null;
  private problem: string | null = null;
  private readonly stopListening: () => void;

  constructor(
    private readonly document: SceneDocument,
    private readonly fixing: Fixing,
    private readonly views: Pick<Views, "post">,
    events: Events,
    private readonly host: Pick<SessionHost, "runJob" | "startGame" | "logError">,
  ) {
    this.stopListening = events.on(({ type }) => {
      if (type === "scene") this.sceneChanged();
      if (type === "viewReady") this.postAll();
    });
  }

  receive(message: ExplainViewMessage): Promise<void> | void {
    if (message.type === "explain") return this.explain(message.question);
    if (message.type === "explainSweep") return this.sweep(message.parameter, message.values);
    if (message.type === "explainExpect") return this.fixing.addExpectation();
    if (message.type === "explainCancel")
      return this.cancel(this.job?.name === "sweep" ? null : "Cancelled.");
    const offer = this.offer(message);
    if (offer)
      return message.type === "explainApply" ? this.fixing.apply(offer) : this.fixing.toggleBeside(offer);
  }

  /** Explains the scene as its text now stands. Resolves when that is done, has failed or was cancelled. */
  async explain(question = this.question): Promise<void> {
    if (this.job?.name === "explain" && isSameQuestion(question, this.question)) return;
    this.question = question;
    await this.run("explain", async (runJob, source, signal, listener) => {
      const { found } = this;
      if (found && isSame(found.source, source) && isSameQuestion(found.question, question)) return;
      const { game } = source;
      const { startGame } = this.host;
      const asked = { maxStrain: question.maxStrain, signal, report: listener };
      const result =
        game && startGame
          ? { explanation: await explainGame(game, startGame, asked), parameters: [] }
          : await runJob("explain", { ...source, ...question }, signal, listener);
      if (signal.aborted) return;
      this.found = { ...result, source, question };
      this.serial++;
      this.postReport();
    });
  }

  dispose(): void {
    this.stopListening();
    this.job?.controller.abort();
  }

  private get isGame(): boolean {
    return this.document.revision?.scene.model.engine !== undefined;
  }

  /** A handout has only a recording of its game. */
  private get isAvailable(): boolean {
    return (this.isGame ? this.host.startGame : this.host.runJob) !== undefined;
  }

  private sweep(parameter: SweepParameter, values?: readonly SweepValue[]): Promise<void> {
    return this.run("sweep", async (runJob, source, signal, listener) => {
      const sweep = await runJob(
        "sweep",
        { ...source, ...this.question, parameter, values },
        signal,
        listener,
      );
      if (signal.aborted || !this.found || !isSame(this.found.source, source)) return;
      this.found.sweep = sweep;
      this.views.post({ type: "explainSwept", sweep });
    });
  }

  /** Undefined for a fix of an earlier report. */
  private offer({ serial, fix: place }: { serial: number; fix: number }): Offer | undefined {
    const { found } = this;
    const fix = serial === this.serial ? found?.explanation.fixes[place] : undefined;
    return found && fix ? { ...found, fix, run: found.question.run } : undefined;
  }

  private async run(
    name: Job["name"],
    work: (
      runJob: RunAnalysis,
      source: ExplainedSource,
      signal: AbortSignal,
      listener: (progress: Progress) => void,
    ) => Promise<void>,
  ): Promise<void> {
    if (!this.host.runJob || !this.isAvailable) return this.postStatus();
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
      if (!scene) problem = `The ${this.isGame ? "game" : "scene"} has errors. Fix them first.`;
      else {
        job.source = {
          text: scene.text,
          format: scene.format,
          files: scene.files,
          game: scene.game?.sources,
        };
        await work(this.host.runJob, job.source, signal, (progress) => {
          job.progress = progress;
          if (!signal.aborted) this.postStatus();
        });
      }
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof ModuleError)
        problem = `${error.file}${error.line ? `:${error.line}` : ""}: ${error.message}`;
      else {
        this.host.logError?.(error);
        problem = `That failed: ${messageOf(error)}`;
      }
    }
    if (this.job !== job) return;
    [this.job, this.problem] = [null, problem];
    this.postStatus();
  }

  private cancel(why: string | null): void {
    if (!this.job) return;
    this.job.controller.abort();
    [this.job, this.problem] = [null, why];
    this.postStatus();
  }

  private sceneChanged(): void {
    const scene = this.document.revision?.scene;
    if (!scene) return;
    if (this.job?.source && !isSame(this.job.source, scene))
      this.cancel(`Stopped, because the ${this.isGame ? "game" : "scene"} changed.`);
    if (this.question.run > scene.compare.length) this.question = { ...this.question, run: 0 };
    if (this.fixing.arrived(scene.text)) void this.explain();
    else this.postStatus();
  }

  private postAll(): void {
    this.postReport();
    if (this.found?.sweep) this.views.post({ type: "explainSwept", sweep: this.found.sweep });
    this.postStatus();
  }

  private postReport(): void {
    if (!this.found) return;
    const { question, explanation, parameters } = this.found;
    const fixes = explanation.fixes.map(({ text, ...fix }) => fix);
    const model = this.isGame ? this.document.revision?.scene.model : undefined;
    // A game was measured in another process, and only its ids hold here.
    const causes = explanation.causes.map((cause) =>
      model ? { ...cause, items: cause.ids.flatMap((id) => findItem(model, id) ?? []) } : cause,
    );
    const report = {
      serial: this.serial,
      question,
      explanation: { ...explanation, fixes, causes },
      parameters,
    };
    this.views.post({ type: "explainReport", report });
  }

  private postStatus(): void {
    const { found, job, problem, question, fixing } = this;
    const { scene, runs } = this.document.revision ?? {};
    const edited = found !== null && !(scene && isSame(found.source, scene));
    const reasked = found !== null && !isSameQuestion(found.question, question);
    const compared = runs?.compared.findIndex(({ key }) => key === question.run - 1) ?? -1;
    const beside = found?.explanation.fixes.findIndex((fix) => fixing.isBeside(fix)) ?? -1;
    const status: ExplainStatus = {
      available: this.isAvailable,
      isGame: this.isGame,
      question,
      shownAs: question.run === 0 || compared >= 0 ? compared + 1 : null,
      outOfDate: edited ? "scene" : reasked ? "question" : null,
      running: job && { job: job.name, ...job.progress },
      problem,
      beside: beside < 0 ? null : beside,
      applied: fixing.applied,
    };
    this.views.post({ type: "explainStatus", status });
  }
}

function isSameQuestion(a: ExplainQuestion, b: ExplainQuestion): boolean {
  return a.run === b.run && a.maxStrain === b.maxStrain;
}

function isSame(a: SceneSource, b: SceneSource): boolean {
  return a.text === b.text && [...a.files].every(([name, content]) => b.files.get(name) === content);
}
