import { formatNumber, formatVector } from "../src/math/format";

export { formatWhole as countText } from "../src/math/format";

/** A number as it is typeset: with true minus signs, and ∞. */
export function numberText(value: number, digits?: number): string {
  return formatNumber(value, digits).replaceAll("-", "−").replace("Infinity", "∞");
}

export function signedText(value: number, digits?: number): string {
  return (value > 0 ? "+" : "") + numberText(value, digits);
}

/** One number, or a vector in the scene's dimension. */
export function valueText(value: ArrayLike<number>, dimension: number, digits?: number): string {
  if (value.length === 1) return numberText(value[0], digits);
  return formatVector(value, dimension, (component) => numberText(component, digits));
}
