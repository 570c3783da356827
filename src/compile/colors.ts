import NAMED from "color-name";
import { nearest, quote } from "../base/words";
import type { Path } from "../formats/document";
import { writeFix, type Reporter } from "./reporter";

const CSS_COLOR =
  /^(#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})|[a-z]{3,20}|(rgba?|hsla?|hwb|(ok)?l(ab|ch))\([\w\s.,%/+-]*\))$/i;
/** The forms besides names that the view can draw. */
const DRAWN = /^(#|(rgb|hsl)\([^,]+(,[^,]+){2}$|(rgba|hsla)\([^,]+(,[^,]+){3}$|transparent$)/i;
const ADVICE = 'write one as "#e69f00", "rgb(230, 159, 0)" or "teal"';

/** False after an error. What only looks like a colour gets a warning, since the scene runs as well without it. */
export function checkColor(report: Reporter, path: Path, value: string): boolean {
  if (DRAWN.test(value) ? CSS_COLOR.test(value) : Object.hasOwn(NAMED, value.toLowerCase())) return true;
  const sound = CSS_COLOR.test(value);
  report.add(sound ? "warning" : "error", path, () => {
    const near = nearest(value, Object.keys(NAMED));
    const problem = sound ? "not a colour that the view knows, so it is ignored" : "not a colour";
    return {
      message: `${quote(value)} is ${problem}; ${near ? `did you mean "${near}"?` : ADVICE}`,
      fixes: near ? [writeFix(path, near)] : [],
    };
  });
  return sound;
}
