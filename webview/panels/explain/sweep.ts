import { max } from "d3";
import {
  SWEEP_AXES,
  parseRange,
  pointText,
  type ExplainStatus,
  type Sweep,
  type SweepParameter,
} from "../../../src/protocol";
import { LineChart } from "../../charts/line-chart";
import type { LinePlot, Series } from "../../charts/line-plot";
import type { ViewContext } from "../../component";
import { problemLine } from "../../controls/number-field";
import { progressBar } from "../../controls/progress-bar";
import { textField } from "../../controls/toolkit";
import { fill, html, setAttribute, setText, show } from "../../dom";
import { drawBars, drawPlots, type Bar } from "../../export/chart-figures";
import type { Figure } from "../../export/figure";
import { subjectOf } from "../../export/figures";
import { numberText } from "../../numbers";
import { runColor, type Palette } from "../../stage/palette";
import type { ViewData } from "../../view-data";

const nameOf = (parameter: SweepParameter): string => (parameter === "endMass" ? "end mass" : parameter);

/** The report's figure against one parameter, measured when it is asked for. */
export class SweepPlot {
  readonly element: HTMLElement;
  private readonly chart = new LineChart();
  private readonly bars = html("div");
  private readonly choices = html("div", {
    class: "sweep-choices",
    role: "group",
    "aria-label": "Sweep over",
  });
  private readonly range = textField("Range", () => this.ask());
  private readonly problem = problemLine();
  private readonly progress = progressBar("Sweeping");
  private readonly doing = html("span", { class: "muted" });
  private readonly running: HTMLElement;
  private readonly notes = html("p", { class: "explain-note muted" });
  private parameter: SweepParameter | null = null;
  private sweep: Sweep | null = null;

  constructor(private readonly context: ViewContext) {
    const cancel = html("button", { class: "link" }, "Cancel");
    cancel.addEventListener("click", () => context.send({ type: "explainCancel" }));
    this.running = html("div", { class: "sweep-running" }, this.doing, this.progress.element, cancel);
    this.range.element.classList.add("inline-field");
    const controls = html("div", { class: "explain-heading" }, this.choices, this.range.element);
    const parts = [controls, this.problem, this.running, this.chart.element, this.bars, this.notes];
    this.element = html("div", { class: "sweep" }, ...parts);
  }

  setParameters(parameters: readonly SweepParameter[]): void {
    const buttons = parameters.map((parameter) => {
      const button = html("button", { "data-parameter": parameter }, nameOf(parameter));
      button.addEventListener("click", () => {
        this.choose(parameter);
        this.ask();
      });
      return button;
    });
    fill(this.choices, ...buttons);
    this.choose(null);
    this.setSweep(null);
  }

  setSweep(sweep: Sweep | null): void {
    this.sweep = sweep;
    const named = sweep !== null && "choices" in SWEEP_AXES[sweep.parameter];
    show(this.chart.element, sweep !== null && !named);
    fill(this.bars, named && barList(sweep));
    setText(this.notes, sweep?.notes.join(" ") ?? "");
    if (!sweep) return;
    this.choose(sweep.parameter);
    this.element.scrollIntoView({ block: "nearest" });
    const points = sweep.values.map((value, i) => `${value}: ${pointText(sweep, i)}`);
    this.context.announce(`${titleOf(sweep)} against ${nameOf(sweep.parameter)}. ${points.join("; ")}`);
  }

  setRunning(running: ExplainStatus["running"]): void {
    show(this.running, running?.job === "sweep");
    setText(this.doing, `${running?.title ?? ""}…`);
    this.progress.set(running?.share ?? 0);
  }

  draw(palette: Palette): void {
    if (typeof this.sweep?.current === "number") this.chart.draw(plotOf(this.sweep, palette));
  }

  /** The data is about the run that was swept. */
  figures(data: ViewData): Figure[] {
    const { sweep } = this;
    if (!sweep) return [];
    const { parameter, values, current } = sweep;
    const isNumeric = typeof current === "number";
    const span = isNumeric
      ? ` from ${numberText(Number(values[0]))} to ${numberText(Number(values.at(-1)))}`
      : "";
    const draw: Figure["draw"] = (sheet) =>
      isNumeric
        ? drawPlots([{ ...plotOf(sweep, sheet.palette), remarks: sweep.notes }], sheet)
        : drawBars(titleOf(sweep), sweep.notes, barsOf(sweep), sheet);
    const name = `Sweep of ${nameOf(parameter)}`;
    return [
      {
        name,
        subject: subjectOf(data),
        moment: `sweep of ${nameOf(parameter)}${span}`,
        timeless: true,
        draw,
      },
    ];
  }

  private choose(parameter: SweepParameter | null): void {
    if (parameter !== this.parameter) this.range.set("");
    this.parameter = parameter;
    for (const button of this.choices.querySelectorAll("button"))
      setAttribute(button, "aria-pressed", button.dataset.parameter === parameter);
    const axis = parameter && SWEEP_AXES[parameter];
    show(this.range.element, axis !== null && "example" in axis);
    setAttribute(this.range.element, "placeholder", axis && "example" in axis ? axis.example : null);
    setText(this.problem, "");
  }

  private ask(): void {
    const { parameter } = this;
    if (!parameter) return;
    const text = this.range.get().trim();
    const range = text === "" ? { values: undefined } : parseRange(parameter, text);
    setText(this.problem, "problem" in range ? range.problem : "");
    if (!("problem" in range)) this.context.send({ type: "explainSweep", parameter, ...range });
  }
}

function titleOf({ figure: { label } }: Sweep): string {
  return label[0].toUpperCase() + label.slice(1);
}

function plotOf(sweep: Sweep, palette: Palette): LinePlot {
  const { parameter, current, figure } = sweep;
  const { values: y, unit, limit } = figure;
  const x = sweep.values.map(Number);
  const series: Series[] = [{ label: "measured", x, y, color: runColor(palette, 0) }];
  if (limit) series.push({ label: "limit", x, y: x.map(() => limit), color: palette.muted, line: "dashed" });
  return {
    title: titleOf(sweep) + (unit && ` (${unit})`),
    x: { label: nameOf(parameter), scale: parameter === "omega" ? "linear" : "log", include: x },
    y: { scale: "log" },
    series,
    rules: [{ x: Number(current), label: "now" }],
    empty: y.every(Number.isNaN) ? "Nothing could be measured" : undefined,
  };
}

/** Orders and methods lie on no axis, so each gets a bar. */
function barsOf(sweep: Sweep): Bar[] {
  const { values: lengths } = sweep.figure;
  const most = max(lengths.filter(Number.isFinite)) || 1;
  return sweep.values.map((value, place) => ({
    name: `${value}${value === sweep.current ? " (now)" : ""}`,
    share: Math.min(1, lengths[place] / most || 0),
    text: pointText(sweep, place),
  }));
}

function barList(sweep: Sweep): HTMLElement {
  const rows = barsOf(sweep).map(({ name, share, text }) => {
    const bar = html("i");
    bar.style.width = `${100 * share}%`;
    return html("tr", {}, html("th", { scope: "row" }, name), html("td", {}, bar), html("td", {}, text));
  });
  return html("table", { class: "sweep-bars" }, html("caption", {}, titleOf(sweep)), ...rows);
}
