import { startOfFrame, startOfPass } from "../../src/protocol";
import { HeatMapChart } from "../charts/heat-map";
import { LineChart, swatch } from "../charts/line-chart";
import { convergenceText, energyByFrame, residualByFrame, residualByPass } from "../charts/residual-plots";
import { inPlottedSubstep, runLook } from "../charts/run-series";
import { scenePlot } from "../charts/scene-plots";
import type { Component, ViewContext } from "../component";
import { segments } from "../controls/segments";
import { iconButton } from "../controls/toolkit";
import { fill, html, ignoreRestOfClick, setText, show } from "../dom";
import { showsPasses } from "../position";
import { runTitle } from "../stage/run-titles";
import type { ViewData } from "../view-data";
import "./plots.css";

const AXES = [
  { value: "passes", text: "Passes" },
  { value: "frames", text: "Frames" },
] as const;

type Against = (typeof AXES)[number]["value"];

/** The scene's own plots, and then two that every scene has: against the pass, or in a moving scene the frame. */
export class PlotsPanel implements Component {
  readonly element: HTMLElement;
  private readonly byPass = new LineChart();
  private readonly byFrame = new LineChart();
  private readonly energy = new LineChart();
  private readonly heat: HeatMapChart;
  private readonly passCharts: HTMLElement;
  private readonly frameCharts = html(
    "div",
    { class: "chart-pair" },
    this.byFrame.element,
    this.energy.element,
  );
  private readonly ownCharts = html("div", { class: "own-charts" });
  private readonly charts = html("div", { class: "plots-charts" });
  private readonly more = iconButton("fold-down", "More plots", () => this.turnPage());
  private readonly legend = html("div", { class: "run-legend", role: "group", "aria-label": "Runs" });
  private readonly caption = [html("span", { class: "muted" }), html("span")];
  private readonly choice = segments("Plot against", AXES, (value) => {
    this.context.persisted.set("plots", value);
    if (this.data) this.update(this.data);
  });
  private own: LineChart[] = [];
  private against: Against | null = null;
  private data?: ViewData;

  constructor(private readonly context: ViewContext) {
    this.heat = new HeatMapChart(context);
    this.passCharts = html("div", { class: "chart-pair" }, this.byPass.element, this.heat.element);
    const { charts, more } = this;
    charts.append(this.ownCharts, this.passCharts, this.frameCharts);
    const sizes = new ResizeObserver(() => show(more, charts.scrollHeight > charts.clientHeight + 24));
    for (const watched of [charts, ...charts.children]) sizes.observe(watched);
    const sentence = html("p", {}, this.caption[0], " ", this.caption[1]);
    const foot = html("div", { class: "plots-caption" }, this.legend, sentence, more, this.choice.element);
    this.element = html("section", { class: "plots", "aria-label": "Plots" }, charts, foot);
  }

  update(data: ViewData): void {
    const { send, persisted } = this.context;
    const { scene, palette, topology, run } = data;
    const before = this.data;
    this.data = data;
    if (scene !== before?.scene || palette !== before.palette) this.rebuild(data, before);

    const solving = showsPasses(topology) && run.passes.projectionsPerPass > 0;
    this.against =
      AXES.find(({ value }) => value === persisted.raw("plots"))?.value ?? fitting(data) ?? this.against;
    const wanted = this.against ?? (scene.plots.length > 0 ? "frames" : "passes");
    const frames = topology.world !== null && (wanted === "frames" || !solving);
    this.choice.set(wanted);
    show(this.choice.element, topology.world !== null && solving);
    show(this.byFrame.element, solving || (topology.engine !== null && topology.constraintCount > 0));
    show(this.passCharts, !frames);
    show(this.frameCharts, frames);

    const onPick = (x: number): void =>
      send({ type: "seek", cursor: frames ? startOfFrame(Math.round(x)) : startOfPass(run.passes, x) });
    this.own.forEach((chart, place) =>
      chart.draw({ ...scenePlot(data, place, frames ? "frames" : "passes"), onPick }),
    );
    if (frames) {
      this.byFrame.draw({ ...residualByFrame(data), onPick });
      this.energy.draw({ ...energyByFrame(data), onPick });
    } else {
      this.byPass.draw({ ...residualByPass(data), onPick });
      this.heat.update(data);
    }

    const compares = scene.runs.length > 1 && (frames || scene.plots.length > 0);
    show(this.legend, compares);
    const parts = frames ? [compares ? "" : "At the end of each frame"] : passesCaption(data);
    setText(this.caption[0], parts.length > 1 ? `${parts[0]} ·` : parts[0]);
    setText(this.caption[1], parts[1] ?? "");
  }

  private turnPage(): void {
    const { scrollTop, clientHeight, scrollHeight } = this.charts;
    this.charts.scrollTop = scrollTop + clientHeight > scrollHeight - 2 ? 0 : scrollTop + clientHeight;
  }

  private rebuild({ scene, palette }: ViewData, before?: ViewData): void {
    const entry = (topology: ViewData["topology"], place: number): HTMLElement =>
      html("span", { class: "key-entry" }, swatch(runLook(palette, place)), runTitle(topology, place));
    fill(this.legend, ...scene.runs.map(entry));
    this.element.classList.toggle("crowded", scene.plots.length > 0 || scene.runs.length > 2);

    this.own = scene.plots.map(({ title, place }, index) => {
      const chart = this.own[index] ?? new LineChart();
      const remove = (): void => {
        ignoreRestOfClick();
        this.context.send({ type: "edit", revision: scene.revision, edit: { type: "removePlot", place } });
      };
      fill(chart.frame.tools, scene.editable && iconButton("close", `Remove the plot ${title}`, remove));
      return chart;
    });
    const { ownCharts, own } = this;
    while (ownCharts.children.length > own.length) ownCharts.lastChild?.remove();
    ownCharts.append(...own.slice(ownCharts.children.length).map(({ element }) => element));
    show(ownCharts, own.length > 0);
    const added =
      before && scene.plots.findLastIndex(({ y }) => !before.scene.plots.some((old) => old.y === y));
    requestAnimationFrame(() => own[added ?? -1]?.element.scrollIntoView({ block: "nearest" }));
  }
}

/** Until the user chooses, the plots follow the size of the steps. */
function fitting({ snapshot: { cause, stepSize } }: ViewData): Against | null {
  if (cause === "step") return stepSize === "frame" ? "frames" : "passes";
  return cause === "play" ? "frames" : null;
}

function passesCaption(data: ViewData): string[] {
  const { topology, run } = data;
  const known = convergenceText(data);
  if (known.length > 0) return known.with(0, known[0][0].toUpperCase() + known[0].slice(1));
  const { pass, max } = run.passes;
  if (!topology.world)
    return [
      pass.length < 4 && max.every((residual) => residual > 0) ? "The rate shows after three passes" : "",
    ];
  const unit = topology.solver.substeps > 1 ? "substep" : "frame";
  return [`The passes of ${inPlottedSubstep(run) ? `this ${unit}` : `the ${unit} just finished`}`];
}
