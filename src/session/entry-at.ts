import type { SourceMap } from "../scene/scene";

/** The place of the first entry that ends after an offset, or the number of entries. */
export function firstEntryFrom({ entries }: SourceMap, offset: number): number {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle].end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The place of the entry that holds an offset or ends at it, or -1. */
export function entryAt(source: SourceMap, offset: number): number {
  const place = firstEntryFrom(source, offset);
  if (source.entries[place]?.start <= offset) return place;
  return source.entries[place - 1]?.end === offset ? place - 1 : -1;
}
