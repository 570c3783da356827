export interface NumberRule {
  readonly whole: boolean;
  /** A whole number may equal it; any other must be above it. */
  readonly least: number;
  /** What an arrow key adds. */
  readonly step: number;
}

export const COUNT: NumberRule = { whole: true, least: 1, step: 1 };
export const COUNT_FROM_ZERO: NumberRule = { whole: true, least: 0, step: 1 };

/** The number that was typed, or null if it breaks the rule. */
export function parseNumber(text: string, { whole, least }: NumberRule): number | null {
  const value = text.trim() === "" ? NaN : Number(text);
  const allowed = whole
    ? Number.isSafeInteger(value) && value >= least
    : Number.isFinite(value) && value > least;
  return allowed ? value : null;
}

export function ruleText({ whole, least }: NumberRule): string {
  return whole ? `a whole number from ${least}` : `a number above ${least}, such as 1.5`;
}
