import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pictureOf, wrap } from "../../../../webview/export/figure";
import { figuresOf } from "../../../../webview/export/figures";
import { svgOf } from "../../../../webview/export/files";
import { PRESETS } from "../../../../webview/export/sizes";
import { estimateWidth } from "../../../../webview/stage/labels/text";
import { SUBSCRIPT } from "../../../../webview/stage/shapes";
import { StageState } from "../../../../webview/stage/stage-state";
import { TWO_RODS, viewDataAfter } from "../panels/support";

const read = (name: string) => JSON.parse(readFileSync(`${name}.scene.json`, "utf8"));

async function open(scene: object, size: "projection" | "pass" | "frame", steps: number) {
  const data = await viewDataAfter(scene, size, steps);
  const state = new StageState();
  state.present(data.scene, data.snapshot);
  const stage = { state, pane: { x: 0, y: 0, width: 400, height: 300 } };
  const figures = figuresOf(data, stage, { against: "frames", cost: "passes", norm: "max" });
  const draw = (name: string, size = PRESETS.Slide) =>
    pictureOf(
      figures.find((figure) => figure.name === name),
      size,
      data.palette,
      estimateWidth,
    );
  return { data, state, figures, draw };
}

const textsOf = ({ picture }) =>
  picture.panes.flatMap(({ rect, glyphs }) =>
    glyphs.flatMap(({ shapes }) => shapes.filter(({ text }) => text).map((shape) => ({ ...shape, rect }))),
  );
const said = (drawn): string[] => textsOf(drawn).map(({ text }) => text);

/** Texts that leave their pane or lie on another. */
function faultsOf(drawn): string[] {
  const boxes = textsOf(drawn).map(({ text, spans, at: [x, y], size, bold, anchor = "start", rect }) => {
    const width = (spans ?? [{ text, bold }]).reduce(
      (sum, span) => sum + estimateWidth(span.text, size, span.bold),
      0,
    );
    const left = x - { start: 0, middle: 0.5, end: 1 }[anchor] * width;
    return { text, rect, left, right: left + width, top: y - 0.72 * size, bottom: y + 0.2 * size };
  });
  return boxes.flatMap(({ text, rect, left, right, top, bottom }, place) => [
    ...(left < rect.x - 1 ||
    right > rect.x + rect.width + 1 ||
    top < rect.y - 1 ||
    bottom > rect.y + rect.height + 1
      ? [`${text} is cut off`]
      : []),
    ...boxes
      .slice(0, place)
      .filter((other) => Math.min(right, other.right) - Math.max(left, other.left) > 1)
      .filter((other) => Math.min(bottom, other.bottom) - Math.max(top, other.top) > 1)
      .map((other) => `${text} lies on ${other.text}`),
  ]);
}

const CROWDED = {
  title: "A rope that hangs from the ceiling of a lecture hall and carries a heavy load at its far end",
  world: {},
  builders: [{ type: "chain", id: "rope", from: [0, 0], to: [3, 0], links: 12, endMass: 90 }],
  compare: [1.2, 1.5, 3, 4].map((omega) => ({ title: `A long name for omega ${omega}`, solver: { omega } })),
  plots: ["-rope[12].y-rope[11].y-rope[10].y-rope[9].y-rope[8].y-rope[7].y-rope[6].y+1e-9"],
};

test.each([
  ["five runs with long names", CROWDED, 18],
  ["jacobi", read("lessons/jacobi"), 15],
  ["door", read("examples/door"), 2],
  ["ragdoll", read("examples/ragdoll"), 2],
  ["soft-cubes", read("examples/soft-cubes"), 2],
])(
  "every figure of %s has whole text at every size, and none under 18 px on a slide",
  async (_, scene, passes) => {
    const { figures, draw } = await open(scene, "pass", passes);
    for (const { name } of figures) {
      const slide = draw(name);
      const sizes = textsOf(slide).map(
        ({ size, spans }) => size * (spans?.some(({ low }) => low) ? SUBSCRIPT.size : 1),
      );
      expect.soft(Math.min(...sizes) * slide.scale, name).toBeGreaterThanOrEqual(18);
      for (const size of [
        ...Object.values(PRESETS),
        { width: 360, height: 240 },
        { width: 5000, height: 240 },
      ])
        expect.soft(faultsOf(draw(name, size)), `${name} at ${size.width}x${size.height}`).toEqual([]);
    }
  },
);

test("every file has the size asked for, and a caption with the scene and the moment", async () => {
  const { data, figures } = await open(
    { ...TWO_RODS, title: "Rods", world: {}, solver: { passes: 4 } },
    "frame",
    3,
  );
  expect(figures.map(({ name }) => name)).toEqual([
    "Stage",
    "Arithmetic",
    "Residual by pass",
    "Heat map",
    "Residual by frame",
    "Energy",
  ]);
  for (const figure of figures) {
    const svg = svgOf(figure, { width: 1234, height: 777 }, data.palette);
    expect(svg).toMatch(/^<svg [^>]*width="1234" height="777"/);
    expect(svg).toContain(">Rods · frame 3, pass 4 of 4</text>");
  }
});

test("within a pass, the caption and the arithmetic are of the next projection", async () => {
  const { draw } = await open({ ...TWO_RODS, title: "Rods" }, "projection", 1);
  const lines = said(draw("Arithmetic"));
  expect(lines.at(-1)).toBe("Rods · pass 0 of 8, with c1 next");
  // P1 has gone back to 1, so the second rod is 3 long, and its ends share the 2 too many.
  expect(lines).toContain("= 3 − 1 = 2");
  expect(lines.at(-2)).toBe("P1 += (1, 0); P2 += (−1, 0)");
});

test("compared runs are named in the caption, and their arithmetic stands side by side", async () => {
  const compare = [{ title: "Timid", solver: { omega: 0.5 } }];
  const { draw } = await open({ ...TWO_RODS, title: "Rods", compare }, "pass", 0);
  const lines = said(draw("Arithmetic of every run"));
  expect(lines.at(-1)).toBe("Rods against Timid · pass 0 of 8");
  expect(lines.join("\n").match(/P1 \+= .*/g)).toEqual(["P1 += (−1, 0)", "P1 += (−0.5, 0)"]);
});

test("the stage is framed for the picture's shape, unless the camera was moved", async () => {
  const { state, draw } = await open(TWO_RODS, "pass", 0);
  const span = (size) => {
    const { picture } = draw("Stage", size);
    const xs = picture.panes[0].glyphs
      .filter(({ item }) => item?.sort === "node")
      .map(({ shapes }) => shapes.findLast(({ type }) => type === "circle").at[0]);
    return (Math.max(...xs) - Math.min(...xs)) / picture.width;
  };
  for (const size of Object.values(PRESETS))
    expect(span(size)).toSatisfy((share) => share > 0.7 && share < 1);
  state.framing.manual = { yaw: 0, pitch: 0, centre: [2, 0, 0], scale: 10 };
  // The rods take 40 of the pane's 400 pixels.
  expect(span(PRESETS["Half slide"])).toBeCloseTo(0.1);
});

test("a text breaks between words, loses nothing of a long one, and says when it is cut short", () => {
  const lines = (text: string, most?: number) => wrap(text, 10, ({ length }) => length, most);
  expect(lines("rms 1.57e−16 now")).toEqual(["rms", "1.57e−16", "now"]);
  expect(lines("a.y+b.y+c.y+d.y")).toEqual(["a.y+b.y+c.", "y+d.y"]);
  expect(lines("rms 1.57e−16 now", 1)).toEqual(["rms …"]);
});
