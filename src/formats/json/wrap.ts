/** What the text shows beside the view on a laptop. */
export const NARROW = 50;

/** Strings and comments are matched whole, so that nothing in them counts. */
const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\*.*?(?:\*\/|$)|(?:\/\/|#).*|[[\]{}]|, +(?=[^\s/#\]}])/g;

/**
 * One line of JSON as lines of at most `NARROW` columns, as far as its commas allow. It breaks between the
 * outermost members first, and indents by `step` what goes on inside a bracket that the line opened.
 */
export function wrapLine(line: string, step: string): string[] {
  if (line.length <= NARROW) return [line];
  const commas: { end: number; next: number; depth: number }[] = [];
  let depth = 0;
  for (const { 0: token, index } of line.matchAll(TOKEN)) {
    if (token === "[" || token === "{") depth++;
    else if (token === "]" || token === "}") depth--;
    else if (token[0] === ",") commas.push({ end: index + 1, next: index + token.length, depth });
  }
  if (commas.length === 0) return [line];
  const least = commas.reduce((low, comma) => Math.min(low, comma.depth), Infinity);
  const outermost = commas.filter((comma) => comma.depth === least);
  const { end, next } = outermost.findLast((comma) => comma.end <= NARROW) ?? outermost[0];
  const indent = line.slice(0, line.search(/\S/)) + (least > 0 ? step : "");
  return [...wrapLine(line.slice(0, end), step), ...wrapLine(indent + line.slice(next), step)];
}

/** A small scene from `writeScene`, laid out to be read beside the view. */
export function wrapScene(text: string): string {
  return text.replace(/.+/g, (line) => wrapLine(line, "  ").join("\n"));
}
