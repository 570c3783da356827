import { range } from "d3";
import { numberText, signedText } from "../numbers";
import type { Rect } from "./geometry/plane";
import type { MeasureText } from "./labels/text";
import { LINE_HEIGHT } from "./layout";
import type { Palette } from "./palette";
import { Layer, type Glyph, type Text } from "./shapes";
import type { Stretch } from "./stretch";

export const WHY = "why?";
const SIZE = 12;
const [SIDE, SPACE] = [8, 5];
/** Under the first a length is as it should be. From the second on, which Explain takes for trouble at rest, it offers why. */
const [EXACT, WORTH_ASKING] = [5e-5, 0.01];

export interface Readout {
  readonly run: number;
  readonly glyph: Glyph;
  /** The room that is left for "why?", if there is anything to ask. */
  readonly why?: Rect;
}

const FORMS = 5;

/** One of the ways to say it, from the fullest, 0, on. It is a list of phrases that a line may break between. */
function wording({ name, ...stretch }: Stretch, form: number): string[] {
  const { chain, length, excess, elastic } = stretch;
  if (name && form < 3) return [`${name}:`, ...wording(stretch, form)];
  const strain = excess / length;
  const pick = (...forms: string[][]): string[] => forms[Math.max(0, form - FORMS + forms.length)];
  if (!Number.isFinite(strain))
    return pick([chain ? "Its length" : "A link's length", "is not finite"], ["not finite"]);
  const isExact = Math.abs(strain) < EXACT;
  const share = isExact ? "0%" : `${signedText(100 * strain, Math.abs(strain) < 0.1 ? 2 : 3)}%`;
  if (!chain) return pick(isExact ? ["Every link", "has its length"] : ["Worst link", share], [share]);
  // Enough digits that the two lengths differ.
  const digits = isExact ? 4 : Math.max(3, 2 - Math.floor(Math.log10(Math.abs(strain))));
  const [is, due] = [length + excess, length].map((value) => numberText(value, digits));
  if (isExact) return pick([`${due} long,`, "as it should be"], [`${due} of ${due}`], [share]);
  const both = [`${is} long,`, elastic ? `${due} unloaded` : `should be ${due}`];
  return pick(
    [...both, `(${signedText(excess, 3)}, ${share})`],
    [...both, `(${share})`],
    both,
    [`${is} of ${due}`],
    [share],
  );
}

export interface Measured {
  readonly run: number;
  readonly stretch: Stretch;
  readonly strip: Rect;
}

/** How long each run's chain is, against how long it should be, in the fullest wording that fits them all. */
export function drawReadouts(all: readonly Measured[], palette: Palette, measure: MeasureText): Readout[] {
  const draw = ({ run, stretch, strip }: Measured, form: number): Readout | null => {
    const asks = !(Math.abs(stretch.excess / stretch.length) < WORTH_ASKING);
    const phrases = wording(stretch, form);
    const isBold = (place: number): boolean => asks && place === 0;
    const widths = [...phrases, ...(asks ? [WHY] : [])].map((text, place) =>
      measure(text, SIZE, isBold(place)),
    );
    const boxes = flow(widths, strip);
    if (!boxes) return null;
    const shapes = phrases.map((text, place): Text => {
      const [{ x, y }, bold] = [boxes[place], isBold(place)];
      return {
        type: "text",
        at: [x, y + SIZE],
        text,
        size: SIZE,
        fill: bold ? palette.foreground : palette.muted,
        bold,
      };
    });
    const glyph = { layer: Layer.label, shapes, data: { role: "stretch", run: String(run) } };
    return { run, glyph, why: boxes[phrases.length] };
  };
  const form = range(FORMS).find((tried) => all.every((each) => draw(each, tried))) ?? FORMS - 1;
  return all.flatMap((each) => draw(each, form) ?? []);
}

/** Sets boxes of these widths in lines, or gives null if they do not fit. */
function flow(widths: readonly number[], strip: Rect): Rect[] | null {
  const [left, right] = [strip.x + SIDE, strip.x + strip.width - 2];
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
