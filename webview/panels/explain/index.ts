import {
  convertFrames,
  startOfFrame,
  type ExplainReport,
  type ExplainStatus,
  type HostMessage,
} from "../../../src/protocol";
import type { Component, ViewContext } from "../../component";
import { fill, html, setText, show } from "../../dom";
import { aboutRun, type ViewData } from "../../view-data";
import { zoomOf } from "../../zoom";
import { summaryLine } from "./answer";
import { AppliedCard } from "./applied";
import { causeButtons } from "./causes";
import { FixCard } from "./fixes";
import { Fold } from "./fold";
import { Highlights } from "./highlights";
import { ProfileCharts } from "./profile";
import { QuestionControls } from "./question";
import { sagBar } from "./sag-bar";
import { statisticList } from "./statistics";
import { StatusStrip } from "./status-strip";
import { SweepPlot } from "./sweep";
import "./explain.css";

/** The row of tabs, and a little air under the first fix's buttons. */
const SURROUND = 38;

/** What is wrong, why, and the one change to make. The rest folds below. The work is the session's. */
class ExplainTab implements Component {
  readonly element: HTMLElement;
  private readonly strip: StatusStrip;
  private readonly question: QuestionControls;
  private readonly applied: AppliedCard;
  private readonly highlights: Highlights;
  private readonly profile: ProfileCharts;
  private readonly sweep: SweepPlot;
  private readonly answer = html("div", { class: "explain-answer" });
  /** The verdict, while the remedies are still being run. */
  private readonly early = html("div", { class: "explain-early", hidden: true });
  private readonly remedyTitle = html("h2");
  private readonly remedyHeading: HTMLElement;
  private readonly remedy = html("div");
  private readonly folds = {
    fixes: new Fold("fixes"),
    causes: new Fold("causes"),
    figures: new Fold("figures"),
    sweep: new Fold("sweep"),
    rejected: new Fold("rejected"),
    notes: new Fold("notes"),
  };
  /** All that belongs to one report. */
  private readonly findings: HTMLElement[];

  private report: ExplainReport | null = null;
  private cards: FixCard[] = [];
  private status: ExplainStatus | null = null;
  private data: ViewData | null = null;
  private shown = false;
  private asked = false;
  /** The run that has been picked on the stage, until it has been asked about. */
  private picked: number | null = null;

  constructor(private readonly context: ViewContext) {
    this.strip = new StatusStrip(context);
    const question = (this.question = new QuestionControls(context));
    this.applied = new AppliedCard(context);
    this.highlights = new Highlights(context.stage);
    this.profile = new ProfileCharts(context, this.highlights);
    this.sweep = new SweepPlot(context);
    this.remedyHeading = html("div", { class: "explain-heading" }, this.remedyTitle, question.target);
    const rest = html("div", {}, this.remedy, ...Object.values(this.folds).map(({ element }) => element));
    this.findings = [this.answer, rest];
    const top = html(
      "div",
      {},
      question.runs,
      this.applied.element,
      this.early,
      this.answer,
      this.remedyHeading,
      question.problem,
    );
    this.element = html("div", { class: "explain" }, this.strip.element, top, rest);
    const resizing = new ResizeObserver(() => this.claimRoom(top));
    for (const part of [top, this.remedy]) resizing.observe(part);
    context.listen((message) => this.receive(message));
    context.moreFigures.push((data) => {
      const { report, status } = this;
      if (!report || !status || status.outOfDate || status.shownAs === null) return [];
      const about = aboutRun(data, status.shownAs);
      return [...this.sweep.figures(about), ...this.profile.figures(report.explanation, about)];
    });
  }

  update(data: ViewData): void {
    const earlier = this.data;
    this.data = data;
    const { inspected } = data.snapshot;
    const repicked = inspected !== (earlier?.snapshot.inspected ?? 0);
    if (repicked) this.picked = data.scene.runs[inspected].variant;
    if (data.scene === earlier?.scene && data.palette === earlier.palette && !repicked) return;
    this.element.style.setProperty("--geometry", data.palette.neutral);
    this.element.style.setProperty("--elastic", data.palette.compressed[1]);
    this.element.style.setProperty("--solver", data.palette.stretched[1]);
    this.element.style.setProperty("--lit", data.palette.force);
    this.question.setRuns(data.scene);
    this.drawCharts();
    this.showStatus();
  }

  setShown(shown: boolean): void {
    this.shown = shown;
    this.showStatus();
  }

  private receive(message: HostMessage): void {
    if (message.type === "explainStatus") {
      this.status = message.status;
      this.showStatus();
    } else if (message.type === "explainSwept") {
      this.folds.sweep.element.open = true;
      this.sweep.setSweep(message.sweep);
      this.drawCharts();
    } else if (message.type === "explainReport") this.showReport(message.report);
  }

  private showReport(report: ExplainReport): void {
    const { context, highlights, folds } = this;
    const { explanation, parameters } = report;
    const { verdict, why, target, sag, rejected, notes } = explanation;
    this.report = report;
    highlights.setExplanation(explanation);
    this.cards = explanation.fixes.map((fix, place) => new FixCard(fix, place, report, context, highlights));
    const fixes = this.cards.map(({ element }) => element);
    const causes = causeButtons(explanation.causes, why, highlights);
    const first = verdict === "trouble" || target ? (fixes.shift() ?? null) : null;
    const remarks = notes.map((note) => html("p", { class: "explain-note" }, note));
    const goTo = (frame: number): void => this.goTo(frame);

    fill(this.answer, summaryLine(explanation, goTo), why !== null && causes.splice(why, 1)[0]);
    setText(this.remedyTitle, first ? "What to change" : "");
    const lacking = verdict === "trouble" && !first ? "None of the fixes tried helps." : null;
    const message = target?.message ?? lacking;
    fill(this.remedy, message !== null && html("p", { class: "explain-target" }, message), first);
    folds.fixes.set(`${first ? "Other fixes" : "Ways to tighten it"} (${fixes.length})`, ...fixes);
    folds.causes.set(`${why === null ? "What shapes it" : "Other causes"} (${causes.length})`, ...causes);
    folds.figures.set(
      "Measurements",
      statisticList(explanation, goTo),
      sag?.hangs === true && sagBar(sag),
      sag?.hangs === true && explanation.profile && this.profile.element,
    );
    this.sweep.setParameters(parameters);
    folds.sweep.set("Sweep a setting", parameters.length > 0 && this.sweep.element);
    folds.rejected.set(
      `Tried, and not offered (${rejected.length})`,
      ...rejected.map(({ title, reason }) =>
        html("p", { class: "explain-note" }, html("b", {}, `${title}: `), `${reason}.`),
      ),
    );
    folds.notes.set(`Notes (${notes.length})`, ...remarks);
    if (verdict === "healthy") folds.figures.element.open = true;
    if (verdict === "unknown") folds.notes.element.open = true;
    this.drawCharts();
    this.showStatus();
    this.element.parentElement?.scrollTo({ top: 0 });
    if (this.shown) context.announce(explanation.summary);
  }

  /** A compared run may have another dt, and the cursor counts the scene's own frames. */
  private goTo(frame: number): void {
    const runs = this.data?.scene.runs ?? [];
    const place = this.status?.shownAs ?? 0;
    const [own, explained] = [0, place].map((run) => runs[run]?.world?.dt ?? 1);
    const reached = convertFrames(frame, explained, own, runs[place]?.slowFrames);
    this.context.send({ type: "seek", cursor: startOfFrame(Math.ceil(reached)) });
  }

  /** Tells the layout how tall the panel must be to show the answer, down to the first fix's buttons. */
  private claimRoom(top: HTMLElement): void {
    const last = this.remedy.querySelector(".fix-head") ?? this.remedy;
    const needed = (last.getBoundingClientRect().bottom - top.getBoundingClientRect().top) / zoomOf(top);
    this.element
      .closest<HTMLElement>(".side")
      ?.style.setProperty("--needed", `${Math.ceil(needed) + SURROUND}px`);
  }

  private drawCharts(): void {
    if (!this.data) return;
    this.profile.draw(this.report?.explanation ?? null, this.data, this.status?.shownAs === 0);
    this.sweep.draw(this.data.palette);
  }

  private showStatus(): void {
    const { status, report, strip } = this;
    if (!status) return;
    if (this.shown && this.picked !== null) {
      const run = this.picked;
      this.picked = null;
      this.asked ||= run !== status.question.run;
      if (run !== status.question.run)
        this.context.send({ type: "explain", question: { ...status.question, run } });
    }
    // Opening the tab is asking the question, the first time.
    if (this.shown && !this.asked && !report && status.available && !status.running && !status.problem) {
      this.asked = true;
      this.context.send({ type: "explain" });
    }
    const current = report !== null && !status.outOfDate;
    const focused = [strip.element, this.applied.element, this.early, ...this.findings].find((part) =>
      part.contains(document.activeElement),
    );
    strip.show(status, report !== null);
    this.question.setQuestion(status.question);
    this.applied.show(status.applied);
    this.sweep.setRunning(status.running);
    this.cards.forEach((card, place) => card.setBeside(place === status.beside));
    const found = current ? undefined : status.running?.found;
    if (found && this.early.hidden) {
      fill(
        this.early,
        summaryLine(found, (frame) => this.goTo(frame), "explain-found"),
      );
      if (this.shown) this.context.announce(found.summary);
    }
    if (!found) fill(this.early);
    show(this.early, found !== undefined);
    show(this.remedyHeading, report !== null);
    // Its indices and its fixes belong to another text, or another question.
    for (const part of this.findings) part.inert = !current;
    show(this.answer, found === undefined);
    if (focused && (focused.hidden || focused.inert || !focused.contains(document.activeElement))) {
      if (current) this.answer.querySelector<HTMLElement>(".explain-summary")?.focus();
      else strip.focus();
    }
    this.highlights.showOn(this.shown && current ? status.shownAs : null);
  }
}

export function createExplainTab(context: ViewContext): Component {
  return new ExplainTab(context);
}
