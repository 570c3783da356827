import { interpolateRgb, piecewise, quantize, range, rgb, type RGBColor } from "d3";
import type { HeatMap, Names } from "../../src/protocol";
import { setAttribute } from "../dom";
import type { ErrorScale } from "../stage/colour-scales";
import { shorten } from "../stage/labels/text";
import type { Box, Tick } from "./axes";
import { CHARACTER_WIDTH } from "./chart-frame";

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

const SHADES = 64;
/** Under 1, so that an error a hundredth of the worst can still be seen. */
const GAMMA = 0.6;

const ramps = new WeakMap<ErrorScale, RGBColor[]>();

/**
 * The stage's colours, stretched over what one heat map holds. The stage's own scale spans three decades,
 * on which the few per cent that a pass takes off a chain's error would not show.
 */
export class HeatColours {
  /** At both ends of the scale: the largest finite error, or `least`, so that rounding stays grey. */
  readonly limit: number;
  private readonly ramp: RGBColor[];
  private readonly invalid: RGBColor;

  constructor(values: Float32Array, errorScale: ErrorScale, least: number) {
    let limit = least;
    for (const value of values)
      if (Math.abs(value) > limit && Number.isFinite(value)) limit = Math.abs(value);
    this.limit = limit;
    this.invalid = rgb(errorScale.fill(NaN));
    this.ramp =
      ramps.get(errorScale) ??
      quantize<string>(piecewise(interpolateRgb, errorScale.fills.slice(0, -1)), 2 * SHADES + 1).map(
        (shade) => rgb(shade),
      );
    ramps.set(errorScale, this.ramp);
  }

  of(error: number): RGBColor {
    if (!Number.isFinite(error)) return this.invalid;
    const level = Math.sign(error) * (Math.abs(error) / this.limit) ** GAMMA;
    return this.ramp[SHADES + Math.round(SHADES * level)];
  }

  /** Evenly spaced from the most compressed to the most stretched. */
  stops(): string[] {
    return this.ramp.filter((_, shade) => shade % 16 === 0).map(String);
  }
}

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
