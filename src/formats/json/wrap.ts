import { isLineBreak, lineEnd } from "../../base/lines";
import { applySplices, spliceBetween, type Splice } from "../../base/splices";
import type { JsonTree } from "./tree";
import type { Layout } from "./write";

/** The columns of a text that are in sight beside the view on a laptop. */
export const NARROW = 50;

const LONG_LINE = new RegExp(`^.{${NARROW + 1},}`, "gm");
/** Strings and comments are matched whole, so that nothing in them counts. A line may break at a token's blanks. */
const TOKEN =
  /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\*.*?(?:\*\/|$)|(?:\/\/|#).*|(?:,|(?<=: )\{) +(?=[^\s/#\]}])|[[\]{}]/g;

/** One line of JSON as narrow ones, as far as it can be broken. The outermost members are parted first. */
function wrapLine(line: string, step: string): string[] {
  if (line.length <= NARROW) return [line];
  const breaks: { end: number; next: number; depth: number }[] = [];
  let depth = 0;
  for (const { 0: token, index } of line.matchAll(TOKEN)) {
    if ("[{".includes(token[0])) depth++;
    else if ("]}".includes(token[0])) depth--;
    if (/^[,{] /.test(token)) breaks.push({ end: index + 1, next: index + token.length, depth });
  }
  if (breaks.length === 0) return [line];
  const least = breaks.reduce((low, each) => Math.min(low, each.depth), Infinity);
  const outermost = breaks.filter((each) => each.depth === least);
  const { end, next } = outermost.findLast((each) => each.end <= NARROW) ?? outermost[0];
  const own = line.slice(0, line.search(/\S/));
  const indent = least < 0 ? own.slice(0, least * step.length) : own + step.repeat(least);
  return [...wrapLine(line.slice(0, end), step), ...wrapLine(indent + line.slice(next), step)];
}

/** No one reads a longer line, such as a mesh's triangles, so it is left as it is. */
const LONGEST = 1000;

export function wrapLines(text: string, { lineBreak, step }: Layout): string {
  return text.replace(LONG_LINE, (line) =>
    line.length > LONGEST ? line : wrapLine(line, step).join(lineBreak),
  );
}

/** Whether it is laid out in lines, and only what cannot be broken, such as a comment, makes one of them long. */
function isNarrow(text: string): boolean {
  for (const [line] of text.matchAll(LONG_LINE))
    if (line.length > LONGEST || wrapLine(line, "").length > 1) return false;
  return /^\s*\{\s*\}\s*$|\S\s*[\r\n]\s*\S/.test(text);
}

/** One text may get an edit for each of its entries. */
const narrowTrees = new WeakMap<JsonTree, boolean>();

/** The same splices, but that a narrow text stays narrow. */
export function keepNarrow(tree: JsonTree, splices: Splice[]): Splice[] {
  const { text, layout } = tree;
  if (!narrowTrees.has(tree)) narrowTrees.set(tree, isNarrow(text));
  if (!narrowTrees.get(tree)) return splices;
  const groups: { start: number; end: number; within: Splice[] }[] = [];
  for (const splice of splices) {
    let start = splice.start;
    while (start > 0 && !isLineBreak(text.charCodeAt(start - 1))) start--;
    const last = groups.at(-1);
    const group = last && start <= last.end ? last : groups[groups.push({ start, end: 0, within: [] }) - 1];
    group.end = lineEnd(text, splice.end);
    group.within.push(splice);
  }
  const shift = (splice: Splice, by: number): Splice => ({
    ...splice,
    start: splice.start + by,
    end: splice.end + by,
  });
  return groups.flatMap(({ start, end, within }) => {
    const before = text.slice(start, end);
    const after = applySplices(
      before,
      within.map((splice) => shift(splice, -start)),
    );
    const wrapped = wrapLines(after, layout);
    return wrapped === after ? within : shift(spliceBetween(before, wrapped), start);
  });
}
