import { greatest, range } from "d3";
import type { Rect } from "../stage/geometry/plane";
import type { MeasureText } from "../stage/labels/text";
import type { Palette } from "../stage/palette";
import { Layer, type Pane, type Picture, type Shape, type Text } from "../stage/shapes";
import { scaleFor, type Size } from "./sizes";

/** What a figure is drawn on. Its lengths are logical: a file scales them all alike. */
export interface Sheet {
  readonly width: number;
  readonly height: number;
  readonly palette: Palette;
  readonly measure: MeasureText;
}

/** Something that can be exported. It needs no page, so the view and the command line draw the same. */
export interface Figure {
  readonly name: string;
  /** The scene or the run that it shows. */
  readonly subject: string;
  /** When that is, or what was done to it. */
  readonly moment: string;
  /** It is not of the frame or pass on show. */
  readonly timeless?: boolean;
  draw(sheet: Sheet): readonly Pane[];
}

export const MARGIN = 12;

export function captionOf({ subject, moment }: Pick<Figure, "subject" | "moment">): string {
  return `${subject} · ${moment}`;
}

/** A figure over its caption, and the factor that brings it to its size. */
export function pictureOf(
  figure: Figure,
  size: Size,
  palette: Palette,
  measure: MeasureText,
): { picture: Picture; scale: number } {
  const scale = scaleFor(size);
  const whole = { width: size.width / scale, height: size.height / scale, palette, measure };
  const { width, height } = whole;
  const textSize = textSizeOn(whole);
  const linesOf = (text: string, most?: number): string[] =>
    wrap(text, width - 2 * MARGIN, (part) => measure(part, textSize), most);
  // A long title gives way to the moment, which is not broken if a line can hold it.
  const subject = linesOf(figure.subject, 2);
  const joined = linesOf(captionOf({ ...figure, subject: subject.at(-1) ?? "" }));
  const lines = joined.length === 1 ? subject.with(-1, joined[0]) : [...subject, ...linesOf(figure.moment)];
  const top = height - 12 - lines.length * (textSize + 3);
  const caption = paragraph(lines, [MARGIN, top + 4], { size: textSize, fill: palette.foreground });
  const panes = [
    ...figure.draw({ ...whole, height: top }),
    paneOf({ x: 0, y: top, width, height: height - top }, caption),
  ];
  return { picture: { width, height, background: palette.background, font: palette.font, panes }, scale };
}

export function textSizeOn({ width, height }: Pick<Sheet, "width" | "height">): number {
  return width >= 460 && height >= 330 ? 13 : 11;
}

export function paneOf(rect: Rect, shapes: readonly Shape[]): Pane {
  return { rect, glyphs: [{ layer: Layer.solid, shapes }] };
}

/** Lines of text from a top left corner down. Each takes its size and 3 more. */
export function paragraph(
  lines: readonly string[],
  [x, y]: readonly [number, number],
  style: Pick<Text, "size" | "fill" | "bold">,
): Text[] {
  return lines.map((text, row) => ({
    type: "text",
    text,
    at: [x, y + style.size + row * (style.size + 3)],
    ...style,
  }));
}

/** Breaks a text between words, and within a word only if that is longer than a line. Past `most` lines it ends in "…". */
export function wrap(
  text: string,
  width: number,
  widthOf: (text: string) => number,
  most = Infinity,
): string[] {
  const pieces = (text.replace(/\s+/g, " ").match(/\S+ ?/g) ?? []).flatMap((word) =>
    widthOf(word.trimEnd()) > width ? [...word] : word,
  );
  const lines: string[][] = [[]];
  for (const piece of pieces) {
    const last = lines[lines.length - 1];
    if (widthOf((last.join("") + piece).trimEnd()) <= width) last.push(piece);
    else if (lines.length < most) lines.push([piece]);
    else {
      while (last.length > 0 && widthOf(`${last.join("")}…`) > width) last.pop();
      last.push("…");
      break;
    }
  }
  return lines.map((line) => line.join("").trimEnd());
}

/** Divides a rectangle into so many equal cells, in the grid whose cells score best. */
export function gridOf(rect: Rect, count: number, score: (cell: Rect) => number): Rect[] {
  const grids = range(1, count + 1).map((columns) => {
    const [width, height] = [rect.width / columns, rect.height / Math.ceil(count / columns)];
    return range(count).map((place) => ({
      x: rect.x + (place % columns) * width,
      y: rect.y + Math.floor(place / columns) * height,
      width,
      height,
    }));
  });
  return greatest(grids, ([cell]) => score(cell)) ?? [];
}
