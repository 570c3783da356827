import { ProblemError } from "./problem";

export const EXAMPLE_LINE = '{ "pass": 1, "positions": [[0, 0], [1, 0]] }';

/** What may stand between two objects: space, the marks that make one array of them, comments and fences. */
const BETWEEN = /(?:[\s,[\]]|(?:#|\/\/|```)[^\r\n]*)/y;
const INSIDE = /"(?:[^"\\\r\n]|\\.)*"|[{}]|\r\n?|\n/g;

/**
 * Cuts a trace into the texts of its objects, with the line on which each starts. One to a line is the format,
 * but a pretty printer spreads them, and a forgotten newline joins them.
 */
export function* objectsOf(text: string): Generator<{ content: string; line: number }> {
  let line = 1;
  const refuse = (message: string, at: number): ProblemError =>
    new ProblemError({ message, source: "trace", line: at });

  for (let start = 0; start < text.length;) {
    BETWEEN.lastIndex = start;
    if (BETWEEN.test(text)) {
      if (text[start] === "\n" || (text[start] === "\r" && text[start + 1] !== "\n")) line++;
      start = BETWEEN.lastIndex;
      continue;
    }
    if (text[start] !== "{") {
      throw refuse(
        `each line must be one JSON object, such as ${EXAMPLE_LINE}; send other output to standard error`,
        line,
      );
    }
    const first = line;
    INSIDE.lastIndex = start;
    for (let depth = 0; depth > 0 || INSIDE.lastIndex === start;) {
      const token = INSIDE.exec(text)?.[0];
      if (token === undefined) {
        throw refuse(
          "the last line is cut off; flush or close the file before the program ends, or delete this line",
          first,
        );
      }
      if (token === "{" || token === "}") depth += token === "{" ? 1 : -1;
      else if (token[0] !== '"') {
        line++;
        if (text[INSIDE.lastIndex] === "{")
          throw refuse("this line is cut off before its closing brace", first);
      }
    }
    const end = INSIDE.lastIndex;
    yield { content: text.slice(start, end), line: first };
    start = end;
  }
}
