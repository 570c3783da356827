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

/** The largest of 1, 2 or 5 times a power of ten that is at most `value`. */
export function roundDown(value: number): number {
  const [digits, exponent] = value.toExponential(8).split("e");
  return Number(`${[5, 2, 1].find((step) => step <= Number(digits))}e${exponent}`);
}

/** Keeps the decimals that a pointer can mean at `scale` pixels to the unit. */
export function roundToPixel(value: number, scale: number): number {
  const decimals = Math.max(0, Math.floor(Math.log10(scale) + 0.3));
  return Number(value.toFixed(Math.min(decimals, 100))) + 0;
}
