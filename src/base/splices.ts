/** Offsets into the text, in UTF-16 units; `end` is the first one past it. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Splice extends Span {
  readonly text: string;
}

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

/** The one splice that turns a text into another: what is left between their common start and end. */
export function spliceBetween(from: string, to: string): Splice {
  const shorter = Math.min(from.length, to.length);
  let start = commonLength(from, to, "start", shorter);
  if (splitsPair(from, start)) start--;
  let tail = commonLength(from, to, "end", shorter - start);
  if (splitsPair(from, from.length - tail)) tail--;
  return { start, end: from.length - tail, text: to.slice(start, to.length - tail) };
}

/** Where an offset into one text has gone in another. One inside what changed goes to the change's start. */
export function trackOffset(from: string, to: string, offset: number): number {
  const { start, end } = spliceBetween(from, to);
  return offset >= end ? offset + to.length - from.length : Math.min(offset, start);
}

/** An editor cannot cut between the two halves of a character such as an emoji. */
function splitsPair(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff;
}

const CHUNK = 4096;

function commonLength(a: string, b: string, side: "start" | "end", limit: number): number {
  const part = (text: string, from: number, size: number): string =>
    side === "start"
      ? text.slice(from, from + size)
      : text.slice(text.length - from - size, text.length - from);
  let length = 0;
  for (let size = CHUNK; size >= 1; size /= 16) {
    while (length + size <= limit && part(a, length, size) === part(b, length, size)) length += size;
  }
  return length;
}
