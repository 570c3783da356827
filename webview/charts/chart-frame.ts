import { create, type Selection } from "d3";
import { html, setAttribute, setText } from "../dom";
import type { Axis } from "./axes";
import "./charts.css";

export type SvgGroup = Selection<SVGGElement, undefined, null, undefined>;

/** The plotted area, in the drawing's pixels. */
export interface Box {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** Chart text is 10 px high, and about this wide a character. */
export const CHARACTER_WIDTH = 5.9;

export interface ChartLabel {
  readonly x: number;
  readonly y: number;
  readonly anchor: string;
  readonly text: string;
  readonly kind?: string | null;
}

/** Touches only what differs: a step moves few labels, and laying text out again is a chart's chief cost. */
export function writeLabels(layer: SvgGroup, labels: readonly ChartLabel[]): void {
  layer
    .selectAll<SVGTextElement, ChartLabel>("text")
    .data(labels)
    .join("text")
    .each(function ({ x, y, anchor, text, kind }) {
      for (const [name, value] of Object.entries({ class: kind, x, y, "text-anchor": anchor }))
        setAttribute(this, name, value);
      setText(this, text);
    });
}

/** What every chart has: a title, a key beside it, and a drawing that follows its element's size. */
export class ChartFrame {
  readonly title = html("span", { class: "chart-title" });
  readonly key = html("span", { class: "chart-key" });
  readonly svg = create("svg").attr("aria-hidden", true);
  readonly area = html(
    "div",
    { class: "chart-area", role: "img", "aria-label": "Empty chart" },
    this.svg.node(),
  );
  readonly element = html(
    "div",
    { class: "chart" },
    html("div", { class: "chart-head" }, this.title, this.key),
    this.area,
  );
  width = 0;
  height = 0;
  private readonly grid = this.layer("chart-grid");
  private readonly labels = this.layer("chart-labels");

  constructor(private readonly onResize: () => void) {
    new ResizeObserver(([{ contentRect }]) => this.resize(contentRect)).observe(this.area);
  }

  resize({ width, height }: { width: number; height: number }): void {
    [this.width, this.height] = [width, height];
    if (this.hasRoom) this.onResize();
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

  /** The x axis is named at its right end, in place of any tick that would run into the name. */
  drawAxes(box: Box, x: Axis["ticks"], y: Axis["ticks"], xLabel: string, gridLines: boolean): void {
    const labelStart = box.right - CHARACTER_WIDTH * xLabel.length - 6;
    const clear = x.filter(({ at, text }) => at + (CHARACTER_WIDTH * text.length) / 2 < labelStart);
    const base = box.bottom + 13;
    const texts = [
      ...y.map(({ at, text }) => ({ x: box.left - 6, y: at + 3.5, anchor: "end", text })),
      ...clear.map(({ at, text }) => ({ x: at, y: base, anchor: "middle", text })),
      { x: box.right, y: base, anchor: "end", text: xLabel },
    ];
    writeLabels(this.labels, texts);

    const crisp = (at: number): number => Math.floor(at) + 0.5;
    const across = gridLines ? y.map(({ at }) => `M${box.left},${crisp(at)}H${box.right}`) : [];
    const marks = clear.map(({ at }) => `M${crisp(at)},${box.bottom}v3`);
    this.grid
      .selectAll("path")
      .data([across.join(""), `M${box.left},${crisp(box.bottom)}H${box.right}${marks.join("")}`])
      .join("path")
      .attr("class", (_, place) => (place === 0 ? null : "baseline"))
      .attr("d", (path) => path);
  }
}
