import type { ExplainStatus } from "../../../src/protocol";
import type { ViewContext } from "../../component";
import { progressBar } from "../../controls/progress-bar";
import { button, setFace } from "../../controls/toolkit";
import { fill, html, icon, setAttribute, setText, show } from "../../dom";

const INVITATIONS = {
  scene: "Runs the scene, says what goes wrong and why, and tries fixes.",
  game: "Runs the game, says what goes wrong and why, and tries fixes in its own engine.",
};
const UNAVAILABLE = "Explain needs the editor or the command line.";
const OUT_OF_DATE = {
  scene: "Out of date: this was measured before your edit.",
  question: "Out of date: this was measured for another run or target.",
};

/** How the work stands, and the one button that starts or stops it. It stays in sight wherever the panel is scrolled. */
export class StatusStrip {
  readonly element: HTMLElement;
  private readonly mark = html("span", { class: "explain-mark" });
  private readonly text = html("p", { class: "explain-status", tabindex: -1 });
  private readonly progress = progressBar("Explaining");
  private readonly action: HTMLElement;
  private running = false;
  private face = "";

  constructor(context: ViewContext) {
    this.action = button({
      label: "Explain",
      onClick: () => context.send({ type: this.running ? "explainCancel" : "explain" }),
    });
    const parts = [this.mark, this.text, this.action, this.progress.element];
    this.element = html("div", { class: "explain-strip", hidden: true }, ...parts);
  }

  focus(): void {
    this.text.focus({ preventScroll: true });
  }

  /** Hides itself once there is a report that is up to date. */
  show({ available, isGame, running, problem, outOfDate }: ExplainStatus, hasReport: boolean): void {
    const job = running?.job === "explain" ? running : null;
    const idle = [problem, outOfDate && OUT_OF_DATE[outOfDate]].filter(Boolean).join(" ");
    this.running = job !== null;
    setText(
      this.text,
      job ? `${job.title}…` : idle || (available ? INVITATIONS[isGame ? "game" : "scene"] : UNAVAILABLE),
    );
    setAttribute(this.element, "data-state", job ? "running" : outOfDate ? "stale" : "idle");

    const label = job ? "Cancel" : hasReport ? "Explain again" : "Explain";
    const mark = job ? "loading codicon-modifier-spin" : outOfDate ? "history" : "info";
    if (label + mark !== this.face) {
      setFace(this.action, { label });
      fill(this.mark, icon(mark));
    }
    this.face = label + mark;
    show(this.element, !hasReport || job !== null || idle !== "");
    show(this.action, available);
    show(this.progress.element, job !== null);
    this.progress.set(job?.share ?? 0);
  }
}
