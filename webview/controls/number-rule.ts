export interface NumberRule {
  readonly whole: boolean;
  /** A whole number may equal it; any other must be above it, unless the rule has a `most`. */
  readonly least: number;
  readonly most?: number;
  /** What an arrow key adds. */
  readonly step: number;
  /** A sentence to add when the rule is broken. */
  readonly advice?: string;
}

export const COUNT: NumberRule = { whole: true, least: 1, step: 1 };
export const COUNT_FROM_ZERO: NumberRule = { whole: true, least: 0, step: 1 };

/** The number that was typed, or null if it breaks the rule. */
export function parseNumber(text: string, { whole, least, most }: NumberRule): number | null {
  const value = text.trim() === "" ? NaN : Number(text.replace("−", "-"));
  const allowed = whole
    ? Number.isSafeInteger(value) && value >= least
    : Number.isFinite(value) && (most === undefined ? value > least : value >= least && value <= most);
  return allowed ? value + 0 : null;
}

export function ruleText({ whole, least, most }: NumberRule): string {
  if (whole) return `a whole number from ${least}`;
  if (least === -Infinity) return "a number, such as -9.81";
  if (most === undefined) return `a number above ${least}, such as 1.5`;
  return most === Infinity ? `${least} or more, such as 0.5` : `from ${least} to ${most}, such as 0.5`;
}

/** A tenth of the power of ten that a value has reached. */
export function stepFor(value: number): number {
  return Number(`1e${Math.floor(Math.log10(Math.abs(value) || 1)) - 1}`);
}
