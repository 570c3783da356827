import { range } from "d3";
import { signedText, numberText } from "../numbers";
import { SHADES, type ErrorScale } from "./colour-scales";
import { styleOfShade } from "./draw-context";
import type { Point } from "./geometry/plane";
import type { MeasureText } from "./labels/text";
import type { Palette } from "./palette";
import { polygon, type Shape } from "./shapes";

export const SMALL_TEXT = 11;

export type Scale = Pick<ErrorScale, "level" | "shade" | "strokes" | "ticks">;

/** The scale as one long rod, drawn as rods are: hollow where compressed, and wider as the error grows. */
export function colourBar(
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
    const size = measure(text, SMALL_TEXT - 1);
    const start = x(scale.level(tick)) - (i === 0 ? 0 : i === ticks.length - 1 ? size : size / 2);
    // The ends and zero are always printed; the ticks between them only where there is room.
    const optional = ticks.length > 3 && i % 2 === 1;
    const room =
      Math.min(
        Math.abs(x(scale.level(tick)) - x(0)) - 5,
        width * 0.33 - measure(signedText(ticks[0], 3), SMALL_TEXT - 1),
      ) - 2;
    if ((optional && size / 2 > room) || start < clearFrom) return [];
    clearFrom = start + size;
    return [{ type: "text", at: [start, y + 16], text, size: SMALL_TEXT - 1, fill: palette.muted }];
  });
  return [
    ...shades.map((shade) => slab(shade - 0.5, shade + 0.5, 1, scale.strokes[shade])),
    ...(hollow.length > 0
      ? [slab(hollow[0] - 0.2, hollow[hollow.length - 1], 0.42, palette.background)]
      : []),
    ...numbers,
  ];
}
