import { bisectRight } from "d3";
import { solvedBelow, startOfPass, isInPass, type HeatMap } from "../../src/protocol";
import type { Component, ViewContext } from "../component";
import { html, setAttribute, setText, show } from "../dom";
import { countText, numberText } from "../numbers";
import type { ViewData } from "../view-data";
import { pointerIn } from "../zoom";
import { layAxis } from "./axes";
import { ChartFrame, LETTERING } from "./chart-frame";
import { HeatColours, heatGrid, paintHeat, rowLabels, type HeatPicture } from "./heat-picture";
import { lastPass, passOnShow } from "./run-series";

/** A row of the map, after this many passes. */
interface Cell {
  readonly row: number;
  readonly pass: number;
}

type Outline = { readonly kind: string } & Readonly<Record<"x" | "y" | "w" | "h", number>>;

const TITLE = "Errors";
const LABEL = "Heat map of constraints by passes";

/** Each constraint's residual after each pass. A cell leads to that constraint's projection in that pass. */
export class HeatMapChart implements Component {
  readonly frame = new ChartFrame(() => this.redraw());
  readonly element = this.frame.element;
  private readonly canvas = html("canvas");
  private readonly outlines = this.frame.layer("chart-marks");
  private readonly empty = html("p", { class: "empty" }, "No constraint to map");
  private readonly ramp = html("span", { class: "heat-ramp" });
  private readonly ends = [html("span"), html("span")];
  private data?: ViewData;
  private laid?: HeatPicture & { heat: HeatMap; last: number };
  private pointed: Cell | null = null;

  constructor(private readonly context?: ViewContext) {
    const { area } = this.frame;
    this.frame.key.append(this.ends[0], this.ramp, this.ends[1]);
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

  update(data: ViewData): void {
    this.data = data;
    this.redraw();
  }

  get picture(): HeatPicture | undefined {
    return this.laid;
  }

  private redraw(): void {
    const { data, frame } = this;
    if (!data) return;
    const { heat, pass } = data.run.passes;
    const hasRows = heat.rows > 0;
    show(frame.area, hasRows);
    if (!hasRows) show(frame.key, false);
    show(this.empty, !hasRows);
    frame.setTitle(TITLE, LABEL);
    if (!hasRows || !frame.hasRoom) return void (this.laid = undefined);

    const last = lastPass(data.topology, data.run.passes);
    const [top, bottom] = [4, frame.height - 17];
    const labels = rowLabels(heat, data.constraintNames, top, bottom, frame.width);
    const left = Math.round(
      8 + Math.max(...[{ text: "0000" }, ...labels].map(({ text }) => LETTERING.widthOf(text))),
    );
    const box = { left, right: Math.floor(frame.width - 5), top, bottom };
    const grid = heatGrid(heat, pass, last, { width: box.right - left, height: bottom - top });
    this.laid = {
      heat,
      grid,
      box,
      last,
      colours: new HeatColours(grid.values, data.errorScale, solvedBelow(data.topology)),
    };

    const half = (box.right - left) / (last + 1) / 2;
    const x = layAxis({ whole: true, include: [0, last] }, [], [left + half, box.right - half], 52);
    frame.drawAxes(box, x.ticks, labels, "pass", false);
    paintHeat(this.canvas, this.laid);
    this.drawKey(this.laid);
    show(frame.key, this.laid.colours.limit > solvedBelow(data.topology));
    this.drawMarks();
  }

  private drawKey({ colours }: HeatPicture): void {
    const limit = numberText(colours.limit, 2);
    setText(this.ends[0], `−${limit}`);
    setText(this.ends[1], `+${limit}`);
    this.ramp.style.background = `linear-gradient(to right, ${colours.stops().join()})`;
  }

  private drawMarks(): void {
    const { laid, data, pointed } = this;
    if (!laid || !data) return;
    const { box, heat, last } = laid;
    const [width, height] = [(box.right - box.left) / (last + 1), (box.bottom - box.top) / heat.rows];
    const span = (kind: string, pass: number, passes: number, row: number, rows: number): Outline => {
      const [w, h] = [Math.max(3, passes * width), Math.max(3, rows * height)];
      const [x, y] = [box.left + (pass + passes / 2) * width, box.top + (row + rows / 2) * height];
      return { kind, x: x - w / 2, y: y - h / 2, w, h };
    };
    const done = passOnShow(data.topology, data.run);
    const sampled = data.run.passes.pass.at(-1) ?? 0;
    const next = this.nextCell();
    const { selection } = data.snapshot;
    const selected = selection?.item.sort === "constraint" ? this.rowOf(selection.item.index) : -1;
    const outlines = [
      done < sampled && span("ahead", done + 1, sampled - done, 0, heat.rows),
      selected >= 0 && span("chosen", 0, last + 1, selected, 1),
      next !== null && span("next", next.pass, 1, next.row, 1),
      pointed !== null && span("pointed", pointed.pass, 1, pointed.row, 1),
    ].filter((mark) => mark !== false);
    this.outlines
      .selectAll("rect")
      .data(outlines)
      .join("rect")
      .attr("class", ({ kind }) => kind)
      .attr("x", ({ x }) => x)
      .attr("y", ({ y }) => y)
      .attr("width", ({ w }) => w)
      .attr("height", ({ h }) => h);
  }

  private rowOf(constraint: number): number {
    const heat = this.laid?.heat;
    return heat && constraint >= 0 ? Math.floor(heat.constraints.indexOf(constraint) / heat.perRow) : -1;
  }

  private nextCell(): Cell | null {
    if (!this.laid || !this.data || !isInPass(this.data.run.cursor)) return null;
    const cell = {
      row: this.rowOf(this.data.run.next?.constraint ?? -1),
      pass: this.data.run.cursor.pass + 1,
    };
    return cell.row >= 0 && cell.pass <= this.laid.last ? cell : null;
  }

  private constraintOf({ row }: Cell): number {
    return this.laid?.heat.constraints[row * this.laid.heat.perRow] ?? -1;
  }

  private describe(cell: Cell): string {
    if (!this.laid || !this.data) return "";
    const { heat } = this.laid;
    const { pass } = this.data.run.passes;
    const id = this.data.constraintNames.at(this.constraintOf(cell)) + (heat.perRow > 1 ? " on" : "");
    if (!(cell.pass <= (pass.at(-1) ?? -1))) return `${id}, pass ${countText(cell.pass)}`;
    const value = numberText(
      heat.values[Math.max(0, bisectRight(pass, cell.pass) - 1) * heat.rows + cell.row],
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
    this.context?.stage.setHover(cell && { sort: "constraint", index: this.constraintOf(cell) });
    this.drawMarks();
  }

  private pick(cell: Cell | null): void {
    if (!cell || !this.data) return;
    const cursor = startOfPass(this.data.run.passes, Math.max(0, cell.pass - 1));
    this.context?.send({ type: "seek", cursor, constraint: this.constraintOf(cell) });
  }

  private onKey(event: KeyboardEvent): void {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!this.laid || (!move && event.key !== "Enter")) return;
    event.preventDefault();
    const from = this.pointed ?? this.nextCell() ?? { row: 0, pass: 0 };
    if (!move) return this.pick(from);
    const cell = {
      pass: Math.max(0, Math.min(this.laid.last, from.pass + move[0])),
      row: Math.max(0, Math.min(this.laid.heat.rows - 1, from.row + move[1])),
    };
    this.point(cell);
    this.context?.announce(this.describe(cell));
  }
}
