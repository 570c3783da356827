import { dataOf, readingAt, type LinePlot } from "../charts/line-plot";
import { clipOf, layPlot, swatchShapes } from "../charts/plot-shapes";
import { svgText } from "../stage/draw/svg";
import type { Point, Rect } from "../stage/geometry/plane";
import { estimateWidth, shorten } from "../stage/labels/text";
import type { Palette } from "../stage/palette";
import { Layer, segments, type Pane, type Shape, type Text } from "../stage/shapes";

const [WIDTH, HEIGHT, MARGIN, ROW, SWATCH] = [720, 440, 20, 20, 28];
const LETTERING = { size: 13, widthOf: (text: string) => estimateWidth(text, 13) };

/** Line charts as one SVG file, each under the one before. It needs no page. */
export function plotsSvg(plots: readonly LinePlot[], palette: Palette): string {
  const { background, font } = palette;
  const panes = plots.flatMap((plot, place) => plotPanes(plot, place * HEIGHT, palette));
  const title = plots.map((plot) => plot.title).join(", ");
  return svgText({ width: WIDTH, height: plots.length * HEIGHT, background, font, panes }, title);
}

function plotPanes(plot: LinePlot, top: number, palette: Palette): Pane[] {
  const { foreground, muted, invalid, background } = palette;
  const { size, widthOf } = LETTERING;
  const right = WIDTH - MARGIN;
  const label = (at: Point, text: string, more: Partial<Text> = {}): Text => {
    const whole = { type: "text", at, size, fill: foreground, ...more } as const;
    const short = shorten(text, right - MARGIN, (part) => estimateWidth(part, whole.size, whole.bold));
    return { ...whole, text: short };
  };

  const head: Shape[] = [label([MARGIN, top + MARGIN + 12], plot.title, { bold: true, size: 16 })];
  let [keyX, keyY] = [MARGIN, top + MARGIN + 16 + ROW];
  for (const series of dataOf(plot)) {
    const name = series.label === plot.title ? "" : shorten(series.label, WIDTH - 200, widthOf);
    const value = readingAt(series, series.now, 4);
    const valueAt = SWATCH + 6 + (name ? widthOf(name) + 4 : 0);
    const width = valueAt + widthOf(value);
    if (keyX > MARGIN && keyX + width > right) [keyX, keyY] = [MARGIN, keyY + ROW];
    head.push(
      ...swatchShapes(series, [keyX, keyY - 4], SWATCH),
      label([keyX + SWATCH + 6, keyY], name),
      label([keyX + valueAt, keyY], value, { fill: muted }),
    );
    keyX += width + 14;
  }
  for (const remark of plot.remarks ?? []) head.push(label([MARGIN, (keyY += ROW)], remark, { fill: muted }));

  const room = { left: MARGIN, right: right - 12, top: keyY + ROW, bottom: top + HEIGHT - MARGIN - 2 * ROW };
  // A file gets no more samples, so its axis of frames or passes ends where they do.
  const { box, x, y, shapes, rules, notes } = layPlot(
    { ...plot, x: { ...plot.x, include: [0] } },
    room,
    LETTERING,
  );
  const across = (at: number): [Point, Point] => [
    [box.left, at],
    [box.right, at],
  ];
  const down = (at: number): [Point, Point] => [
    [at, box.top],
    [at, box.bottom],
  ];
  const grid = [...y.ticks.map(({ at }) => across(at)), ...x.ticks.map(({ at }) => down(at))];
  const axes = [
    segments(grid, { stroke: muted, width: 1, opacity: 0.25 }),
    segments(rules.map(down), { stroke: muted, width: 1, dash: [3, 3] }),
    ...y.ticks.map(({ at, text }) => label([box.left - 8, at + 4], text, { anchor: "end", fill: muted })),
    ...x.ticks.map(({ at, text }) => label([at, box.bottom + ROW], text, { anchor: "middle", fill: muted })),
    label([(box.left + box.right) / 2, box.bottom + 2 * ROW], plot.x.label ?? "", { anchor: "middle" }),
  ];
  const written = notes.map(({ text, anchor, kind, color = kind ? invalid : muted, ...at }) =>
    label([at.x, at.y], text, { anchor, fill: color, halo: background }),
  );

  const pane = (rect: Rect, held: readonly Shape[]): Pane => ({
    rect,
    glyphs: [{ layer: Layer.solid, shapes: held }],
  });
  const whole = { x: 0, y: top, width: WIDTH, height: HEIGHT };
  return [pane(whole, [...head, ...axes]), pane(clipOf(box), shapes), pane(whole, written)];
}
