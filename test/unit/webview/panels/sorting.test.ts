import fc from "fast-check";
import { expect, test } from "vitest";
import { rankNames, sortRows } from "../../../../webview/panels/tables/sorting";

test("rows come out as a stable sort by comparator would leave them", () => {
  const key = fc.oneof(fc.float(), fc.constantFrom(0, -0, 1, -1, NaN, Infinity, -Infinity));
  const property = fc.property(fc.array(key), fc.boolean(), (keys, descending) => {
    const rank = (row: number) => (Number.isNaN(keys[row]) ? Infinity : keys[row]) * (descending ? -1 : 1);
    const expected = keys
      .map((_, row) => row)
      .sort((a, b) => Number(rank(a) > rank(b)) - Number(rank(a) < rank(b)));
    expect([...sortRows(keys.length, (row) => keys[row], descending)]).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("keys that differ in the eighth digit, or beyond a float's range, are told apart", () => {
  const keys = [1.0000002, 1e300, 1.0000001, 1e-300, 1e200, 0];
  expect([...sortRows(keys.length, (row) => keys[row], false)]).toEqual([5, 3, 2, 0, 4, 1]);
});

test("ids rank by the value of their numbers, and a builder's stay together", () => {
  const groups = [{ prefix: "chain.link", count: 11 }, { ids: ["c10", "tether", "c2"] }];
  const ranks = [...rankNames({ groups })];
  expect(ranks.slice(11)).toEqual([1, 13, 0]);
  expect(ranks.slice(0, 11)).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
});
