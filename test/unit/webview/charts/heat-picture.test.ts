import { expect, test } from "vitest";
import { Names } from "../../../../src/protocol";
import { rowLabels } from "../../../../webview/charts/heat-picture";

const names = new Names([{ ids: ["rightShoulder", "rightElbow", "c2", "chain.link[12]"] }]);
const heat = { rows: 4, perRow: 1, constraints: Int32Array.of(0, 1, 2, 3), values: new Float32Array() };
const labels = (width: number) => rowLabels(heat, names, 0, 100, width).map(({ text }) => text);

test("a wide map spells its rows' ids out, but for a builder's", () => {
  expect(labels(400)).toEqual(["rightShoulder", "rightElbow", "c2", "[12]"]);
});

test("a narrow map keeps both ends of an id", () => {
  expect(labels(180)).toEqual(["rightS…er", "rightE…ow", "c2", "[12]"]);
});
