import { create, max, range } from "d3";
import { startOfPass, type Mode, type ModeSplit, type ModesQuestion } from "../../src/protocol";
import { LineChart, swatch } from "../charts/line-chart";
import {
  modeByConstraint,
  modeLook,
  modePlot,
  modesCaption,
  modesQuestion,
  rateText,
  tenfoldText,
} from "../charts/mode-plot";
import { passOnShow } from "../charts/run-series";
import type { ViewContext } from "../component";
import { walkWithArrows } from "../controls/segments";
import { fill, html, setAttribute, setText, show } from "../dom";
import { plotsFigure, subjectOf } from "../export/figures";
import type { Overlay } from "../stage/draw-input";
import { aboutRun, type ViewData } from "../view-data";
import "./modes-page.css";

const ROW = 17;
/** From this shape of room on, the chart stands beside the rows. Under them, it needs so much height. */
const [WIDE, CHART] = [{ width: 430, aspect: 1.9 }, 78];
const MOST_BARS = 40;

/** The page of the plots that splits the inspected run's residual into modes. It asks for them only while it is on show. */
export class ModesPage {
  readonly element = html("div", { class: "modes", hidden: true });
  caption = "";
  private readonly chart = new LineChart();
  private readonly rows = html("div", { class: "mode-rows", role: "radiogroup", "aria-label": "Modes" });
  private readonly note = html("p", { class: "modes-note", role: "status" });
  private asked: string | null = null;
  /** The latest answer. It stays up, dimmed, until the next comes. */
  private answered?: { readonly key: string; readonly answer: ModeSplit | string };
  private listed: readonly Mode[] = [];
  private listedIn?: ViewData["palette"];
  /** Places among the rows. */
  private chosen = 0;
  private pointed: number | null = null;
  private overlay: Overlay | null = null;
  private room = { width: 0, height: 0 };

  constructor(
    private readonly context: ViewContext,
    private readonly redraw: () => void,
  ) {
    this.element.append(this.rows, this.chart.element, this.note);
    walkWithArrows(this.rows);
    this.rows.addEventListener("pointerleave", () => this.point(null));
    context.listen((message) => {
      if (message.type !== "modes" || message.key !== this.asked) return;
      this.answered = message;
      redraw();
    });
    context.moreFigures.push((data) => {
      const about = aboutRun(data);
      const { key, answer } = this.answered ?? {};
      if (typeof answer !== "object" || key !== modesQuestion(about).key) return [];
      const chosen = this.listed[this.chosen] ?? answer.modes[0];
      const remarks = [modesCaption(answer, chosen, answer.modes.length)];
      const plot = { ...modePlot(about, answer, chosen, true), remarks };
      return [{ ...plotsFigure("Modes", about, [plot]), subject: subjectOf(about) }];
    });
    new ResizeObserver(([{ contentRect }]) => {
      this.room = contentRect;
      if (contentRect.width > 0) return redraw();
      this.ask(null);
      this.setOverlay(null);
    }).observe(this.element);
  }

  /** `data` is about the inspected run. */
  update(data: ViewData): void {
    if (this.room.width === 0) return;
    const question = modesQuestion(data);
    const isMoving = data.playing && data.topology.world !== null;
    const isCurrent = this.answered?.key === question.key;
    this.ask(isMoving || isCurrent ? null : question);
    const answer = isMoving
      ? "Pause to see the modes of a substep."
      : (this.answered?.answer ?? "Finding the modes…");
    this.element.classList.toggle("waiting", !isCurrent && !isMoving);
    show(this.note, typeof answer === "string");
    for (const part of [this.rows, this.chart.element]) show(part, typeof answer !== "string");
    if (typeof answer === "string") {
      setText(this.note, answer);
      this.caption = "";
      this.setOverlay(null);
    } else if (isCurrent) this.draw(data, answer);
  }

  private ask(question: ModesQuestion | null): void {
    if ((question?.key ?? null) === this.asked) return;
    this.asked = question?.key ?? null;
    this.context.send({ type: "modes", question });
  }

  private draw(data: ViewData, whole: ModeSplit): void {
    const { topology, run, palette, place } = data;
    const { width, height } = this.room;
    const isWide = width >= WIDE.width && width >= WIDE.aspect * height;
    this.element.classList.toggle("wide", isWide);
    // Where they do not all fit, the slowest and the fastest make the point.
    const most = Math.max(2, Math.floor((height - (isWide ? 0 : CHART)) / ROW) - 1);
    const modes = whole.modes.filter((_, row) => row < most - 1 || row === whole.modes.length - 1);
    const split = { ...whole, modes };
    if (modes.length !== this.listed.length || modes[0] !== this.listed[0] || palette !== this.listedIn)
      this.list(data, split);

    this.chosen = Math.min(this.chosen, modes.length - 1);
    const drawn = Math.min(this.pointed ?? this.chosen, modes.length - 1);
    const mode = modes[drawn];
    this.rows.querySelectorAll("button").forEach((button, row) => {
      setAttribute(button, "aria-checked", row === this.chosen);
      setAttribute(button, "tabindex", row === this.chosen ? 0 : -1);
      button.querySelector(".swatch")?.replaceWith(swatch(modeLook(palette, row, row === drawn)));
    });
    const onPick = (pass: number): void =>
      this.context.send({ type: "seek", cursor: startOfPass(run.passes, pass), run: place });
    this.chart.draw({ ...modePlot(data, split, mode), onPick });
    this.caption = modesCaption(split, mode, modes.length);

    const valuesAt = (pass: number): Float64Array =>
      modeByConstraint(split, mode, pass, topology.constraintCount);
    const now = passOnShow(topology, run);
    const values = valuesAt(now);
    const label = `mode ${mode.rank}${now < split.pass[0] ? ` at pass ${split.pass[0]}` : ""}`;
    // The scale stays that of the start, so that the mode is seen to fade.
    const limit = max([...valuesAt(0), ...values], Math.abs);
    this.setOverlay({ run: place, values: { label, unit: "", values, limit, bars: true } });
  }

  private list({ topology, palette }: ViewData, split: ModeSplit): void {
    [this.listed, this.listedIn] = [split.modes, palette];
    const focused = [...this.rows.children].findIndex((row) => row === document.activeElement);
    const cells = (...texts: string[]): HTMLElement[] => texts.map((text) => html("span", {}, text));
    const buttons = split.modes.map((mode, row) => {
      const [rate, tenfold] = [rateText(mode, split), tenfoldText(mode)];
      const look = modeLook(palette, row, false);
      const button = html(
        "button",
        { role: "radio", "aria-label": `Mode ${mode.rank}: rate ${rate}, tenfold fall: ${tenfold}` },
        html("span", {}, swatch(look), String(mode.rank)),
        smallShape(modeByConstraint(split, mode, 0, topology.constraintCount), look.color),
        ...cells(rate, tenfold),
      );
      button.addEventListener("pointermove", () => this.point(row));
      button.addEventListener("click", () => {
        [this.chosen, this.pointed] = [row, null];
        this.redraw();
      });
      return button;
    });
    const head = html("div", { "aria-hidden": true }, ...cells("Mode", "Shape", "Rate", "Tenfold in"));
    fill(this.rows, head, ...buttons);
    buttons[focused - 1]?.focus();
  }

  private point(row: number | null): void {
    if (row === this.pointed) return;
    this.pointed = row;
    this.redraw();
  }

  private setOverlay(overlay: Overlay | null): void {
    if (overlay) this.context.stage.setOverlay(overlay);
    else if (this.overlay) this.context.stage.removeOverlay(this.overlay);
    this.overlay = overlay;
  }
}

/** A bar for each constraint, in the order of the text. Where there are many, a bar spans the values of several. */
function smallShape(byConstraint: Float64Array, color: string): SVGSVGElement {
  const values = byConstraint.filter((value) => !Number.isNaN(value));
  const [count, limit] = [Math.min(values.length, MOST_BARS), max(values, Math.abs) || 1];
  const spans = range(count).map((bar) => {
    const own = values.subarray((bar * values.length) / count, ((bar + 1) * values.length) / count);
    return [Math.max(0, ...own) / limit, Math.min(0, ...own) / limit];
  });
  const gap = count < MOST_BARS ? 0.1 : 0;
  const bars = spans.map(([high, low], bar) => `M${bar + gap},${-high}h${1 - 2 * gap}V${-low}H${bar + gap}z`);
  const svg = create("svg")
    .attr("class", "mode-shape")
    .attr("viewBox", `0 -1 ${count} 2`)
    .attr("preserveAspectRatio", "none");
  svg.append("path").attr("class", "baseline").attr("d", `M0,0H${count}`);
  svg.append("path").attr("fill", color).attr("d", bars.join(""));
  return svg.node() as SVGSVGElement;
}
