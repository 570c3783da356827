import { describe, expect, test } from "vitest";
import { Raster } from "../../../../webview/stage/draw/raster";
import { between } from "../../../../webview/stage/geometry/plane";
import { pick } from "../../../../webview/stage/input/pick";
import { Layer } from "../../../../webview/stage/shapes";
import { open } from "./support";

const cloth = (side: number) => ({
  world: {},
  builders: [{ type: "cloth", id: "cloth", origin: [0, 0], columns: side, rows: side, spacing: 0.1 }],
});

test("a large scene is a few batches that hold each link once, in its own colour", async () => {
  const stage = await open(cloth(40));
  await stage.step("frame", 8);
  const { picture, runs } = stage.draw();
  const { context } = runs[0];
  expect(picture.panes[0].glyphs.length).toBeLessThan(20);

  const expected = new Map();
  for (let c = 0; c < context.runFrame.topology.constraintCount; c++) {
    expected.set(context.errorStyle(c).color, (expected.get(context.errorStyle(c).color) ?? 0) + 1);
  }
  const { shapes } = picture.panes[0].glyphs.find(({ layer }) => layer === Layer.batch);
  expect(expected.size).toBeGreaterThan(5);
  expect(new Map(shapes.map(({ stroke, coordinates }: any) => [stroke, coordinates.length / 4]))).toEqual(
    expected,
  );
});

test("zoomed in, what is in view gets its own marks again", async () => {
  const stage = await open(cloth(40));
  stage.state.framing.manual = { ...stage.camera(), scale: 500 };
  const [{ batched, nodes }] = stage.draw().runs;
  expect(batched).toBe(false);
  expect(nodes.length).toBeGreaterThan(60);
  expect(nodes.length).toBeLessThan(200);
});

test.each([5, 40])(
  "particles and links of a cloth of side %i are picked where they are drawn",
  async (side) => {
    const { runs } = (await open(cloth(side), 900, 700)).draw();
    const { context } = runs[0];
    const c = 3 * side + 1;
    const [a, b] = context.runFrame.info.endsOf(c);
    expect(runs[0].batched).toBe(side === 40);
    expect(pick(runs, context.at(b)).item).toEqual({ sort: "node", index: b });
    expect(pick(runs, between(context.at(a), context.at(b), 0.5)).item).toEqual({
      sort: "constraint",
      index: c,
    });
    expect(pick(runs, [5, 5])).toBeNull();
  },
);

describe("the raster", () => {
  const inked = (draw: (raster: Raster) => void) => {
    const data = new Uint8ClampedArray(4 * 40 * 30);
    const raster = new Raster({ data, width: 40, height: 30 });
    raster.setColor({ r: 255, g: 128, b: 0 }, 1);
    draw(raster);
    return [0, 1, 2].map((channel) =>
      data.reduce((sum, value, i) => sum + (i % 4 === channel ? value / 255 : 0), 0),
    );
  };

  test.each([[[5, 5.3, 25, 5.3]], [[20, 25, 8, 9]], [[30.5, 4, 14.5, 16]]])(
    "covers the area of the stroke %j",
    (ends) => {
      const [red, green, blue] = inked((raster) => raster.strokes(ends, 1.5));
      expect([red / 30, green / 15, blue]).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1), 0]);
    },
  );

  test("covers the area of a dot", () => {
    expect(inked((raster) => raster.dots([20.3, 11.8], 4))[0] / (16 * Math.PI)).toBeCloseTo(1, 1);
  });

  test("cuts strokes off at its edges, and skips those that are not numbers", () => {
    expect(
      inked((raster) => raster.strokes([-1e6, 10, 1e6, 10, 45, 0, 45, 30, 3, -9, 30, -5], 2))[0],
    ).toBeCloseTo(80, 0);
    expect(inked((raster) => raster.strokes([NaN, 1, 5, 5, 2, 2, 2, 2], 2))[0]).toBe(0);
  });
});
