import type { ExplainStatus, ShownExplanation } from "../../../src/protocol";
import type { ViewContext } from "../../component";
import { progressBar } from "../../controls/progress-bar";
import { button, setFace } from "../../controls/toolkit";
import { fill, html, icon, setAttribute, setText, show } from "../../dom";

const ICONS = { healthy: "pass-filled", trouble: "warning", unknown: "info" } as const;
const INVITATION =
  "Runs the scene, solves it exactly and tries the remedies, to tell why it sags, jitters or is slow to converge.";
const UNAVAILABLE = "Explain needs the editor or the command line.";

/** The answer in a sentence, or how the work on it stands, and the one button that starts or stops it. */
export class Header {
  readonly element: HTMLElement;
  private readonly mark = html("span", { class: "explain-mark" });
  private readonly text = html("p", { class: "explain-summary", tabindex: -1 });
  private readonly progress = progressBar("Explaining");
  private readonly action: HTMLElement;
  private running = false;
  private face = "";

  constructor(context: ViewContext) {
    this.action = button({
      label: "Explain",
      onClick: () => context.send({ type: this.running ? "explainCancel" : "explain" }),
    });
    this.element = html(
      "div",
      { class: "explain-header" },
      this.mark,
      this.text,
      this.action,
      this.progress.element,
    );
  }

  focus(): void {
    this.text.focus();
  }

  show(
    { available, running, problem, outOfDate }: ExplainStatus,
    explanation: ShownExplanation | null,
  ): void {
    const job = running?.job === "explain" ? running : null;
    const answer = job || outOfDate ? null : explanation;
    const idle = problem ?? (outOfDate ? "The scene has changed since this was measured." : INVITATION);
    this.running = job !== null;
    setText(this.text, job ? `${job.title}…` : (answer?.summary ?? (available ? idle : UNAVAILABLE)));
    setAttribute(this.element, "data-state", job ? "running" : (answer?.verdict ?? "idle"));

    const label = job ? "Cancel" : explanation ? "Explain again" : "Explain";
    const mark = job ? "loading codicon-modifier-spin" : ICONS[answer?.verdict ?? "unknown"];
    if (label + mark !== this.face) {
      setFace(this.action, { label });
      fill(this.mark, icon(mark));
    }
    this.face = label + mark;
    if (answer && document.activeElement === this.action) this.focus();
    show(this.action, available && !answer);
    show(this.progress.element, job !== null);
    this.progress.set(job?.share ?? 0);
  }
}
