import { sum } from "d3";
import { startOfFrame, startOfPass } from "../../src/protocol";
import { LETTERING } from "../charts/chart-frame";
import { HeatKey, HeatMapChart } from "../charts/heat-map";
import { LineChart } from "../charts/line-chart";
import type { LinePlot } from "../charts/line-plot";
import { pagesOf, type Tile } from "../charts/pages";
import {
  energyByFrame,
  hasResidual,
  passesCaption,
  residualByFrame,
  residualByPass,
} from "../charts/residual-plots";
import { scenePlot } from "../charts/scene-plots";
import type { Component, ViewContext } from "../component";
import { segments } from "../controls/segments";
import { iconButton } from "../controls/toolkit";
import { fill, html, icon, ignoreRestOfClick, setAttribute, setText, show } from "../dom";
import { showsPasses } from "../position";
import { fontMeasure } from "../stage/draw/canvas";
import { shorten } from "../stage/labels/text";
import { runTitle } from "../stage/run-titles";
import { aboutRun, type ViewData } from "../view-data";
import { ModesPage } from "./modes-page";
import "./plots.css";

const AXES = [
  { value: "passes", text: "Passes" },
  { value: "frames", text: "Frames" },
] as const;

const PAGES = [...AXES, { value: "modes", text: "Modes" }] as const;

type Against = (typeof AXES)[number]["value"];

interface Chart extends Tile {
  readonly element: HTMLElement;
  /** For the button that turns to it. */
  readonly name: string;
  draw(): void;
}

const FOOT = 22;
/** The least widths of a line chart, of a heat map, and of one among several. */
const LEAST = { lines: 225, heat: 150, heats: 120 };
/** About the widths of a chart's title, and of a run's swatch and value in its legend. */
const [TITLE, KEY_ENTRY] = [90, 70];
const HEAT = "Heat map";

/** The scene's own plots, and then those that every scene has: against the pass, or in a moving scene the frame. */
export class PlotsPanel implements Component {
  readonly element: HTMLElement;
  private readonly byPass = new LineChart();
  private readonly byFrame = new LineChart();
  private readonly energy = new LineChart();
  private readonly ownCharts = html("div", { class: "own-charts" });
  private readonly heatCharts = html("div");
  private readonly charts = html("div", { class: "plots-charts" });
  private readonly nextName = html("span");
  private readonly more = html("button", { class: "link more-plots" }, this.nextName, icon("chevron-right"));
  private readonly heatKey = new HeatKey();
  private readonly caption = [html("span"), html("span", { class: "muted" }), html("span")];
  private readonly choice = segments("Plots to show", PAGES, (value) => {
    this.context.persisted.set("plots", value);
    this.redraw();
  });
  private readonly modes: ModesPage;
  private own: LineChart[] = [];
  private heats: HeatMapChart[] = [];
  private against: Against | null = null;
  private data?: ViewData;
  private room = { width: 0, height: 0 };
  private nameWidths: number[] = [];
  /** The page on show is the one with this chart, and otherwise the first. */
  private wanted?: HTMLElement;
  private following?: HTMLElement;

  constructor(private readonly context: ViewContext) {
    const { charts, more, caption } = this;
    this.modes = new ModesPage(context, () => this.redraw());
    charts.append(
      this.ownCharts,
      this.byPass.element,
      this.heatCharts,
      this.byFrame.element,
      this.energy.element,
    );
    more.addEventListener("click", () => {
      this.wanted = this.following;
      this.redraw();
    });
    const sentence = html("p", {}, caption[0], " ", caption[1], " ", caption[2]);
    const foot = html(
      "div",
      { class: "plots-caption" },
      this.heatKey.element,
      sentence,
      more,
      this.choice.element,
    );
    this.element = html(
      "section",
      { class: "plots", "aria-label": "Plots" },
      charts,
      this.modes.element,
      foot,
    );
    context.listen((message) => {
      if (message.type !== "showTab") return;
      if (message.tab === "modes") context.persisted.set("plots", "modes");
      else if (message.tab === "plots" && context.persisted.raw("plots") === "modes")
        context.persisted.set("plots", null);
      this.redraw();
    });
    new ResizeObserver(([{ contentRect }]) => {
      this.room = { width: contentRect.width, height: contentRect.height - FOOT };
      if (contentRect.width > 0) this.redraw();
    }).observe(this.element);
  }

  update(data: ViewData): void {
    const { scene, palette, topology, snapshot } = data;
    const before = this.data;
    this.data = data;
    if (scene !== before?.scene || palette !== before.palette) this.rebuild(data, before);
    if (
      this.heats.some(({ element }) => element === this.wanted) &&
      snapshot.inspected !== before?.snapshot.inspected
    )
      this.wanted = this.heats[snapshot.inspected].element;

    const solving = showsPasses(topology) && snapshot.runs.some(({ passes }) => passes.cost.perPass > 0);
    this.against =
      AXES.find(({ value }) => value === this.context.persisted.raw("plots"))?.value ??
      fitting(data) ??
      this.against;
    const compares = scene.runs.length > 1;
    // Where contacts are all that is solved, the passes have only their heat map to show.
    const touches = !solving && topology.surfaces !== null;
    const mapsContacts =
      touches &&
      (this.context.persisted.raw("plots") === "passes" ||
        (snapshot.stepSize === "projection" && data.run.passes.heat.rows > 0));
    const usual = this.against ?? (scene.plots.length > 0 || compares ? "frames" : "passes");
    const wanted = solving || mapsContacts ? usual : "frames";
    const frames = topology.world !== null && wanted === "frames";
    const modes = solving && this.context.persisted.raw("plots") === "modes";
    this.choice.set(modes ? "modes" : topology.world ? wanted : "passes");
    show(this.choice.element, solving || touches);
    show(this.choice.element.children[2], solving);
    show(this.choice.element.children[1], topology.world !== null);
    show(this.charts, !modes);
    show(this.modes.element, modes);
    if (modes) {
      this.modes.update(aboutRun(data));
      for (const element of [this.more, this.heatKey.element]) show(element, false);
      return this.setCaption(data, [this.modes.caption], compares);
    }

    const shown = this.showPage(this.chartsOf(data, frames, solving), snapshot.inspected);
    const hasKey = compares && shown.some(({ name }) => name.startsWith(HEAT));
    const hasRate = !hasKey || shown.some(({ element }) => element === this.byPass.element);
    // With both the rate and the switch, the foot is full. The stage has the same key.
    show(this.heatKey.element, hasKey && !(hasRate && topology.world));
    if (hasKey) this.heatKey.update(data);
    const parts = frames ? ["At the end of each frame"] : hasRate ? passesCaption(aboutRun(data)) : [];
    this.setCaption(data, parts, compares && !frames);
  }

  private setCaption({ scene, snapshot }: ViewData, parts: readonly string[], namesRun: boolean): void {
    const whose = namesRun && parts[0] ? runTitle(scene.runs[snapshot.inspected], snapshot.inspected) : "";
    setText(
      this.caption[0],
      whose && `${shorten(whose, this.room.width / 3.5, LETTERING.widthOf) || "This run"}:`,
    );
    setText(this.caption[1], parts.length > 1 ? `${parts[0]} ·` : (parts[0] ?? ""));
    setText(this.caption[2], parts[1] ?? "");
  }

  private redraw(): void {
    if (this.data) this.update(this.data);
  }

  private chartsOf(data: ViewData, frames: boolean, solving: boolean): Chart[] {
    const { scene, topology, run } = data;
    const onPick = (x: number): void =>
      this.context.send({
        type: "seek",
        cursor: frames ? startOfFrame(Math.round(x)) : startOfPass(run.passes, x),
      });
    const least = Math.max(LEAST.lines, TITLE + KEY_ENTRY * scene.runs.length);
    const lines = (chart: LineChart, name: string, plot: () => LinePlot): Chart => {
      return { element: chart.element, name, least, draw: () => chart.draw({ ...plot(), onPick }) };
    };
    const own = this.own.map((chart, place) =>
      lines(chart, shorten(scene.plots[place].title, 16, ({ length }) => length) || "Next plot", () =>
        scenePlot(data, place, frames ? "frames" : "passes"),
      ),
    );
    if (frames) {
      const measured = solving || (topology.engine !== null && topology.constraintCount > 0);
      // Beside the scene's own plots, one of nothing but rounding would only mislead.
      const tells = own.length === 0 || hasResidual(data);
      const residual =
        measured && tells ? [lines(this.byFrame, "Residual", () => residualByFrame(data))] : [];
      return [...own, ...residual, lines(this.energy, "Energy", () => energyByFrame(data))];
    }
    const alone = this.heats.length === 1;
    const named = Math.min(Math.max(LEAST.heats, Math.max(...this.nameWidths) + 44), this.room.width / 2);
    const heats = this.heats.map((chart, place) => ({
      element: chart.element,
      name: alone ? HEAT : `${HEAT}s`,
      least: alone ? LEAST.heat : Math.max(LEAST.heats, named),
      run: place,
      draw: () => chart.update(aboutRun(data, place)),
    }));
    const residual =
      solving || !topology.world ? [lines(this.byPass, "Residual", () => residualByPass(data))] : [];
    return [...own, ...residual, ...heats];
  }

  /** Draws the charts of the page on show, hides all others, and returns the former. */
  private showPage(charts: readonly Chart[], inspected: number): Chart[] {
    const { room, more } = this;
    const slide = this.element.closest("[data-mode=present]") !== null;
    const pages = pagesOf(charts, room, inspected, slide);
    const place = Math.max(
      0,
      pages.findIndex((page) => page.flat().some(({ element }) => element === this.wanted)),
    );
    const [page, [[following]]] = [pages[place], pages[(place + 1) % pages.length]];
    const shown = page.flat();
    for (const { element } of [this.byPass, this.byFrame, this.energy, ...this.own, ...this.heats])
      show(
        element,
        shown.some((chart) => chart.element === element),
      );

    const valuesWidth = KEY_ENTRY * this.nameWidths.length;
    const keyLines = Math.max(1, Math.floor(room.height / page.length / 85));
    for (const row of page) {
      for (const chart of row) {
        const share = chart.least / sum(row, ({ least }) => least);
        const size = { width: `${Math.floor(1000 * share) / 10}%`, height: `${100 / page.length}%` };
        Object.assign(chart.element.style, size, { order: shown.indexOf(chart) });
        const keyRoom = keyLines * share * room.width;
        chart.element.classList.toggle("terse", TITLE + valuesWidth + sum(this.nameWidths) > keyRoom);
        chart.element.classList.toggle(
          "keyless",
          this.nameWidths.length > 1 && valuesWidth > keyRoom - TITLE / 2,
        );
        chart.draw();
      }
    }
    this.following = following.element;
    show(more, pages.length > 1);
    setText(this.nextName, following.name);
    setAttribute(more, "aria-label", `More plots: ${following.name}`);
    return shown;
  }

  private rebuild({ scene, palette }: ViewData, before?: ViewData): void {
    const measure = fontMeasure(palette.font);
    this.nameWidths = scene.runs.map((topology, place) => measure(runTitle(topology, place), 11));
    this.element.classList.toggle("crowded", scene.plots.length > 0 || scene.runs.length > 2);
    this.heats = scene.runs.map((_, place) => this.heats[place] ?? new HeatMapChart(this.context));
    this.own = scene.plots.map(({ title, place }, index) => {
      const chart = this.own[index] ?? new LineChart();
      const remove = (): void => {
        ignoreRestOfClick();
        this.context.send({ type: "edit", revision: scene.revision, edit: { type: "removePlot", place } });
      };
      fill(chart.frame.tools, scene.editable && iconButton("close", `Remove the plot ${title}`, remove));
      return chart;
    });
    hold(this.ownCharts, this.own);
    hold(this.heatCharts, this.heats);
    const added = scene.plots.findLastIndex(({ y }) => !before?.scene.plots.some((old) => old.y === y));
    if (before && added >= 0) this.wanted = this.own[added].element;
  }
}

/** Charts that stay are not put in afresh, which would take the focus from them. */
function hold(parent: HTMLElement, charts: readonly { element: HTMLElement }[]): void {
  while (parent.children.length > charts.length) parent.lastChild?.remove();
  parent.append(...charts.slice(parent.children.length).map(({ element }) => element));
}

/** Until the user chooses, the plots follow the size of the steps. */
function fitting({ snapshot: { cause, stepSize } }: ViewData): Against | null {
  if (cause === "step") return stepSize === "frame" ? "frames" : "passes";
  return cause === "play" ? "frames" : null;
}
