import { InvalidArgumentError } from "commander";

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Write a whole number from ${least} to ${most}.`);
  };
}

/** Also takes a fraction, such as 1/120. */
export function positiveNumber(text: string): number {
  const [top, bottom = "1", ...more] = text.split("/");
  const value = more.length > 0 ? NaN : Number(top) / Number(bottom);
  if (Number.isFinite(value) && value > 0) return value;
  throw new InvalidArgumentError("Write a number above 0, such as 0.5 or 1/120.");
}
