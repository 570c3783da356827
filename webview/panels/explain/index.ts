import type { ExplainReport, ExplainStatus, HostMessage } from "../../../src/protocol";
import type { Component, ViewContext } from "../../component";
import { fill, html, show } from "../../dom";
import type { ViewData } from "../../view-data";
import { causeList } from "./causes";
import { fixList } from "./fixes";
import { Header } from "./header";
import { Highlights } from "./highlights";
import { ProfileCharts } from "./profile";
import { sagBar } from "./sag-bar";
import { statisticList } from "./statistics";
import { SweepPlot } from "./sweep";
import "./explain.css";

/** Why the scene sags, and what would help. The work is the session's: this shows what comes back. */
class ExplainTab implements Component {
  readonly element: HTMLElement;
  private readonly header: Header;
  private readonly highlights: Highlights;
  private readonly profile: ProfileCharts;
  private readonly sweep: SweepPlot;
  private readonly findings = html("div", { class: "explain-findings" });
  private readonly notes = html("div");
  private readonly body: HTMLElement;

  private report: ExplainReport | null = null;
  private status: ExplainStatus | null = null;
  private data: ViewData | null = null;
  private shown = false;
  private asked = false;

  constructor(private readonly context: ViewContext) {
    this.header = new Header(context);
    this.highlights = new Highlights(context.stage);
    this.profile = new ProfileCharts(context, this.highlights);
    this.sweep = new SweepPlot(context);
    this.body = html(
      "div",
      { class: "explain-body" },
      this.findings,
      this.profile.element,
      this.sweep.element,
      this.notes,
    );
    this.element = html("div", { class: "explain" }, this.header.element, this.body);
    context.listen((message) => this.receive(message));
  }

  update(data: ViewData): void {
    const earlier = this.data;
    this.data = data;
    if (data.scene === earlier?.scene && data.palette === earlier.palette) return;
    this.element.style.setProperty("--geometry", data.palette.neutral);
    this.element.style.setProperty("--elastic", data.palette.compressed[1]);
    this.element.style.setProperty("--solver", data.palette.stretched[1]);
    this.element.style.setProperty("--lit", data.palette.force);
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
      this.sweep.setSweep(message.sweep);
      this.drawCharts();
    } else if (message.type === "explainReport") this.showReport(message.report);
  }

  private showReport(report: ExplainReport): void {
    const { context, highlights } = this;
    const { explanation } = report;
    const hadFocus = this.findings.contains(document.activeElement);
    this.report = report;
    highlights.setExplanation(explanation);
    this.sweep.setParameters(report.parameters);
    fill(
      this.findings,
      explanation.sag && sagBar(explanation.sag),
      statisticList(explanation, context),
      causeList(explanation.causes, highlights),
      fixList(report, context, highlights),
    );
    fill(this.notes, ...explanation.notes.map((note) => html("p", { class: "explain-note muted" }, note)));
    this.drawCharts();
    this.showStatus();
    if (hadFocus) this.header.focus();
    if (this.shown) context.announce(explanation.summary);
  }

  private drawCharts(): void {
    if (!this.data) return;
    this.profile.draw(this.report?.explanation ?? null, this.data);
    this.sweep.draw(this.data.palette);
  }

  private showStatus(): void {
    const { status, report } = this;
    if (!status) return;
    // Opening the tab is asking the question, the first time.
    if (this.shown && !this.asked && !report && status.available && !status.running && !status.problem) {
      this.asked = true;
      this.context.send({ type: "explain" });
    }
    const current = report !== null && !status.outOfDate;
    this.header.show(status, report?.explanation ?? null);
    this.sweep.setRunning(status.running);
    show(this.body, report !== null);
    // Its indices and its fixes belong to another text.
    if (!current && this.body.contains(document.activeElement)) this.header.focus();
    this.body.inert = !current;
    this.highlights.setVisible(this.shown && current);
  }
}

export function createExplainTab(context: ViewContext): Component {
  return new ExplainTab(context);
}
