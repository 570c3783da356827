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
