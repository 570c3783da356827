import { bisectRight } from "d3";
import { startOfPass } from "../../src/protocol";
import type { Component, ViewContext } from "../component";
import { fill, html, setAttribute, setText, show } from "../dom";
import { countText, numberText, signedText } from "../numbers";
import { fontMeasure } from "../stage/draw/canvas";
import { shorten } from "../stage/labels/text";
import { drawShapes } from "../stage/draw/svg";
import { runTitle } from "../stage/run-titles";
import { runColor } from "../stage/palette";
import { TopologyInfo } from "../stage/topology-info";
import type { ViewData } from "../view-data";
import { pointerIn } from "../zoom";
import { ChartFrame, LETTERING } from "./chart-frame";
import {
  heatMarks,
  itemOfRow,
  lastColumn,
  layHeat,
  nextCell,
  paintHeat,
  type Cell,
  type LaidHeat,
} from "./heat-picture";
import { swatch } from "./line-chart";
import { clipOf } from "./plot-shapes";
import { runLook } from "./run-series";

/** The error scale from end to end. */
export class HeatKey {
  private readonly parts = [html("span"), html("span", { class: "heat-ramp" }), html("span")];
  readonly element = html("span", { class: "key-entry" }, ...this.parts);

  update({ errorScale: { limit, strokes } }: ViewData): void {
    setText(this.parts[0], signedText(-limit));
    this.parts[1].style.background = `linear-gradient(to right, ${strokes.filter((_, shade) => shade % 8 === 0).join()})`;
    setText(this.parts[2], signedText(limit));
  }
}

/** Each constraint's and contact's residual after each pass of one run. A cell leads to its projection in that pass. */
export class HeatMapChart implements Component {
  readonly frame = new ChartFrame(() => this.redraw());
  readonly element = this.frame.element;
  private readonly canvas = html("canvas");
  private readonly marks = this.frame.layer("chart-marks").append("svg").node() as SVGSVGElement;
  private readonly empty = html("p", { class: "empty" }, "No constraint to map");
  private readonly key = new HeatKey();
  private readonly name = html("span");
  private widthOf = LETTERING.widthOf;
  private data?: ViewData;
  private laid?: LaidHeat;
  private pointed: Cell | null = null;

  constructor(private readonly context: ViewContext) {
    const { area } = this.frame;
    this.frame.key.append(this.key.element);
    area.prepend(this.canvas);
    this.element.append(this.empty);
    area.classList.add("pickable", "heat-map");
    setAttribute(area, "role", "application");
    setAttribute(
      area,
      "aria-description",
      "Arrow keys move from cell to cell. Enter goes to its projection.",
    );
    area.tabIndex = 0;
    area.addEventListener("pointermove", (event) => this.point(this.cellAt(event), event));
    for (const type of ["pointerleave", "blur"]) area.addEventListener(type, () => this.point(null));
    area.addEventListener("click", (event) => this.pick(this.cellAt(event)));
    area.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** The data is about the run to map. */
  update(data: ViewData): void {
    const { frame, element } = this;
    const { scene, topology, palette, place } = data;
    const compared = scene.runs.length > 1;
    if (scene !== this.data?.scene || palette !== this.data.palette) {
      const measure = fontMeasure(palette.font);
      const name = runTitle(topology, place);
      this.widthOf = (text) => measure(text, LETTERING.size, true);
      fill(frame.title, compared && swatch(runLook(palette, place)), this.name);
      setAttribute(frame.title, "title", compared ? name : null);
      setAttribute(
        frame.area,
        "aria-label",
        `Heat map of constraints by passes${compared ? `: ${name}` : ""}`,
      );
      element.classList.toggle("of-run", compared);
      element.style.setProperty("--run", runColor(palette, place));
    }
    setAttribute(element, "aria-current", (compared && place === data.snapshot.inspected) || null);
    const hasRows = data.run.passes.heat.rows > 0;
    show(frame.area, hasRows);
    show(frame.key, hasRows && !compared);
    show(this.empty, !hasRows);
    this.key.update(data);
    this.data = data;
    this.redraw();
  }

  private redraw(): void {
    const { data, frame } = this;
    // A name keeps to one line, so that the maps line up.
    const name = data && data.scene.runs.length > 1 ? runTitle(data.topology, data.place) : "Errors";
    setText(this.name, frame.width > 0 ? shorten(name, frame.width - 30, this.widthOf) : name);
    if (!data?.run.passes.heat.rows || !frame.hasRoom) return void (this.laid = undefined);
    const { box, x, y } = (this.laid = layHeat(data, lastColumn(data), frame.room, LETTERING));
    frame.drawAxes(box, x, y, "pass", false);
    paintHeat(this.canvas, this.laid, data.errorScale);
    this.drawMarks();
  }

  private drawMarks(): void {
    const { laid, data } = this;
    if (laid && data) drawShapes(this.marks, clipOf(laid.box), heatMarks(data, laid, this.pointed));
  }

  private describe(cell: Cell): string {
    if (!this.laid || !this.data) return "";
    const { heat } = this.laid;
    const { pass } = this.data.run.passes;
    const item = itemOfRow(heat, cell.row);
    // A contact's error is its depth, which has the colour of compression.
    const [perRow, sign] = item.sort === "contact" ? [heat.contactsPerRow, -1] : [heat.perRow, 1];
    const id = TopologyInfo.of(this.data.topology).nameOf(item) + (perRow > 1 ? " on" : "");
    if (!(cell.pass <= (pass.at(-1) ?? -1))) return `${id}, pass ${countText(cell.pass)}`;
    const value = numberText(
      0 + sign * heat.values[Math.max(0, bisectRight(pass, cell.pass) - 1) * heat.rows + cell.row],
      3,
    );
    return `${id}, ${cell.pass === 0 ? "at the start" : `pass ${countText(cell.pass)}`}: ${value}`;
  }

  private cellAt(event: MouseEvent): Cell | null {
    if (!this.laid) return null;
    const { box, heat, last } = this.laid;
    const [x, y] = pointerIn(event, this.frame.area);
    const [across, down] = [(x - box.left) / (box.right - box.left), (y - box.top) / (box.bottom - box.top)];
    if (across < 0 || across >= 1 || down < 0 || down >= 1) return null;
    return { row: Math.floor(down * heat.rows), pass: Math.floor(across * (last + 1)) };
  }

  private point(cell: Cell | null, event?: MouseEvent): void {
    const { left, width } = this.frame.area.getBoundingClientRect();
    if (cell) this.frame.showTip(event ?? { clientX: left + width / 2 }, this.describe(cell));
    else this.frame.hideTip();
    if (cell?.row === this.pointed?.row && cell?.pass === this.pointed?.pass) return;
    this.pointed = cell;
    this.context.stage.setHover(
      cell && this.laid ? itemOfRow(this.laid.heat, cell.row) : null,
      this.data?.place,
    );
    this.drawMarks();
  }

  private pick(cell: Cell | null): void {
    if (!cell || !this.data || !this.laid) return;
    const { scene, run, place } = this.data;
    const item = itemOfRow(this.laid.heat, cell.row);
    const cursor = startOfPass(run.passes, Math.max(0, cell.pass - 1));
    this.context.send({ type: "select", revision: scene.revision, item, run: place });
    this.context.send({ type: "seek", cursor, before: item, run: place });
  }

  private onKey(event: KeyboardEvent): void {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!this.laid || !this.data || (!move && event.key !== "Enter")) return;
    event.preventDefault();
    const from = this.pointed ?? nextCell(this.data, this.laid) ?? { row: 0, pass: 0 };
    if (!move) return this.pick(from);
    const cell = {
      pass: Math.max(0, Math.min(this.laid.last, from.pass + move[0])),
      row: Math.max(0, Math.min(this.laid.heat.rows - 1, from.row + move[1])),
    };
    this.point(cell);
    this.context.announce(this.describe(cell));
  }
}
