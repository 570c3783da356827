import { lineEnd } from "../scene/lines";
import { spliceBetween, trackOffset } from "../scene/splices";

/**
 * Where an offset of one text is in another, or null if its line is gone. For a text with errors, which has no
 * entries to match. Between two changes, a line is found again by what it says.
 */
export function traceOffset(from: string, to: string, offset: number): number | null {
  const { start, end } = spliceBetween(from, to);
  if (offset <= start || offset >= end) return trackOffset(from, to, offset);
  const lineStart = from.lastIndexOf("\n", offset - 1) + 1;
  const line = from.slice(lineStart, lineEnd(from, offset));
  if (line.trim() === "") return null;
  // Of several lines that say the same, the n-th is still the n-th.
  let [here, there] = [from.indexOf(line), to.indexOf(line)];
  while (here < lineStart && there >= 0)
    [here, there] = [from.indexOf(line, here + 1), to.indexOf(line, there + 1)];
  return there < 0 ? null : there + offset - lineStart;
}
