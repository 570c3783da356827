import { range } from "d3";
import type { HeatMap, Names } from "../../src/protocol";
import { setAttribute } from "../dom";
import { shorten } from "../stage/labels/text";
import type { Tick } from "./axes";
import { CHARACTER_WIDTH, type Box } from "./chart-frame";
import type { HeatColours } from "./heat-colours";
import type { HeatGrid } from "./heat-grid";

export interface HeatPicture {
  readonly grid: HeatGrid;
  readonly colours: HeatColours;
  readonly box: Box;
}

const LABEL_CHARACTERS = 6;
/** Of a wide chart, longer ids may take this much. */
const LABEL_SHARE = 0.3;
/** Rectangles that only abut show seams once they are scaled. */
const OVERLAP = 0.3;

/** One pixel for each cell, stretched over the box. */
export function paintHeat(canvas: HTMLCanvasElement, { grid, colours, box }: HeatPicture): void {
  const { columns, rows, filled, values } = grid;
  const image = new ImageData(columns, rows);
  for (let cell = 0; cell < filled * rows; cell++) {
    const { r, g, b } = colours.of(values[cell]);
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

/** The attributes of SVG rectangles that show the same. Equal neighbours in a column are one. */
export function heatRectangles({ grid, colours, box }: HeatPicture): Record<string, string | number>[] {
  const [width, unit] = [(box.right - box.left) / grid.columns, (box.bottom - box.top) / grid.rows];
  return range(grid.filled).flatMap((column) => {
    const fills = range(grid.rows).map((row) => colours.of(grid.values[column * grid.rows + row]));
    const starts = range(grid.rows).filter((row) => fills[row] !== fills[row - 1]);
    return starts.map((row, i) => ({
      x: (box.left + column * width).toFixed(2),
      y: (box.top + row * unit).toFixed(2),
      width: (width + OVERLAP).toFixed(2),
      height: (((starts[i + 1] ?? grid.rows) - row) * unit + OVERLAP).toFixed(2),
      fill: fills[row].formatHex(),
    }));
  });
}

/** As many of the rows' ids as fit. A builder's are cut to their number: "[12]". */
export function rowLabels(heat: HeatMap, names: Names, top: number, bottom: number, width: number): Tick[] {
  const room = Math.max(LABEL_CHARACTERS, Math.floor((LABEL_SHARE * width) / CHARACTER_WIDTH));
  const unit = (bottom - top) / heat.rows;
  const round = [2, 5, 10, 20, 25, 50].find((step) => step * unit >= 16) ?? Math.ceil(22 / unit);
  return range(0, heat.rows, unit >= 12 ? 1 : round).map((row) => {
    const id = names.at(heat.constraints[row * heat.perRow]);
    const text =
      id.length > LABEL_CHARACTERS
        ? (/\[\d+\]$/.exec(id)?.[0] ?? shorten(id, room, ({ length }) => length))
        : id;
    return { at: top + (row + 0.5) * unit, text };
  });
}
