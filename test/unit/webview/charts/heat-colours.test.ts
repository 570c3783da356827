import { expect, test } from "vitest";
import { HeatColours } from "../../../../webview/charts/heat-colours";
import { ErrorScale } from "../../../../webview/stage/colour-scales";
import { LIGHT_PALETTE } from "../../../../webview/stage/palette";

const colours = (...values: number[]) =>
  new HeatColours(Float32Array.from(values), new ErrorScale([], LIGHT_PALETTE), 1e-9);

test("a tenth off the worst error shows, as do its sign and a NaN", () => {
  const scale = colours(0.5, NaN, Infinity);
  expect(scale.limit).toBe(0.5);
  expect(new Set([0.5, 0.45, 0, -0.5, NaN].map((error) => scale.of(error).formatHex())).size).toBe(5);
});

test("a map of nothing but rounding stays grey", () => {
  const scale = colours(3e-15, -1e-15);
  expect(scale.of(3e-15)).toEqual(scale.of(0));
});
