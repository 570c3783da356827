import { ExpressionError } from "../../expressions/value";

const FORM = /^\s*(===?|=|>=|<=|>|<|%)?\s*(\d+)\s*$/;

/** "5" is the fifth hit alone, ">= 5" the fifth and later, "% 5" every fifth. Hits count from the run's start. */
export function compileHitCondition(text: string): (hits: number) => boolean {
  const match = FORM.exec(text);
  const count = Number(match?.[2]);
  if (!match || (count === 0 && match[1] !== ">" && match[1] !== ">=")) {
    throw new ExpressionError('write a hit count from 1 up, such as "5", ">= 5" or "% 5"');
  }
  switch (match[1]) {
    case ">":
      return (hits) => hits > count;
    case ">=":
      return (hits) => hits >= count;
    case "<":
      return (hits) => hits < count;
    case "<=":
      return (hits) => hits <= count;
    case "%":
      return (hits) => hits % count === 0;
    default:
      return (hits) => hits === count;
  }
}
