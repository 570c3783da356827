import { max, range } from "d3";
import { axisLabels, lettering, type Box, type ChartLabel, type Tick } from "../charts/axes";
import { heatCells, heatMarks, lastColumn, lastSampled, layHeat } from "../charts/heat-picture";
import { dataOf, readingAt, type LinePlot } from "../charts/line-plot";
import { clipOf, layPlot, swatchShapes } from "../charts/plot-shapes";
import { runLook } from "../charts/run-series";
import { signedText } from "../numbers";
import { SHADES } from "../stage/colour-scales";
import type { Point, Rect } from "../stage/geometry/plane";
import { runColor, type Palette } from "../stage/palette";
import { runTitle } from "../stage/run-titles";
import { rectangle, segments, type Pane, type Shape, type Text } from "../stage/shapes";
import { aboutRun, type ViewData } from "../view-data";
import { gridOf, MARGIN, paneOf, paragraph, textSizeOn, wrap, type Sheet } from "./figure";

const SWATCH = 26;

/** Writes what stands over a chart from the top down, and leaves the rest of its rectangle to the drawing. */
class Heading {
  readonly shapes: Shape[] = [];
  readonly size: number;
  readonly left: number;
  readonly width: number;
  y: number;

  constructor(
    private readonly rect: Rect,
    private readonly sheet: Sheet,
  ) {
    this.size = textSizeOn(rect);
    [this.left, this.width, this.y] = [rect.x + MARGIN, rect.width - 2 * MARGIN, rect.y + 6];
  }

  title(text: string): void {
    this.write(text, { size: this.size + 3, fill: this.sheet.palette.foreground, bold: true }, 2);
  }

  write(text: string, style: Pick<Text, "size" | "fill" | "bold">, most: number, indent = 0): void {
    const widthOf = (part: string): number => this.sheet.measure(part, style.size, style.bold);
    const lines = wrap(text, this.width - indent, widthOf, most);
    this.shapes.push(...paragraph(lines, [this.left + indent, this.y], style));
    this.y += lines.length * (style.size + 3) + 3;
  }

  /** With a strip under it for the numbers of the x axis. */
  get rest(): Box {
    const top = this.y + this.size / 2;
    const bottom = Math.max(top + 10, this.rect.y + this.rect.height - this.size - 10);
    return { left: this.left, right: this.left + this.width - 4, top, bottom };
  }
}

function textOf({ x, y, text, anchor, kind, color }: ChartLabel, size: number, palette: Palette): Text {
  return {
    type: "text",
    at: [x, y],
    text,
    anchor,
    size,
    fill: color ?? (kind ? palette.invalid : palette.muted),
  };
}

function drawAxes(
  box: Box,
  x: readonly Tick[],
  y: readonly Tick[],
  name: string,
  size: number,
  sheet: Sheet,
): Shape[] {
  const { palette, measure } = sheet;
  const marks = x.map(({ at }): [Point, Point] => [
    [at, box.bottom],
    [at, box.bottom + 3],
  ]);
  return [
    segments([across(box, box.bottom), ...marks], { stroke: palette.muted, width: 1 }),
    ...axisLabels(box, x, y, name, lettering(size, measure)).map((label) => textOf(label, size, palette)),
  ];
}

function across({ left, right }: Box, at: number): [Point, Point] {
  return [
    [left, at],
    [right, at],
  ];
}

function down({ top, bottom }: Box, at: number): [Point, Point] {
  return [
    [at, top],
    [at, bottom],
  ];
}

function wholeOf({ width, height }: Sheet): Rect {
  return { x: 0, y: 0, width, height };
}

export function drawPlots(plots: readonly LinePlot[], sheet: Sheet): Pane[] {
  const cells = gridOf(wholeOf(sheet), plots.length, ({ width, height }) => Math.min(width / 1.6, height));
  return plots.flatMap((plot, place) => drawPlot(plot, cells[place], sheet));
}

function drawPlot(plot: LinePlot, rect: Rect, sheet: Sheet): Pane[] {
  const { palette, measure } = sheet;
  const head = new Heading(rect, sheet);
  const { size } = head;
  head.title(plot.title);
  writeKey(plot, head, sheet);
  for (const remark of plot.remarks ?? []) head.write(remark, { size, fill: palette.muted }, 2);

  // A file gets no more samples, so its axis of frames or passes ends where they do.
  const ended = plot.x.include?.[0] === 0 ? { ...plot, x: { ...plot.x, include: [0] } } : plot;
  const { box, x, y, shapes, rules, notes } = layPlot(ended, head.rest, lettering(size, measure));
  const lines = { stroke: palette.muted, width: 1 };
  const behind = [
    segments(
      y.ticks.map(({ at }) => across(box, at)),
      { ...lines, opacity: 0.2 },
    ),
    segments(
      rules.map((at) => down(box, at)),
      { ...lines, dash: [3, 3] },
    ),
    ...drawAxes(box, x.ticks, y.ticks, plot.x.label ?? "", size, sheet),
  ];
  const written = notes.map((note) => ({ ...textOf(note, size, palette), halo: palette.background }));
  return [paneOf(rect, [...head.shapes, ...behind]), paneOf(clipOf(box), shapes), paneOf(rect, written)];
}

/** Each series' swatch, name and value on show, in as many lines as they take. */
function writeKey(plot: LinePlot, head: Heading, { palette, measure }: Sheet): void {
  const { size, left } = head;
  const widthOf = (text: string): number => measure(text, size);
  let x = left;
  for (const series of dataOf(plot)) {
    const value = readingAt(series, series.now, 4);
    const label = series.label === plot.title ? "" : series.label;
    const [name] = wrap(label, head.width - SWATCH - 10 - widthOf(value), widthOf, 1);
    const valueAt = SWATCH + 5 + (name ? widthOf(name) + 5 : 0);
    const width = valueAt + widthOf(value);
    if (x > left && x + width > left + head.width) [x, head.y] = [left, head.y + size + 3];
    head.shapes.push(
      ...swatchShapes(series, [x, head.y + 0.65 * size], SWATCH),
      ...paragraph([name], [x + SWATCH + 5, head.y], { size, fill: palette.foreground }),
      ...paragraph([value], [x + valueAt, head.y], { size, fill: palette.muted }),
    );
    x += width + 14;
  }
  head.y += size + 8;
}

/** Every run's heat map, under one key. */
export function drawHeatMaps(data: ViewData, sheet: Sheet): Pane[] {
  const { palette, measure } = sheet;
  const { runs } = data.scene;
  const head = new Heading(wholeOf(sheet), sheet);
  head.title("Each constraint's error, by pass");
  writeColourKey(data, head, sheet);
  const rest = { x: 0, y: head.y, width: sheet.width, height: sheet.height - head.y };
  const cells = gridOf(rest, runs.length, ({ width, height }) => Math.min(width, 1.3 * height));
  const maps = cells.map((cell, place) => {
    const about = aboutRun(data, place);
    const name = new Heading(cell, sheet);
    const { size } = name;
    if (runs.length > 1) {
      name.shapes.push(...swatchShapes(runLook(palette, place), [name.left, name.y + 0.65 * size], SWATCH));
      const text = runTitle(runs[place], place);
      name.write(text, { size, fill: palette.foreground }, cell.height > 110 ? 2 : 1, SWATCH + 5);
    }
    return { cell, about, name };
  });
  // Under names of one line and of two, the maps still line up.
  const drop = max(maps, ({ cell, name }) => name.y - cell.y) ?? 0;
  return [
    paneOf(wholeOf(sheet), head.shapes),
    ...maps.map(({ cell, about, name }) => {
      const { size, shapes } = name;
      if (about.run.passes.heat.rows === 0) {
        name.write("No constraint to map", { size, fill: palette.muted }, 2);
        return paneOf(cell, shapes);
      }
      const last = about.topology.world ? lastColumn(about) : lastSampled(data);
      const laid = layHeat(about, last, { ...name.rest, top: cell.y + drop }, lettering(size, measure));
      const axes = drawAxes(laid.box, laid.x, laid.y, "pass", size, sheet);
      return paneOf(cell, [
        ...shapes,
        ...heatCells(laid, data.errorScale),
        ...heatMarks(about, laid),
        ...axes,
      ]);
    }),
  ];
}

function writeColourKey({ errorScale }: ViewData, head: Heading, { palette }: Sheet): void {
  const { size, left, y } = head;
  const width = Math.min(head.width, 26 * size);
  const slab = width / (2 * SHADES + 1);
  const slabs = range(2 * SHADES + 1).map((shade) =>
    rectangle(
      { x: left + shade * slab, y, width: slab + 0.6, height: 8 },
      { fill: errorScale.strokes[shade] },
    ),
  );
  const numbers = errorScale.ticks().map((error): ChartLabel => {
    const level = errorScale.level(error);
    const anchor = level < -0.99 ? "start" : level > 0.99 ? "end" : "middle";
    return { x: left + (width * (1 + level)) / 2, y: y + size + 10, anchor, text: signedText(error, 3) };
  });
  head.shapes.push(...slabs, ...numbers.map((label) => textOf(label, size, palette)));
  head.y += size + 12;
}

export interface Bar {
  readonly name: string;
  /** From 0 to 1. */
  readonly share: number;
  readonly text: string;
}

export function drawBars(
  title: string,
  remarks: readonly string[],
  bars: readonly Bar[],
  sheet: Sheet,
): Pane[] {
  const { palette, measure } = sheet;
  const head = new Heading(wholeOf(sheet), sheet);
  head.title(title);
  for (const remark of remarks) head.write(remark, { size: head.size, fill: palette.muted }, 2);
  const { size, left, y: top } = head;
  const widest = (part: "name" | "text"): number => 8 + (max(bars, (bar) => measure(bar[part], size)) ?? 0);
  const [x, room] = [left + widest("name"), head.width - widest("name") - widest("text")];
  const row = Math.min(6 * size, (sheet.height - top) / bars.length);
  const style = { size, fill: palette.foreground };
  const shapes = bars.flatMap(({ name, share, text }, place) => {
    const middle = top + (place + 0.5) * row;
    return [
      ...paragraph([name], [left, middle - 0.65 * size], style),
      rectangle(
        { x, y: middle - row / 4, width: share * room, height: row / 2 },
        { fill: runColor(palette, 0) },
      ),
      ...paragraph([text], [x + share * room + 8, middle - 0.65 * size], style),
    ];
  });
  return [paneOf(wholeOf(sheet), [...head.shapes, ...shapes])];
}
