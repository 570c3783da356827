import jsep from "jsep";
import type { Span } from "../base/splices";
import { ExpressionError } from "./value";

// The parser keeps no places, so its hooks note where each operand starts and ends.
const spans = new WeakMap<jsep.Expression, Span>();
const starts: number[] = [];

// The hooks are the parser's own, so a second copy of this file shares them. This one goes first, as the next ends the search.
jsep.hooks.add(
  "gobble-token",
  function () {
    starts.push(this.index);
  },
  true,
);
jsep.hooks.add("gobble-token", function (env) {
  // Left to the parser, a number would skip the next hook.
  if (/[\d.]/.test(this.char))
    env.node = (this as unknown as { gobbleNumericLiteral(): jsep.Expression }).gobbleNumericLiteral();
});
jsep.hooks.add("after-token", function ({ node }) {
  const start = starts.pop() ?? 0;
  if (node) spans.set(node, { start, end: this.expr.slice(0, this.index).trimEnd().length });
});

export function parse(text: string): jsep.Expression {
  starts.length = 0;
  try {
    return jsep(text);
  } catch (error) {
    const { description = "this cannot be read", index = 0 } = error as {
      description?: string;
      index?: number;
    };
    const advice = text[index] === "=" ? '; to compare, write "=="' : "";
    const start = Math.max(0, Math.min(index, text.length - 1));
    throw new ExpressionError(`${description.trim()} at character ${index + 1}${advice}`, {
      start,
      end: Math.min(start + 1, text.length),
    });
  }
}

/** Where a part of an expression is in its text. The start of a chain, such as `a.b` in `a.b.c`, has no place. */
export function spanOf(syntax: jsep.Expression): Span | undefined {
  const { left, right, test, alternate } = syntax as Partial<Record<string, jsep.Expression>>;
  const [first, last] = [left ?? test, right ?? alternate].map((part) => part && spanOf(part));
  return spans.get(syntax) ?? (first && last && { start: first.start, end: last.end });
}
