import { parseStrain, type ExplainQuestion, type SceneInfo } from "../../../src/protocol";
import type { ViewContext } from "../../component";
import { problemLine } from "../../controls/number-field";
import { dropdown, textField, type Field } from "../../controls/toolkit";
import { fill, html, setText, show } from "../../dom";

/** The controls that say what Explain is asked: about which run, and for how little strain. */
export class QuestionControls {
  readonly runs = html("div", { class: "explain-runs", hidden: true });
  readonly target: HTMLElement;
  readonly problem = problemLine();
  private readonly field = textField("Max strain", (text) => this.setTarget(text));
  private picker: Field<string> | null = null;
  private question: ExplainQuestion = { run: 0 };
  private titles = "";
  private scene?: SceneInfo;

  constructor(private readonly context: ViewContext) {
    this.target = this.field.element;
    this.target.classList.add("inline-field");
    this.target.setAttribute("placeholder", "such as 1%");
    this.target.title =
      "The most strain that you will accept. The first fix is then the cheapest that meets it.";
  }

  setRuns(scene: SceneInfo): void {
    const { compare } = (this.scene = scene);
    const titles = [
      "The scene itself",
      ...compare.map(({ title }, place) => title || `Variant ${place + 1}`),
    ];
    if (JSON.stringify(titles) === this.titles) return;
    this.titles = JSON.stringify(titles);
    const choices = titles.map((text, run) => ({ value: String(run), text }));
    this.picker = dropdown("Run to explain", choices, (run) => this.pick(Number(run)));
    // Upward, the panel would clip the list.
    this.picker.element.setAttribute("position", "below");
    this.picker.set(String(this.question.run));
    fill(this.runs, html("span", { class: "muted", "aria-hidden": true }, "Explain"), this.picker.element);
    show(this.runs, compare.length > 0);
  }

  /** Leaves alone what the user is typing. */
  setQuestion(question: ExplainQuestion): void {
    const { run, maxStrain } = question;
    if (run !== this.question.run) this.picker?.set(String(run));
    if (maxStrain !== this.question.maxStrain && maxStrain !== parseStrain(this.field.get()))
      this.field.set(maxStrain === undefined ? "" : `${Number((100 * maxStrain).toPrecision(12))}%`);
    this.question = question;
  }

  private pick(variant: number): void {
    const { revision = 0, runs = [] } = this.scene ?? {};
    const run = runs.findIndex((each) => each.variant === variant);
    this.ask({ run: variant });
    if (run >= 0) this.context.send({ type: "inspect", revision, run });
  }

  private setTarget(text: string): void {
    const maxStrain = text.trim() === "" ? undefined : parseStrain(text);
    setText(this.problem, maxStrain === null ? "Write a strain above 0, such as 1% or 0.01." : "");
    if (maxStrain !== null) this.ask({ maxStrain });
  }

  private ask(change: Partial<ExplainQuestion>): void {
    this.context.send({ type: "explain", question: { ...this.question, ...change } });
  }
}
