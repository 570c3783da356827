import { bisectCenter, bisectRight, create, max, pointer, range } from "d3";
import { fill, html, setText } from "../dom";
import { numberText } from "../numbers";
import { layAxis, linePath, type Axis, type AxisSpec } from "./axes";
import { CHARACTER_WIDTH, ChartFrame, writeLabels, type Box, type ChartLabel } from "./chart-frame";

export interface Series {
  /** Empty to leave it out of the key. */
  readonly label: string;
  /** Ascending. */
  readonly x: ArrayLike<number>;
  readonly y: ArrayLike<number>;
  readonly color: string;
  /** A `guide` is a thin dotted line that the axes need not reach and the key gives no value. */
  readonly line?: keyof typeof DASHES;
  /** The x that is on show: it gets a dot, the key prints its y, and what lies beyond is faint. */
  readonly now?: number;
}

export interface LinePlot {
  readonly title: string;
  readonly x: AxisSpec;
  readonly y: AxisSpec;
  readonly series: readonly Series[];
  /** Labelled vertical lines. */
  readonly rules?: readonly { readonly x: number; readonly label: string }[];
  /** Printed in the middle, in place of data. */
  readonly empty?: string;
  /** Makes the chart clickable. Gets the x of the nearest sample of the first series. */
  onPick?(x: number): void;
}

const DASHES = {
  solid: null,
  dashed: "4 3.5",
  dotted: "1 3",
  long: "10 4",
  mixed: "7 3 1 3",
  guide: "0.5 4",
};
/** Samples this many pixels apart each get a dot. */
const DOT_SPACING = 9;

/** Lines against linear or log axes. Zeros get a row of their own on a log axis, and a NaN gets a cross. */
export class LineChart {
  readonly frame = new ChartFrame(() => this.redraw());
  readonly element = this.frame.element;
  private readonly rules = this.frame.layer("chart-rules");
  private readonly lines = this.frame.layer("chart-lines");
  private readonly dots = this.frame.layer("chart-dots");
  private readonly notes = this.frame.layer("chart-notes");
  private readonly hairline = this.frame.layer("chart-hover").append("path");
  private plot?: LinePlot;
  private laid?: { box: Box; x: Axis };
  private hovered: number | null = null;
  private keyShape = "";

  constructor() {
    const { area } = this.frame;
    area.addEventListener("pointermove", (event) => this.hover(this.sampleAt(event)));
    area.addEventListener("pointerleave", () => this.hover(null));
    area.addEventListener("click", (event) => {
      const x = this.sampleAt(event);
      if (x !== null) this.plot?.onPick?.(x);
    });
  }

  draw(plot: LinePlot): void {
    this.plot = plot.empty ? { ...plot, series: [] } : plot;
    this.frame.area.classList.toggle("pickable", plot.onPick !== undefined);
    this.redraw();
  }

  private redraw(): void {
    const { plot, frame } = this;
    if (!plot) return;
    this.drawKey(plot);
    if (!frame.hasRoom) return;
    const data = plot.series.filter(({ line }) => line !== "guide");
    const [top, bottom] = [7, frame.height - 17];
    const y = layAxis(
      plot.y,
      data.map((series) => series.y),
      [bottom, top],
      20,
    );
    const left = 8 + CHARACTER_WIDTH * Math.max(4, max(y.ticks, ({ text }) => text.length) ?? 0);
    const box = { left, right: frame.width - 5, top, bottom };
    const x = layAxis(
      plot.x,
      data.map((series) => series.x),
      [box.left, box.right],
      52,
    );
    this.laid = { box, x };

    frame.drawAxes(box, plot.empty ? [] : x.ticks, plot.empty ? [] : y.ticks, plot.x.label ?? "", true);
    this.drawLines(plot, box, x, y);
    this.drawDots(data, box, x, y);
    this.drawNotes(plot, data, box, x);
  }

  private drawLines(plot: LinePlot, box: Box, x: Axis, y: Axis): void {
    const strokes = plot.series.flatMap((series) => {
      const [xs, ys] = [Float64Array.from(series.x), Float64Array.from(series.y)];
      const reached = series.now === undefined ? xs.length : bisectRight(xs, series.now);
      const piece = (from: number, to: number, opacity: number) =>
        ({ series, opacity, path: linePath(xs.subarray(from, to), ys.subarray(from, to), x, y) }) as const;
      return [piece(Math.max(0, reached - 1), xs.length, 0.3), piece(0, reached, 1)];
    });
    // A nested drawing clips what leaves the axes, and needs no id to do so.
    const window = [box.left - 1, box.top - 2, box.right - box.left + 2, box.bottom - box.top + 4];
    this.lines
      .selectAll("svg")
      .data([null])
      .join("svg")
      .attr("x", window[0])
      .attr("y", window[1])
      .attr("width", window[2])
      .attr("height", window[3])
      .attr("viewBox", window.join(" "))
      .selectAll("path")
      .data(strokes.reverse())
      .join("path")
      .attr("d", ({ path }) => path)
      .attr("opacity", ({ opacity }) => opacity)
      .attr("stroke-dasharray", ({ series }) => DASHES[series.line ?? "solid"])
      .style("stroke", ({ series }) => series.color);
  }

  private drawDots(data: readonly Series[], box: Box, x: Axis, y: Axis): void {
    const sparse = data.every((series) => plotSpan(series, x) >= DOT_SPACING * (series.x.length - 1));
    const dots = data.flatMap((series) => {
      const { x: xs, y: ys, now = Infinity, color } = series;
      const current = series.now === undefined ? -1 : bisectRight(xs, now) - 1;
      return (sparse ? range(xs.length) : current < 0 ? [] : [current]).map((i) => ({
        x: x.place(xs[i]),
        y: y.place(ys[i]),
        radius: i === current ? 3.5 : 2,
        opacity: xs[i] > now ? 0.3 : 1,
        color,
      }));
    });
    this.dots
      .selectAll("circle")
      .data(dots.filter((dot) => dot.x <= box.right + 1 && !Number.isNaN(dot.y)).reverse())
      .join("circle")
      .attr("cx", (dot) => dot.x)
      .attr("cy", (dot) => dot.y)
      .attr("r", (dot) => dot.radius)
      .attr("opacity", (dot) => dot.opacity)
      .style("fill", (dot) => dot.color);
  }

  private drawNotes(plot: LinePlot, data: readonly Series[], box: Box, x: Axis): void {
    const beside = (at: number, y: number, text: string, kind: string | null): ChartLabel => {
      const fits = at + 4 + CHARACTER_WIDTH * text.length < box.right;
      return { x: at + (fits ? 4 : -4), y, anchor: fits ? "start" : "end", text, kind };
    };
    const rules = plot.empty ? [] : (plot.rules ?? []).map((rule) => ({ ...rule, at: x.place(rule.x) }));
    // Residuals start at the top left, so a label there goes to the bottom.
    const early = box.left + (box.right - box.left) / 5;
    const notes = rules.map(({ at, label }) =>
      beside(at, at < early ? box.bottom - 5 : box.top + 10, label, null),
    );
    const failure = data.map(firstFailure).find((found) => found !== null);
    if (failure)
      notes.push(beside(x.place(failure.x), box.top + 21, `✕ ${numberText(failure.y)}`, "failure"));
    if (plot.empty) {
      const [middle, centre] = [(box.top + box.bottom) / 2, (box.left + box.right) / 2];
      notes.push({ x: centre, y: middle, anchor: "middle", text: plot.empty, kind: null });
    }
    this.rules
      .selectAll("path")
      .data(rules)
      .join("path")
      .attr("d", ({ at }) => `M${Math.floor(at) + 0.5},${box.top}V${box.bottom}`);
    writeLabels(this.notes, notes);
  }

  private drawKey(plot: LinePlot): void {
    const keyed = plot.series.filter(({ label }) => label !== "");
    const shape = JSON.stringify(keyed.map(({ label, color, line }) => [label, color, line]));
    if (shape !== this.keyShape) fill(this.frame.key, ...keyed.map(keyEntry));
    this.keyShape = shape;
    const values = keyed.map((series) => valueAt(series, this.hovered ?? series.now));
    this.frame.key.querySelectorAll("b").forEach((value, place) => setText(value, values[place]));
    const readings = keyed.map(({ label }, place) => `${label} ${values[place]}`.trim()).join(", ");
    const title =
      this.hovered === null ? plot.title : `${plot.x.label ?? "x"} ${numberText(this.hovered, 7)}`;
    this.frame.setTitle(title, `${plot.title} against ${plot.x.label ?? "x"}: ${plot.empty ?? readings}`);
  }

  private sampleAt(event: MouseEvent): number | null {
    const xs = this.plot?.series[0]?.x;
    if (!this.laid || !xs?.length) return null;
    return xs[bisectCenter(xs, this.laid.x.valueAt(pointer(event, this.frame.area)[0]))];
  }

  private hover(x: number | null): void {
    this.hovered = x;
    if (!this.plot || !this.laid) return;
    const { box, x: axis } = this.laid;
    this.hairline.attr("d", x === null ? null : `M${axis.place(x)},${box.top}V${box.bottom}`);
    this.drawKey(this.plot);
  }
}

function plotSpan({ x: xs }: Series, x: Axis): number {
  return xs.length === 0 ? 0 : Math.abs(x.place(xs[xs.length - 1]) - x.place(xs[0]));
}

function firstFailure({ x, y }: Series): { x: number; y: number } | null {
  for (let i = 0; i < y.length; i++) if (!Number.isFinite(y[i])) return { x: x[i], y: y[i] };
  return null;
}

function valueAt(series: Series, x: number | undefined): string {
  const sample = x === undefined || series.line === "guide" ? -1 : bisectRight(series.x, x) - 1;
  return sample < 0 ? "" : numberText(series.y[sample], 3);
}

/** A short piece of a series' line. */
export function swatch({ color, line = "solid" }: Pick<Series, "color" | "line">): SVGSVGElement {
  const svg = create("svg").attr("class", "swatch").attr("aria-hidden", true);
  svg.append("path").attr("d", "M1,4H23").attr("stroke-dasharray", DASHES[line]).style("stroke", color);
  return svg.node() as SVGSVGElement;
}

function keyEntry(series: Series): HTMLElement {
  return html("span", { class: "key-entry" }, swatch(series), html("span", {}, series.label), html("b"));
}
