import { range, rgb, type RGBColor } from "d3";
import { isInPass, type AnyItem, type HeatMap } from "../../src/protocol";
import { setAttribute } from "../dom";
import { itemAtWork } from "../stage/annotations/steps";
import type { ErrorScale } from "../stage/colour-scales";
import { shorten } from "../stage/labels/text";
import { rectangle, type Path, type Style } from "../stage/shapes";
import { TopologyInfo } from "../stage/topology-info";
import { selectedItem, type ViewData } from "../view-data";
import { layAxis, type Box, type Lettering, type Tick } from "./axes";
import { lastPass, passOnShow, roundUp } from "./run-series";

/** A row of the map, after this many passes. */
export interface Cell {
  readonly row: number;
  readonly pass: number;
}

/** A heat map at no more cells than there are pixels for. */
export interface HeatGrid {
  readonly columns: number;
  readonly rows: number;
  /** The columns from this one on lie beyond the last sample. */
  readonly filled: number;
  /** Column by column: the worst residual of all that a cell covers. */
  readonly values: Float32Array;
}

/** Columns stand for the passes 0 to `lastPass`. Between samples, the earlier one holds. */
export function heatGrid(
  heat: HeatMap,
  pass: Float64Array,
  lastPass: number,
  room: { readonly width: number; readonly height: number },
): HeatGrid {
  const columns = Math.max(1, Math.min(lastPass + 1, Math.floor(room.width)));
  const rows = Math.max(1, Math.min(heat.rows, Math.floor(room.height)));
  const values = new Float32Array(columns * rows);
  let filled = 0;
  for (let sample = 0; sample < pass.length; sample++) {
    const column = Math.floor((pass[sample] * columns) / (lastPass + 1));
    for (; filled > 0 && filled < column; filled++)
      values.copyWithin(filled * rows, (filled - 1) * rows, filled * rows);
    filled = column + 1;
    for (let row = 0; row < heat.rows; row++) {
      const cell = column * rows + Math.floor((row * rows) / heat.rows);
      const value = heat.values[sample * heat.rows + row];
      if (Number.isNaN(value) || Math.abs(value) > Math.abs(values[cell])) values[cell] = value;
    }
  }
  return { columns, rows, filled, values };
}

export interface LaidHeat {
  readonly heat: HeatMap;
  /** The pass of the last column. */
  readonly last: number;
  readonly grid: HeatGrid;
  readonly box: Box;
  readonly x: readonly Tick[];
  readonly y: readonly Tick[];
}

/** `room.left` is where the rows' ids may begin. */
export function layHeat(data: ViewData, last: number, room: Box, lettering: Lettering): LaidHeat {
  const { heat, pass } = data.run.passes;
  const y = rowLabels(heat, (item) => TopologyInfo.of(data.topology).nameOf(item), room, lettering);
  const left = Math.round(room.left + 7 + Math.max(...y.map(({ text }) => lettering.widthOf(text))));
  const box = { ...room, left };
  const grid = heatGrid(heat, pass, last, { width: box.right - left, height: box.bottom - box.top });
  const half = (box.right - left) / (last + 1) / 2;
  const spec = { whole: true, include: [0, last] };
  const { ticks } = layAxis(spec, [], [left + half, box.right - half], 4 * lettering.size);
  return { heat, last, grid, box, x: ticks, y };
}

/** Where a run's map ends. The runs of a still solve share an axis, so that their maps can be compared. */
export function lastColumn(data: ViewData): number {
  return data.topology.world ? lastPass(data.topology, data.run.passes) : roundUp(1 + lastSampled(data));
}

export function lastSampled({ snapshot }: ViewData): number {
  return Math.max(...snapshot.runs.map(({ passes }) => passes.pass.at(-1) ?? 0));
}

/** A builder's ids are cut to their number, "[12]". Of a wide map, other ids may take this much. */
const LABEL_SHARE = 0.35;

/** As many of the rows' ids as fit. */
export function rowLabels(
  heat: HeatMap,
  nameOf: (item: AnyItem) => string,
  room: Box,
  { size, widthOf }: Lettering,
): Tick[] {
  const unit = (room.bottom - room.top) / heat.rows;
  const round =
    [2, 5, 10, 20, 25, 50].find((step) => step * unit >= 1.4 * size) ?? Math.ceil((2 * size) / unit);
  return range(0, heat.rows, unit >= size + 1 ? 1 : round).map((row) => {
    const item = itemOfRow(heat, row);
    const id = nameOf(item);
    const short = item.sort === "contact" ? id : (/(bend)?\[\d+\]$/.exec(id)?.[0] ?? id);
    const text = shorten(short, LABEL_SHARE * (room.right - room.left), widthOf);
    return { at: room.top + (row + 0.5) * unit, text: text || (item.sort === "contact" ? "contact" : "") };
  });
}

function firstContactRow({ constraints, perRow }: HeatMap): number {
  return Math.ceil(constraints.length / perRow);
}

/** The first of those that a row covers. */
export function itemOfRow(heat: HeatMap, row: number): AnyItem {
  const place = row - firstContactRow(heat);
  return place < 0
    ? { sort: "constraint", index: heat.constraints[row * heat.perRow] }
    : { sort: "contact", index: heat.contacts[place * heat.contactsPerRow] };
}

/** -1 if it has none. */
function rowOf(heat: HeatMap, item: AnyItem | null): number {
  if (item?.sort === "constraint") return Math.floor(heat.constraints.indexOf(item.index) / heat.perRow);
  const place = item?.sort === "contact" ? heat.contacts.indexOf(item.index) : -1;
  return place < 0 ? -1 : firstContactRow(heat) + Math.floor(place / heat.contactsPerRow);
}

/** The cell that the run's next projection works on. */
export function nextCell({ run }: ViewData, { heat, last }: LaidHeat): Cell | null {
  const cell = { row: rowOf(heat, itemAtWork(run)), pass: run.cursor.pass + 1 };
  return isInPass(run.cursor) && cell.row >= 0 && cell.pass <= last ? cell : null;
}

/** A veil over the passes still to come, and outlines of the selected row, the next cell and the one pointed at. */
export function heatMarks(data: ViewData, laid: LaidHeat, pointed: Cell | null = null): Path[] {
  const { box, heat, last } = laid;
  const { palette, topology, run } = data;
  const [across, down] = [(box.right - box.left) / (last + 1), (box.bottom - box.top) / heat.rows];
  const span = ({ pass, row }: Cell, passes: number, rows: number, style: Style): Path => {
    const [width, height] = [Math.max(3, passes * across), Math.max(3, rows * down)];
    const [x, y] = [box.left + (pass + passes / 2) * across, box.top + (row + rows / 2) * down];
    return rectangle({ x: x - width / 2, y: y - height / 2, width, height }, { width: 1.5, ...style });
  };
  const [done, sampled] = [passOnShow(topology, run), run.passes.pass.at(-1) ?? 0];
  const [next, selected] = [nextCell(data, laid), rowOf(heat, selectedItem(data))];
  const veil = { fill: palette.background, opacity: 0.6 };
  return [
    done < sampled && span({ pass: done + 1, row: 0 }, sampled - done, heat.rows, veil),
    selected >= 0 && span({ pass: 0, row: selected }, last + 1, 1, { stroke: palette.selection }),
    next !== null && span(next, 1, 1, { stroke: palette.next }),
    pointed !== null && span(pointed, 1, 1, { stroke: palette.foreground }),
  ].filter((mark) => mark !== false);
}

const channels = new WeakMap<ErrorScale, RGBColor[]>();

/** One pixel for each cell, stretched over the box. */
export function paintHeat(canvas: HTMLCanvasElement, { grid, box }: LaidHeat, scale: ErrorScale): void {
  const { columns, rows, filled, values } = grid;
  const shades = channels.get(scale) ?? scale.strokes.map((stroke) => rgb(stroke));
  channels.set(scale, shades);
  const image = new ImageData(columns, rows);
  for (let cell = 0; cell < filled * rows; cell++) {
    const { r, g, b } = shades[scale.shade(values[cell])];
    const at = 4 * ((cell % rows) * columns + Math.floor(cell / rows));
    image.data[at] = r;
    image.data[at + 1] = g;
    image.data[at + 2] = b;
    image.data[at + 3] = 255;
  }
  setAttribute(canvas, "width", columns);
  setAttribute(canvas, "height", rows);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  const [left, top, width, height] = [box.left, box.top, box.right - box.left, box.bottom - box.top].map(
    (px) => `${px}px`,
  );
  Object.assign(canvas.style, { left, top, width, height });
}

/** Rectangles that only abut show seams once they are scaled. */
const OVERLAP = 0.6;

/** The same as rectangles, for a file. Equal neighbours in a column are one. */
export function heatCells({ grid, box }: LaidHeat, scale: ErrorScale): Path[] {
  const [across, down] = [(box.right - box.left) / grid.columns, (box.bottom - box.top) / grid.rows];
  return range(grid.filled).flatMap((column) => {
    const fills = range(grid.rows).map((row) => scale.stroke(grid.values[column * grid.rows + row]));
    const starts = range(grid.rows).filter((row) => fills[row] !== fills[row - 1]);
    return starts.map((row, i) => {
      const [x, y] = [box.left + column * across, box.top + row * down];
      const height = ((starts[i + 1] ?? grid.rows) - row) * down + OVERLAP;
      return rectangle({ x, y, width: across + OVERLAP, height }, { fill: fills[row] });
    });
  });
}
