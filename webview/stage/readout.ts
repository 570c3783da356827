import { numberText, signedText } from "../numbers";
import type { Rect } from "./geometry/plane";
import type { MeasureText } from "./labels/text";
import { LINE_HEIGHT } from "./layout";
import type { Palette } from "./palette";
import { Layer, type Glyph, type Text } from "./shapes";
import type { Stretch } from "./stretch";

export const WHY = "why?";
const SIZE = 12;
const [SIDE, SPACE] = [10, 5];
/** Under the first a length is as it should be. From the second on, which Explain takes for trouble at rest, it offers why. */
const [EXACT, WORTH_ASKING] = [5e-5, 0.01];

export interface Readout {
  readonly glyph: Glyph;
  /** The room that is left for "why?", if there is anything to ask. */
  readonly why: Rect | null;
}

/** Ways to say it, the fullest first. Each is a list of phrases that a line may break between. */
function wordings({ chain, length, excess }: Stretch): string[][] {
  const strain = excess / length;
  if (!Number.isFinite(strain))
    return [[chain ? "Its length" : "A link's length", "is not finite"], ["not finite"]];
  const share = `${signedText(100 * strain, Math.abs(strain) < 0.1 ? 2 : 3)}%`;
  if (!chain)
    return Math.abs(strain) < EXACT ? [["Every link", "has its length"]] : [["Worst link", share], [share]];
  // Enough digits that the two lengths differ.
  const digits = Math.abs(strain) < EXACT ? 4 : Math.max(3, 2 - Math.floor(Math.log10(Math.abs(strain))));
  const [is, due] = [length + excess, length].map((value) => numberText(value, digits));
  if (Math.abs(strain) < EXACT) return [[`${due} long,`, "as it should be"], [`${due} of ${due}`]];
  return [
    [`${is} long,`, `should be ${due}`, `(${signedText(excess, 3)}, ${share})`],
    [`${is} long,`, `should be ${due}`, `(${share})`],
    [`${is} long,`, `should be ${due}`],
    [`${is} of ${due}`],
    [share],
  ];
}

/** How long a run's chain is, against how long it should be: the fullest wording that fits its strip. */
export function drawReadout(
  stretch: Stretch,
  run: number,
  strip: Rect,
  palette: Palette,
  measure: MeasureText,
): Readout {
  const asks = !(Math.abs(stretch.excess / stretch.length) < WORTH_ASKING);
  const data = { role: "stretch", run: String(run) };
  for (const phrases of wordings(stretch)) {
    const boxes = flow(
      [...phrases, ...(asks ? [WHY] : [])].map((phrase, place) => measure(phrase, SIZE, asks && place === 0)),
      strip,
    );
    if (!boxes) continue;
    const shapes = phrases.map((text, place): Text => {
      const [{ x, y }, bold] = [boxes[place], asks && place === 0];
      return {
        type: "text",
        at: [x, y + SIZE],
        text,
        size: SIZE,
        fill: bold ? palette.foreground : palette.muted,
        bold,
      };
    });
    return { glyph: { layer: Layer.label, shapes, data }, why: boxes[phrases.length] ?? null };
  }
  return { glyph: { layer: Layer.label, shapes: [], data }, why: null };
}

/** Sets boxes of these widths in lines, or gives null if they do not fit. */
function flow(widths: readonly number[], strip: Rect): Rect[] | null {
  const [left, right] = [strip.x + SIDE, strip.x + strip.width - 4];
  let [x, y] = [left, strip.y];
  const boxes = widths.map((width) => {
    if (x > left && x + width > right) [x, y] = [left, y + LINE_HEIGHT];
    x += width + SPACE;
    return { x: x - width - SPACE, y, width, height: LINE_HEIGHT };
  });
  return y + LINE_HEIGHT <= strip.y + strip.height && widths.every((width) => left + width <= right)
    ? boxes
    : null;
}
