import type { ExplainStatus, Sweep, SweepParameter } from "../../../src/protocol";
import { LineChart } from "../../charts/line-chart";
import type { ViewContext } from "../../component";
import { progressBar } from "../../controls/progress-bar";
import { fill, html, setAttribute, setText, show } from "../../dom";
import { numberText } from "../../numbers";
import type { Palette } from "../../stage/palette";
import { section } from "./section";

const NAMES: Readonly<Record<SweepParameter, string>> = {
  passes: "passes",
  substeps: "substeps",
  dt: "dt",
  omega: "omega",
  links: "links",
  endMass: "end mass",
};

/** The error against one parameter, measured when it is asked for. */
export class SweepPlot {
  readonly element: HTMLElement;
  private readonly chart = new LineChart();
  private readonly choices = html("div", {
    class: "sweep-choices",
    role: "group",
    "aria-label": "Plot the error against",
  });
  private readonly progress = progressBar("Sweeping");
  private readonly doing = html("span", { class: "muted" });
  private readonly running: HTMLElement;
  private readonly notes = html("p", { class: "explain-note muted" });
  private sweep: Sweep | null = null;

  constructor(private readonly context: ViewContext) {
    const cancel = html("button", { class: "link" }, "Cancel");
    cancel.addEventListener("click", () => context.send({ type: "explainCancel" }));
    this.running = html("div", { class: "sweep-running" }, this.doing, this.progress.element, cancel);
    this.element = section("Error against", this.choices, this.running, this.chart.element, this.notes);
    this.element.classList.add("sweep");
  }

  setParameters(parameters: readonly SweepParameter[]): void {
    const buttons = parameters.map((parameter) => {
      const button = html("button", { "data-parameter": parameter }, NAMES[parameter]);
      button.addEventListener("click", () => this.context.send({ type: "explainSweep", parameter }));
      return button;
    });
    fill(this.choices, ...buttons);
    show(this.element, parameters.length > 0);
    this.setSweep(null);
  }

  setSweep(sweep: Sweep | null): void {
    this.sweep = sweep;
    for (const button of this.choices.querySelectorAll("button"))
      setAttribute(button, "aria-pressed", button.dataset.parameter === sweep?.parameter);
    show(this.chart.element, sweep !== null);
    setText(this.notes, sweep?.notes.join(" ") ?? "");
    if (!sweep) return;
    this.element.scrollIntoView({ block: "nearest" });
    const points = Array.from(
      sweep.values,
      (value, i) =>
        `${numberText(value)}: ${Number.isNaN(sweep.errors[i]) ? "unstable" : numberText(sweep.errors[i], 2)}`,
    );
    this.context.announce(`Error against ${NAMES[sweep.parameter]}. ${points.join("; ")}`);
  }

  setRunning(running: ExplainStatus["running"]): void {
    show(this.running, running?.job === "sweep");
    setText(this.doing, `${running?.title ?? ""}…`);
    this.progress.set(running?.share ?? 0);
  }

  draw(palette: Palette): void {
    if (!this.sweep) return;
    const { parameter, measure, current, values, errors } = this.sweep;
    const stable = [...values.keys()].filter((i) => !Number.isNaN(errors[i]));
    const firstUnstable = values.find((value, i) => Number.isNaN(errors[i]) && value > current);
    this.chart.draw({
      title: measure[0].toUpperCase() + measure.slice(1),
      x: { label: NAMES[parameter], scale: parameter === "omega" ? "linear" : "log", include: [...values] },
      y: { scale: "log" },
      series: [
        {
          label: "error",
          x: stable.map((i) => values[i]),
          y: stable.map((i) => errors[i]),
          color: palette.stretched[1],
        },
      ],
      rules: [
        { x: current, label: "now" },
        ...(firstUnstable === undefined ? [] : [{ x: firstUnstable, label: "unstable" }]),
      ],
      empty: stable.length === 0 ? "Unstable throughout" : undefined,
    });
  }
}
