import { create } from "d3";
import { html } from "../dom";
import { plotsSvg } from "../handout/plots-svg";
import { numberText } from "../numbers";
import { showsPasses } from "../position";
import type { ViewData } from "../view-data";
import { CHARACTER_WIDTH, type SvgGroup } from "./chart-frame";
import { HeatMapChart } from "./heat-map";
import { heatRectangles, type HeatColours } from "./heat-picture";
import type { LinePlot } from "./line-plot";
import { comparison, energyByFrame, residualByFrame, residualByPass } from "./residual-plots";
import { scenePlot } from "./scene-plots";

export interface ExportableChart {
  readonly label: string;
  /** Null for the heat map. */
  readonly plot: LinePlot | null;
}

const SIZE = { width: 440, height: 240 };
const MARGIN = 12;
const LINE_HEIGHT = 16;
const PAINT =
  "fill stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin opacity paint-order font-size font-weight";

export function exportableCharts(data: ViewData): ExportableChart[] {
  const moving = data.topology.world !== null;
  return [
    ...data.scene.plots.map(({ title }, place) => ({ label: title, plot: scenePlot(data, place, "frames") })),
    showsPasses(data.topology) && { label: "Residual by pass", plot: residualByPass(data) },
    showsPasses(data.topology) && { label: "Heat map", plot: null },
    moving && { label: "Residual by frame", plot: residualByFrame(data) },
    moving && { label: "Energy", plot: energyByFrame(data) },
    data.scene.runs.length > 1 && {
      label: "Comparison",
      plot: comparison(data, moving ? "time" : "passes", "max"),
    },
  ].filter((chart) => chart !== false);
}

/** A chart as an SVG file in the current theme. It is drawn afresh, at one size whatever the view's. */
export function chartSvg({ plot }: ExportableChart, data: ViewData): string {
  return plot ? plotsSvg([plot], data.palette) : heatMapSvg(data);
}

function heatMapSvg(data: ViewData): string {
  const chart = new HeatMapChart();
  const { frame } = chart;
  // Styles are computed only inside the page.
  const offstage = document.body.appendChild(html("div", { class: "spoken" }, chart.element));
  frame.resize(SIZE);
  chart.update(data);

  const { background, foreground, font } = data.palette;
  const svg = create("svg").attr("font-family", font).attr("font-size", 11).attr("fill", foreground);
  const paper = svg.append("rect").attr("fill", background);
  const head = svg.append("g").attr("transform", `translate(${MARGIN},${MARGIN + 10})`);
  head.append("text").attr("font-weight", 600).text(frame.title.textContent);
  const heat = chart.picture;
  if (heat) drawKey(head, heat.colours);
  const top = MARGIN + 2 * LINE_HEIGHT;
  const body = svg.append("g").attr("transform", `translate(${MARGIN},${top})`);
  for (const cell of heat ? heatRectangles(heat) : []) {
    const rect = body.append("rect").attr("shape-rendering", "crispEdges");
    for (const [name, value] of Object.entries(cell)) rect.attr(name, value);
  }
  for (const layer of frame.svg.node()?.children ?? []) body.append(() => withPaint(layer));
  offstage.remove();

  const [width, height] = [SIZE.width + 2 * MARGIN, top + SIZE.height + MARGIN];
  paper.attr("width", width).attr("height", height);
  svg
    .attr("viewBox", `0 0 ${width} ${height}`)
    .attr("width", 2 * width)
    .attr("height", 2 * height);
  return new XMLSerializer().serializeToString(svg.node() as SVGSVGElement);
}

/** Five shades with their errors, in a line under the title. */
function drawKey(head: SvgGroup, colours: HeatColours): void {
  let x = 0;
  for (const share of [-1, -0.25, 0, 0.25, 1]) {
    const error = share * colours.limit;
    const text = numberText(error, 2);
    const entry = head.append("g").attr("transform", `translate(${x},${LINE_HEIGHT - 8})`);
    entry
      .append("rect")
      .attr("width", 9)
      .attr("height", 9)
      .attr("fill", String(colours.of(error)));
    entry.append("text").attr("x", 14).attr("y", 8).text(text);
    x += 27 + 1.1 * CHARACTER_WIDTH * text.length;
  }
}

/** A copy that carries as attributes the paint that the style sheet gave it. */
function withPaint(source: Element): Element {
  const copy = document.createElementNS(source.namespaceURI, source.localName);
  for (const { name, value } of source.attributes) {
    if (name !== "style" && name !== "class") copy.setAttribute(name, value);
  }
  if (source.childElementCount > 0) {
    copy.append(...Array.from(source.children, withPaint));
    return copy;
  }
  const style = getComputedStyle(source);
  for (const name of PAINT.split(" ")) copy.setAttribute(name, plainColour(style.getPropertyValue(name)));
  copy.textContent = source.textContent;
  return copy;
}

/** Slide programs do not read the `color(srgb r g b / a)` that a mixed colour computes to. */
function plainColour(value: string): string {
  const channels = /^color\(srgb (.*)\)$/.exec(value)?.[1].split(/[ /]+/).map(Number);
  if (!channels) return value;
  return `rgba(${channels.slice(0, 3).map((channel) => Math.round(255 * channel))},${channels[3] ?? 1})`;
}
