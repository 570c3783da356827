import { create } from "d3";
import { fill, html, setText, show } from "../dom";
import { numberText } from "../numbers";
import { drawShapes } from "../stage/draw/svg";
import { pointerIn } from "../zoom";
import { ChartFrame, LETTERING, writeLabels } from "./chart-frame";
import { dataOf, nearestSample, readingAt, type LinePlot, type Look, type Series } from "./line-plot";
import { clipOf, layPlot, swatchShapes, type LaidPlot } from "./plot-shapes";

const SWATCH_WIDTH = 20;

/** Lines against linear or log axes. Zeros get a row of their own on a log axis, and a NaN gets a cross. */
export class LineChart {
  readonly frame = new ChartFrame(() => this.redraw());
  readonly element = this.frame.element;
  private readonly rules = this.frame.layer("chart-rules");
  private readonly lines = this.frame.layer("chart-lines");
  private readonly notes = this.frame.layer("chart-notes");
  private readonly hairline = this.frame.layer("chart-hover").append("path");
  private readonly remarks = html("p", { class: "chart-remarks", hidden: true });
  private plot?: LinePlot;
  private laid?: LaidPlot;
  /** Where the pointer is, while it is over the chart. */
  private pointing: PointerEvent | null = null;
  private keyShape = "";

  constructor() {
    const { area } = this.frame;
    this.element.append(this.remarks);
    area.addEventListener("pointermove", (event) => this.hover(event));
    area.addEventListener("pointerleave", () => this.hover(null));
    area.addEventListener("click", (event) => {
      const x = this.sampleAt(event);
      if (x !== null) this.plot?.onPick?.(x);
    });
  }

  draw(plot: LinePlot): void {
    this.plot = plot;
    this.frame.area.classList.toggle("pickable", plot.onPick !== undefined);
    this.redraw();
  }

  private redraw(): void {
    const { plot, frame } = this;
    if (!plot) return;
    this.drawKey(plot);
    show(this.remarks, Boolean(plot.remarks?.length));
    setText(this.remarks, plot.remarks?.join(" ") ?? "");
    if (!frame.hasRoom) return;
    const { box, x, y, shapes, rules, notes } = (this.laid = layPlot(plot, frame.room, LETTERING));
    frame.drawAxes(box, x.ticks, y.ticks, plot.x.label ?? "", true);
    const lines = this.lines.selectAll<SVGSVGElement, null>("svg").data([null]).join("svg");
    drawShapes(lines.node() as SVGSVGElement, clipOf(box), shapes);
    this.rules
      .selectAll("path")
      .data(rules)
      .join("path")
      .attr("d", (at) => `M${Math.floor(at) + 0.5},${box.top}V${box.bottom}`);
    writeLabels(this.notes, notes);
    if (this.pointing) this.hover(this.pointing);
  }

  private drawKey(plot: LinePlot): void {
    const data = dataOf(plot);
    const shape = JSON.stringify([plot.title, data.map(({ label, color, line }) => [label, color, line])]);
    if (shape !== this.keyShape) fill(this.frame.key, ...data.map((series) => keyEntry(series, plot)));
    this.keyShape = shape;
    const values = data.map((series) => readingAt(series, series.now, plot.y.scale === "log" ? 3 : 4));
    this.frame.key.querySelectorAll("b").forEach((value, place) => {
      setText(value, values[place]);
      // It never shrinks, or the legend would wrap and unwrap during play.
      if (values[place].length > (parseInt(value.style.minWidth) || 0))
        value.style.minWidth = `${values[place].length}ch`;
    });
    const readings = data.map(({ label }, place) => `${label} ${values[place]}`.trim()).join(", ");
    this.frame.setTitle(
      plot.title,
      `${plot.title} against ${plot.x.label ?? "x"}: ${plot.empty ?? readings}`,
    );
  }

  private sampleAt(event: MouseEvent): number | null {
    const { plot, laid, frame } = this;
    return plot && laid ? nearestSample(plot, laid.x.valueAt(pointerIn(event, frame.area)[0])) : null;
  }

  private hover(event: PointerEvent | null): void {
    const { plot, laid, frame } = this;
    const x = event && this.sampleAt(event);
    this.pointing = event;
    if (!plot || !laid || !event || x === null) {
      this.hairline.attr("d", null);
      return frame.hideTip();
    }
    this.hairline.attr("d", `M${laid.x.place(x)},${laid.box.top}V${laid.box.bottom}`);
    const rows = dataOf(plot).flatMap((series) => [
      swatch(series),
      html("span", {}, series.label),
      html("b", {}, readingAt(series, x, 6) || "–"),
    ]);
    frame.showTip(event, `${plot.x.label ?? "x"} ${numberText(x, 7)}`, ...rows);
  }
}

export function swatch(look: Look): SVGSVGElement {
  const svg = create("svg").node() as SVGSVGElement;
  drawShapes(svg, { x: 0, y: 0, width: SWATCH_WIDTH, height: 10 }, swatchShapes(look, [0, 5], SWATCH_WIDTH));
  svg.classList.add("swatch");
  svg.ariaHidden = "true";
  return svg;
}

function keyEntry(series: Series, { title }: LinePlot): HTMLElement {
  const { label, run } = series;
  const name = label !== title && html("span", { class: run === undefined ? null : "run-label" }, label);
  return html("span", { class: "key-entry" }, swatch(series), name, html("b"));
}
