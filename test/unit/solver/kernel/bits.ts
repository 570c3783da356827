/** Each number's exact value as text: -0 differs from 0, and one NaN is as good as another. */
export function bits(...arrays: Float64Array[]): string {
  return arrays.map((array) => Array.from(array, (x) => (Object.is(x, -0) ? "-0" : x)).join()).join("\n");
}
