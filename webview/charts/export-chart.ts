import { create, select } from "d3";
import { html } from "../dom";
import { numberText } from "../numbers";
import type { ViewData } from "../view-data";
import { CHARACTER_WIDTH, type ChartFrame } from "./chart-frame";
import { HeatMapChart } from "./heat-map";
import { heatRectangles, type HeatColours } from "./heat-picture";
import { LineChart, type LinePlot } from "./line-chart";
import { comparison, energyByFrame, residualByFrame, residualByPass } from "./residual-plots";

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
    { label: "Residual by pass", plot: residualByPass(data) },
    { label: "Heat map", plot: null },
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
  const chart = plot ? new LineChart() : new HeatMapChart();
  const { frame } = chart;
  // Styles are computed only inside the page.
  const offstage = document.body.appendChild(html("div", { class: "spoken" }, chart.element));
  frame.resize(SIZE);
  if (chart instanceof HeatMapChart) chart.update(data);
  else if (plot) chart.draw(plot);

  const { background, foreground, font } = data.palette;
  const svg = create("svg").attr("font-family", font).attr("font-size", 11).attr("fill", foreground);
  const paper = svg.append("rect").attr("fill", background);
  const head = svg.append("g").attr("transform", `translate(${MARGIN},${MARGIN + 10})`);
  head.append("text").attr("font-weight", 600).text(frame.title.textContent);
  const heat = chart instanceof HeatMapChart ? chart.picture : undefined;
  const top = MARGIN + LINE_HEIGHT * (1 + drawKey(head.node() as SVGGElement, frame, heat?.colours));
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

/** The key's entries, in lines under the title. Returns how many lines that took. */
function drawKey(parent: SVGGElement, frame: ChartFrame, colours?: HeatColours): number {
  const lines = Array.from(frame.key.querySelectorAll(".key-entry"), (entry) => ({
    mark: withPaint(entry.querySelector("path") as Element),
    width: 24,
    text: Array.from(entry.querySelectorAll("span, b"), (part) => part.textContent).join(" "),
  }));
  const shades = (colours ? [-1, -0.25, 0, 0.25, 1].map((share) => share * colours.limit) : []).map(
    (error) => ({
      mark: create("svg:rect")
        .attr("width", 9)
        .attr("height", 9)
        .attr("fill", String(colours?.of(error)))
        .node() as Element,
      width: 9,
      text: numberText(error, 2),
    }),
  );
  let [x, line] = [0, 1];
  for (const { mark, width, text } of [...lines, ...shades]) {
    const room = width + 18 + 1.1 * CHARACTER_WIDTH * text.length;
    if (x > 0 && x + room > SIZE.width) [x, line] = [0, line + 1];
    const group = select(parent)
      .append("g")
      .attr("transform", `translate(${x},${LINE_HEIGHT * line - 8})`);
    group.append(() => mark);
    group
      .append("text")
      .attr("x", width + 5)
      .attr("y", 8)
      .text(text);
    x += room;
  }
  return line;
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
