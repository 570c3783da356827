import { describe, expect, test } from "vitest";
import { layAxis, linePieces } from "../../../../webview/charts/axes";

const log = (values: number[], height = 100) => layAxis({ scale: "log" }, [values], [height, 0], 20);
const texts = (axis: ReturnType<typeof layAxis>) => axis.ticks.map(({ text }) => text);

describe("a log axis", () => {
  test("spans whole decades, evenly", () => {
    const axis = log([0.5, 0.002]);
    expect(texts(axis)).toEqual(["1e−3", "0.01", "0.1", "1"]);
    expect([1, 0.1, 1e-3].map(axis.place)).toEqual([0, expect.closeTo(100 / 3), expect.closeTo(100)]);
  });

  test("gives exact zeros a row of their own, under the smallest value", () => {
    const axis = log([1, 0.01, 0]);
    expect(axis.ticks[0]).toEqual({ at: 100, text: "0" });
    expect(axis.place(0)).toBe(100);
    expect(axis.place(0.01)).toBeLessThan(90);
  });

  test.each([[[]], [[1]], [[NaN]], [[Infinity, 3]], [[5e-324, 1.7e308]], [[1, 1e-300]]])(
    "has a few finite ticks for %j",
    (values) => {
      const { ticks, place } = log(values);
      expect(ticks.length).toBeGreaterThan(1);
      expect(ticks.length).toBeLessThan(8);
      const placed = [...ticks.map(({ at }) => at), ...values.filter(Number.isFinite).map(place)];
      for (const at of placed) expect(at >= -1e-9 && at <= 100 + 1e-9).toBe(true);
    },
  );

  test("of nothing but zeros has that one tick", () => {
    expect(texts(log([0, 0]))).toEqual(["0"]);
  });

  test("has no place for what is not finite", () => {
    expect([NaN, Infinity].map(log([1, 2]).place)).toEqual([NaN, NaN]);
  });
});

describe("a linear axis", () => {
  test("of counts has only whole ticks", () => {
    expect(texts(layAxis({ whole: true }, [[0, 2]], [0, 500], 50))).toEqual(["0", "1", "2"]);
  });

  test("shortens large numbers", () => {
    expect(texts(layAxis({ whole: true }, [[0, 40_000]], [0, 110], 50))).toEqual(["0", "20k", "40k"]);
  });

  test("centres a constant", () => {
    expect(layAxis({}, [[5, 5]], [100, 0], 20).place(5)).toBeCloseTo(50);
  });
});

describe("a line", () => {
  const pixels = { place: (value: number) => value, valueAt: (at: number) => at, ticks: [] };

  test("breaks at a NaN", () => {
    expect(linePieces([0, 1, 2, 3, 4], [5, 6, NaN, 7, 8], pixels, pixels)).toEqual([
      [
        [0, 5],
        [1, 6],
      ],
      [
        [3, 7],
        [4, 8],
      ],
    ]);
  });

  test("of 100,000 samples is as long as its pixels, and keeps a spike", () => {
    const xs = Float64Array.from({ length: 100_000 }, (_, i) => i / 1000);
    const [points] = linePieces(
      xs,
      xs.map((_, i) => (i === 54_321 ? 99 : 1)),
      pixels,
      pixels,
    );
    expect(points.length).toBeLessThanOrEqual(4 * 101);
    expect(points.map(([, y]) => y)).toContain(99);
  });
});
