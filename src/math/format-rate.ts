import { formatNumber } from "./format";

/** A rate of convergence. Near 1, what matters is the digits after the nines. */
export function formatRate(rate: number): string {
  const nines = Math.ceil(-Math.log10(Math.abs(1 - rate)));
  return formatNumber(rate, Math.min(14, Math.max(4, 1 + nines)));
}
