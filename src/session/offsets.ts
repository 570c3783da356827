import { lastAtMost, lineEnd } from "../base/lines";
import { spliceBetween, trackOffset } from "../base/splices";
import type { SourceMap } from "../compile/scene";

/** The place of the first entry that ends after an offset, or the number of entries. */
export function firstEntryFrom({ entries }: SourceMap, offset: number): number {
  if (entries.length === 0 || entries[0].end > offset) return 0;
  return lastAtMost(entries.length, (place) => entries[place].end, offset) + 1;
}

/** The place of the entry that holds an offset or ends at it, or -1. */
export function entryAt(source: SourceMap, offset: number): number {
  const place = firstEntryFrom(source, offset);
  if (source.entries[place]?.start <= offset) return place;
  return source.entries[place - 1]?.end === offset ? place - 1 : -1;
}

/**
 * Where an offset of one text is in another, or null if its line is gone. For a text with errors, which has no
 * entries to match. A line that the change reaches is found again by what it says: entries begin alike, so one
 * that is half typed would pass for the one below it.
 */
export function traceOffset(from: string, to: string, offset: number): number | null {
  if (from === to) return offset;
  const { start, end } = spliceBetween(from, to);
  const lineStart = offset === 0 ? 0 : from.lastIndexOf("\n", offset - 1) + 1;
  const line = from.slice(lineStart, lineEnd(from, offset));
  const reached = start <= lineStart + line.length && end >= lineStart;
  if (!reached || offset === 0) return trackOffset(from, to, offset);
  // Of several lines that say the same, the n-th is still the n-th.
  let [here, there] = [from.indexOf(line), line.trim() ? to.indexOf(line) : -1];
  while (here < lineStart && there >= 0)
    [here, there] = [from.indexOf(line, here + 1), to.indexOf(line, there + 1)];
  if (there >= 0) return there + offset - lineStart;
  const editedInPlace = (offset <= start || offset >= end) && !from.slice(start, end).includes("\n");
  return editedInPlace ? trackOffset(from, to, offset) : null;
}
