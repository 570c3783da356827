import { ORDERS } from "../../model/choices";
import { LIMITS } from "../../model/limits";
import type { SweepParameter, SweepValue } from "../explanation";

type Axis =
  /** The highest whole number that it takes, or null if it takes any number above 0. */
  | { readonly example: string; readonly most: number | null }
  /** Null where the names depend on the scene. */
  | { readonly choices: readonly string[] | null };

export const SWEEP_AXES: Readonly<Record<SweepParameter, Axis>> = {
  passes: { example: "1..64", most: LIMITS.passes },
  substeps: { example: "1..16", most: LIMITS.substeps },
  dt: { example: "1/240..1/30", most: null },
  omega: { example: "1..1.5", most: null },
  links: { example: "5..40", most: LIMITS.particles - 1 },
  endMass: { example: "1..100", most: null },
  order: { choices: ORDERS },
  method: { choices: null },
};

const STEPS_IN_RANGE = 10;
const MOST_LISTED = 40;

/** "1..64" for some values from one to the other, or "4, 8, 12" for just those. */
export function parseRange(
  parameter: SweepParameter,
  text: string,
): { values: SweepValue[] } | { problem: string } {
  const axis = SWEEP_AXES[parameter];
  if ("choices" in axis)
    return { problem: `A sweep of the ${parameter} goes over all of them, and takes no range.` };
  const { example, most } = axis;
  const ends = text.split(/\.{2,}|\bto\b|(?<=\d)\s*[-–:]/);
  const numbers = (ends.length === 2 ? ends : text.split(",")).map((part) => {
    const [top, bottom = "1", ...more] = part.split("/");
    return more.length > 0 ? NaN : Number(top) / Number(bottom);
  });
  const fits = (value: number): boolean =>
    value > 0 && (most === null ? value < Infinity : Number.isInteger(value) && value <= most);
  if (!numbers.every(fits)) {
    const sort = most === null ? "numbers above 0" : `whole numbers from 1 to ${most}`;
    return { problem: `Write a range such as ${example}, or a list with commas, of ${sort}.` };
  }
  if (numbers.length > MOST_LISTED) return { problem: `A sweep takes at most ${MOST_LISTED} values.` };
  const values =
    ends.length === 2 ? spread(Math.min(...numbers), Math.max(...numbers), most !== null) : numbers;
  return { values: [...new Set(values)].sort((a, b) => a - b) };
}

/** Even steps over a short range, and even ratios over a long one. */
function spread(from: number, to: number, whole: boolean): number[] {
  const each = whole && to - from < 16;
  const even = each || to <= 4 * from;
  // So that 1..64 has every doubling.
  const doublings = even ? 1 : Math.min(STEPS_IN_RANGE, Math.round(Math.log2(to / from)));
  const steps = each ? to - from : doublings * Math.round(STEPS_IN_RANGE / doublings);
  const inner = Array.from({ length: Math.max(0, steps - 1) }, (_, place) => {
    const share = (place + 1) / steps;
    const value = even ? from + share * (to - from) : from * (to / from) ** share;
    return whole ? Math.round(value) : Number(value.toPrecision(12));
  });
  return [from, ...inner, to];
}
