import type { Splice } from "./scene";

/** `splices` are sorted and apart from each other, with offsets into `text`. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = "";
  let at = 0;
  for (const splice of splices) {
    result += text.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + text.slice(at);
}

/** Sorts splices and joins those that touch or overlap. Insertions at one place keep their order. */
export function joinSplices(splices: readonly Splice[]): Splice[] {
  const joined: Splice[] = [];
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = joined.at(-1);
    if (!last || splice.start > last.end) joined.push(splice);
    else {
      const end = Math.max(last.end, splice.end);
      joined[joined.length - 1] = { start: last.start, end, text: last.text + splice.text };
    }
  }
  return joined;
}
