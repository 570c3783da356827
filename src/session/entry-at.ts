import { lastAtMost } from "../base/lines";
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
