import { expect, test } from "vitest";
import { contains } from "../../../../webview/stage/geometry/plane";
import { glyphs, open, texts } from "./support";

test("bars stay in their pane, differ in colour by sign, and are in the legend", async () => {
  const stage = await open({ builders: [{ type: "chain", from: [0, 0], to: [3, -3], links: 10 }] }, 900, 300);
  const values = [1, 1, 1, 1, 1, -1, -1, -1, -1, -1];
  stage.state.overlay = { values: { label: "mode 1", unit: "", values, limit: 1, bars: true } };
  const { picture } = stage.draw();
  const [{ shapes }] = glyphs(picture, "role", "bars");
  const outside = shapes
    .flatMap(({ points }) => points)
    .filter((at) => !contains(picture.panes[0].rect, at, 0.01));
  expect(outside).toEqual([]);
  expect(shapes[0].fill).not.toBe(shapes[9].fill);
  expect(texts(picture, "keys")).toContain("its size at a link");
});
