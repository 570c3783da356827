import { numberText } from "../numbers";
import type { LegendEntry } from "./annotations/annotation";
import { colourBar, SMALL_TEXT, type Scale } from "./colour-bar";
import type { Rect } from "./geometry/plane";
import { roundDown } from "./geometry/round";
import { shorten, type MeasureText } from "./labels/text";
import type { Palette } from "./palette";
import { Layer, line, rectangle, type Glyph, type Shape } from "./shapes";

export interface Legend {
  /** Null where there is nothing to colour. */
  readonly colours: { readonly title: string; readonly scale: Scale } | null;
  readonly legendEntries: readonly LegendEntry[];
  /** Pixels to the unit. */
  readonly zoom: number;
}

/** It never changes with what the legend holds, or the scene would jump at each step. */
export const LEGEND_HEIGHT = 36;
const SIDE = 12;
const ROW = 15;
const SAMPLE = 20;
const GAP = 14;

/** The round length that the scale bar and the grid's squares stand for. */
export function gridStep(zoom: number): number {
  return roundDown(72 / zoom);
}

/** Along the bottom: the colours, the keys in two rows, and the scale bar. Keys that do not fit stack upwards. */
export function drawLegend(
  { colours, legendEntries, zoom }: Legend,
  strip: Rect,
  palette: Palette,
  measure: MeasureText,
): Glyph[] {
  const top = strip.y + 11;
  const words = (text: string, x: number, y: number, anchor?: "middle"): Shape => {
    return { type: "text", at: [x, y + 4], text, size: SMALL_TEXT, fill: palette.muted, anchor };
  };
  const widthOf = (text: string): number => measure(text, SMALL_TEXT);

  let left = strip.x + SIDE;
  const scale: Shape[] = [];
  if (colours) {
    const title = shorten(colours.title, 0.2 * strip.width, widthOf);
    const width = Math.min(190, Math.max(96, 0.27 * strip.width));
    scale.push(words(title, left, top));
    left += widthOf(title) + 7;
    scale.push(...colourBar(colours.scale, [left, top], width, palette, measure));
    left += width + GAP + 2;
  }

  const step = gridStep(zoom);
  const end = strip.x + strip.width - SIDE;
  const start = end - step * zoom;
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
    words(numberText(step), (start + end) / 2, top + 12, "middle"),
  ];

  const shapes: Shape[] = [];
  let [x, row] = [left, 0];
  const rightOf = (): number => (row < 2 ? start - 8 : end);
  for (const entry of legendEntries) {
    const text = shorten(entry.text, strip.width - 2 * SIDE - SAMPLE - 16, widthOf);
    const sample = entry.width ?? SAMPLE;
    const width = sample + 5 + widthOf(text);
    while (x + width > rightOf() && (row < 2 || x > strip.x + SIDE)) x = ++row < 2 ? left : strip.x + SIDE;
    const y = row < 2 ? top + row * (ROW - 1) : top - (row - 1) * ROW - 4;
    if (row >= 2)
      shapes.push(
        rectangle(
          { x: x - 4, y: y - ROW / 2, width: width + 8, height: ROW },
          { fill: palette.background, opacity: 0.85 },
        ),
      );
    shapes.push(...entry.sample([x, y], [x + sample, y]), words(text, x + sample + 5, y));
    x += width + GAP;
  }
  return [
    { layer: Layer.label, shapes: scale, data: { role: "colour-scale" } },
    { layer: Layer.label, shapes, data: { role: "keys" } },
    { layer: Layer.label, shapes: ruler, data: { role: "scale-bar" } },
  ];
}
