import { range } from "d3";
import { numberText, signedText, roundDown } from "../numbers";
import { SHADES, type ErrorScale } from "./colour-scales";
import { styleOfShade } from "./draw-context";
import type { Rect, Point } from "./geometry/plane";
import { shorten, type MeasureText } from "./labels/text";
import { NARROW } from "./layout";
import type { Palette } from "./palette";
import { Layer, line, rectangle, polygon, type Glyph, type Shape } from "./shapes";

/** An entry of the legend. */
export interface LegendEntry {
  readonly text: string;
  /** Draws what it explains, from one point to the other. */
  sample(from: Point, to: Point): readonly Shape[];
  /** Of the sample, where that has a meaning. */
  readonly width?: number;
}

export interface Legend {
  /** Null where there is nothing to colour. */
  readonly colours: { readonly title: string; readonly scale: Scale } | null;
  readonly entries: readonly LegendEntry[];
  /** Pixels to the unit. */
  readonly zoom: number;
}

const SIDE = 12;
const ROW = 15;
const SAMPLE = 20;
const GAP = 14;

/** The round length that the scale bar and the grid's squares stand for. */
export function gridStep(zoom: number): number {
  return roundDown(72 / zoom);
}

/** Along the bottom: the colours, the entries in two rows, and the scale bar. Entries that do not fit spill upwards. */
export function drawLegend(
  { colours, entries, zoom }: Legend,
  strip: Rect,
  palette: Palette,
  measure: MeasureText,
): { glyphs: Glyph[]; spills: Rect[] } {
  const narrow = strip.width < NARROW;
  const top = strip.y + strip.height - 24;
  const words = (text: string, x: number, y: number, anchor?: "middle"): Shape => {
    return { type: "text", at: [x, y + 4], text, size: SMALL_TEXT, fill: palette.muted, anchor };
  };
  const widthOf = (text: string): number => measure(text, SMALL_TEXT);

  let left = strip.x + SIDE;
  const scale: Shape[] = [];
  if (colours) {
    const title = shorten(colours.title, 0.3 * strip.width, widthOf);
    const [barLeft, y] = [left + widthOf(title) + 7, strip.y + 8];
    const width = Math.min(190, narrow ? strip.width - SIDE - barLeft : Math.max(110, 0.27 * strip.width));
    scale.push(words(title, left, y), ...colourBar(colours.scale, [barLeft, y], width, palette, measure));
    if (!narrow) left = barLeft + width + GAP + 2;
  }

  const step = gridStep(zoom);
  const end = strip.x + strip.width - SIDE;
  const start = end - step * zoom;
  const half = widthOf(numberText(step)) / 2;
  const middle = Math.min((start + end) / 2, end - half);
  const ruler = [
    line(
      [
        [start, top - 3],
        [start, top + 2],
        [end, top + 2],
        [end, top - 3],
      ],
      { stroke: palette.muted, width: 1.2 },
    ),
    words(numberText(step), middle, top + 14, "middle"),
  ];

  const shapes: Shape[] = [];
  const spills: Rect[] = [];
  let [x, row] = [left, 0];
  const rightOf = (): number => (row < 2 ? Math.min(start, middle - half) - 8 : end);
  for (const entry of entries) {
    const text = shorten(entry.text, strip.width - SIDE - SAMPLE - 8, widthOf);
    const sample = entry.width ?? SAMPLE;
    const width = sample + 5 + widthOf(text);
    while (x + width > rightOf() && (row < 2 || x > strip.x + SIDE)) x = ++row < 2 ? left : strip.x + SIDE;
    const y = row < 2 ? top + row * (ROW - 1) : strip.y + 6 - (row - 1) * ROW;
    if (row >= 2) {
      spills.push({ x: x - 4, y: y - ROW / 2, width: width + 8, height: ROW });
      shapes.push(rectangle(spills[spills.length - 1], { fill: palette.background, opacity: 0.85 }));
    }
    shapes.push(...entry.sample([x, y], [x + sample, y]), words(text, x + sample + 5, y));
    x += width + GAP;
  }
  const glyphs: Glyph[] = [
    { layer: Layer.label, shapes: scale, data: { role: "colour-scale" } },
    { layer: Layer.label, shapes, data: { role: "keys" } },
    { layer: Layer.label, shapes: ruler, data: { role: "scale-bar" } },
  ];
  return { glyphs, spills };
}

const SMALL_TEXT = 11;

export type Scale = Pick<ErrorScale, "level" | "shade" | "strokes" | "ticks">;

/** The scale as one long rod, drawn as rods are: hollow where compressed, and wider as the error grows. */
function colourBar(
  scale: Scale,
  [left, y]: Point,
  width: number,
  palette: Palette,
  measure: MeasureText,
): Shape[] {
  const ticks = scale.ticks();
  const [low, high] = [scale.level(ticks[0]), scale.level(ticks[ticks.length - 1])];
  const x = (level: number): number =>
    left + (width * (Math.min(Math.max(level, low), high) - low)) / (high - low);
  const half = (shade: number): number =>
    styleOfShade({ scale }, Math.min(Math.max(Math.round(shade), 0), 2 * SHADES), 1.25).width / 2;
  const slab = (from: number, to: number, inset: number, fill: string): Shape => {
    const [x1, x2] = [x(from / SHADES - 1), x(to / SHADES - 1) + 0.4];
    const [h1, h2] = [half(from) * inset, half(to) * inset];
    return polygon(
      [
        [x1, y - h1],
        [x2, y - h2],
        [x2, y + h2],
        [x1, y + h1],
      ],
      { fill },
    );
  };
  const shades = range(Math.round(SHADES * (1 + low)), Math.round(SHADES * (1 + high)) + 1);
  const hollow = shades.filter((shade) => styleOfShade({ scale }, shade, 1).hollow);

  let clearFrom = -Infinity;
  const numbers = ticks.flatMap((tick, i): Shape[] => {
    const text = low < 0 ? signedText(tick, 3) : numberText(tick, 3);
    const size = measure(text, SMALL_TEXT);
    const start = x(scale.level(tick)) - (i === 0 ? 0 : i === ticks.length - 1 ? size : size / 2);
    // The ends and zero are always printed; the ticks between them only where there is room.
    const optional = ticks.length > 3 && i % 2 === 1;
    const room =
      Math.min(
        Math.abs(x(scale.level(tick)) - x(0)) - 5,
        width * 0.33 - measure(signedText(ticks[0], 3), SMALL_TEXT),
      ) - 2;
    if ((optional && size / 2 > room) || start < clearFrom) return [];
    clearFrom = start + size + 3;
    return [{ type: "text", at: [start, y + 18], text, size: SMALL_TEXT, fill: palette.muted }];
  });
  return [
    ...shades.map((shade) => slab(shade - 0.5, shade + 0.5, 1, scale.strokes[shade])),
    ...(hollow.length > 0
      ? [slab(hollow[0] - 0.2, hollow[hollow.length - 1], 0.42, palette.background)]
      : []),
    ...numbers,
  ];
}
