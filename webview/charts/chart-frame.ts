import { create, type Selection } from "d3";
import { showPopover } from "../controls/popover";
import { fill, html, setAttribute, setText, type Child } from "../dom";
import { axisLabels, lettering, type Axis, type Box, type ChartLabel } from "./axes";
import "./charts.css";

export type SvgGroup = Selection<SVGGElement, undefined, null, undefined>;

export const LETTERING = lettering(11);

/** Touches only what differs: a step moves few labels, and laying text out again is a chart's chief cost. */
export function writeLabels(layer: SvgGroup, labels: readonly ChartLabel[]): void {
  layer
    .selectAll<SVGTextElement, ChartLabel>("text")
    .data(labels)
    .join("text")
    .each(function ({ x, y, anchor, text, kind, color }) {
      for (const [name, value] of Object.entries({ class: kind, x, y, "text-anchor": anchor }))
        setAttribute(this, name, value);
      this.style.fill = color ?? "";
      setText(this, text);
    });
}

/** What every chart has: a title, a legend beside it, a tip for the pointer, and a drawing that follows its element's size. */
export class ChartFrame {
  readonly title = html("span", { class: "chart-title" });
  readonly key = html("span", { class: "chart-key" });
  readonly tools = html("span", { class: "chart-tools" });
  readonly svg = create("svg").attr("aria-hidden", true);
  readonly area = html(
    "div",
    { class: "chart-area", role: "img", "aria-label": "Empty chart" },
    this.svg.node(),
  );
  readonly element = html(
    "div",
    { class: "chart" },
    html("div", { class: "chart-head" }, html("div", {}, this.title, this.key), this.tools),
    this.area,
  );
  width = 0;
  height = 0;
  private readonly tip = html("div", { class: "popover chart-tip", popover: "manual", "aria-hidden": true });
  private readonly grid = this.layer("chart-grid");
  private readonly labels = this.layer("chart-labels");

  constructor(onResize: () => void) {
    new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height] = [contentRect.width, contentRect.height];
      this.area.classList.toggle("cramped", !this.hasRoom);
      if (this.hasRoom) onResize();
    }).observe(this.area);
  }

  /** For the drawing and the numbers to its left. Those under it have a strip of their own. */
  get room(): Box {
    return { left: 0, right: Math.floor(this.width - 5), top: 6, bottom: Math.floor(this.height - 17) };
  }

  get hasRoom(): boolean {
    return this.width > 80 && this.height > 36;
  }

  layer(name: string): SvgGroup {
    return this.svg.append("g").attr("class", name);
  }

  setTitle(title: string, description: string): void {
    setText(this.title, title);
    setAttribute(this.area, "aria-label", description);
  }

  /** Over the pointer, and clear of the drawing. The cells fill rows of three. */
  showTip({ clientX }: Pick<MouseEvent, "clientX">, heading: string, ...cells: Child[]): void {
    const { tip, area } = this;
    fill(tip, html("strong", {}, heading), ...cells);
    if (!tip.isConnected) this.element.append(tip);
    tip.showPopover();
    const [{ top, bottom }, { width, height }] = [area, tip].map((each) => each.getBoundingClientRect());
    showPopover(tip, { x: clientX - width / 2, y: top - height - 4 > 0 ? top - height - 4 : bottom });
  }

  hideTip(): void {
    this.tip.remove();
  }

  drawAxes(box: Box, x: Axis["ticks"], y: Axis["ticks"], xLabel: string, gridLines: boolean): void {
    const texts = axisLabels(box, x, y, xLabel, LETTERING);
    writeLabels(this.labels, texts);

    const crisp = (at: number): number => Math.floor(at) + 0.5;
    const across = gridLines ? y.map(({ at }) => `M${box.left},${crisp(at)}H${box.right}`) : [];
    const marks = x.map(({ at }) => `M${crisp(at)},${box.bottom}v3`);
    this.grid
      .selectAll("path")
      .data([across.join(""), `M${box.left},${crisp(box.bottom)}H${box.right}${marks.join("")}`])
      .join("path")
      .attr("class", (_, place) => (place === 0 ? null : "baseline"))
      .attr("d", (path) => path);
  }
}
