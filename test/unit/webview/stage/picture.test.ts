import { describe, expect, test } from "vitest";
import { KINDS } from "../../../../src/constraints/registry";
import { exportSvg } from "../../../../webview/export/command-line";
import { svgText } from "../../../../webview/stage/draw/svg";
import { contains, distance } from "../../../../webview/stage/geometry/plane";
import { MARKS } from "../../../../webview/stage/marks/registry";
import { boxOf, example, EXAMPLE_NAMES, glyphs, open, texts } from "./support";

/** An arrow is a rim and a body, each with its tail between the first and last corners and its tip in the middle. */
const arrowsOf = (picture, role: string) =>
  glyphs(picture, "role", role)
    .flatMap(({ shapes }) => shapes.filter((shape) => shape.type === "polygon" && shape.fill))
    .map(({ points }: any) =>
      [0, 1].map((axis) => points[3][axis] - (points[0][axis] + points[6][axis]) / 2),
    );

test("every kind has a mark", () => {
  expect(KINDS.map(({ mark }) => mark).filter((mark) => !(mark in MARKS))).toEqual([]);
});

test.each(EXAMPLE_NAMES)(
  "%s fills a narrow stage, with every item drawn and no text clipped or overlapping",
  async (name) => {
    const stage = await open(example(name));
    await stage.step("frame");
    await stage.step("projection", 2);
    const { picture, runs } = stage.draw();
    expect(svgText(picture, name)).not.toMatch(/NaN|Infinity|undefined/);

    const { context, batched } = runs[0];
    const { nodeCount, constraintCount } = context.runFrame.topology;
    const items = picture.panes[0].glyphs.filter(({ item, shapes }) => item && shapes.length > 0);
    if (!batched) expect(items).toHaveLength(nodeCount + constraintCount);
    for (let node = 0; node < nodeCount; node++)
      expect(contains(context.viewport.rect, context.at(node))).toBe(true);

    const boxes = picture.panes.flatMap(({ rect, glyphs }) =>
      glyphs.flatMap(({ shapes }) =>
        shapes.flatMap((shape) =>
          shape.type === "text" ? [{ rect, text: shape.text, ...boxOf(shape) }] : [],
        ),
      ),
    );
    boxes.forEach((a, i) => {
      expect(contains(a.rect, [a.x, a.y]) && contains(a.rect, [a.x + a.width, a.y + a.height]), a.text).toBe(
        true,
      );
      const hit = boxes
        .slice(0, i)
        .find(
          (b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
        );
      expect(hit?.text, a.text).toBeUndefined();
    });
  },
);

describe("two rods", () => {
  test("carry their ids, states and exact positions", async () => {
    const stage = await open(example("two-rods"));
    await stage.step("pass", 2);
    const { picture } = stage.draw();
    expect(glyphs(picture, "particle").map(({ data }) => [data.particle, data.x, data.y, data.z])).toEqual([
      ["P0", "0", "0", "0"],
      ["P1", "1.5", "0", "0"],
      ["P2", "2.5", "0", "0"],
    ]);
    expect(glyphs(picture, "constraint").map(({ data }) => data.state)).toEqual(["active", "active"]);
    expect(texts(picture, "labels")).toEqual(expect.arrayContaining(["next: c0", "(1.5, 0)", "(2.5, 0)"]));
  });

  test("show the next projection's corrections at their true size", async () => {
    const stage = await open(example("two-rods"));
    await stage.step("projection");
    const { picture } = stage.draw();
    const { scale } = stage.camera();
    expect(glyphs(picture, "next", "c1")).toHaveLength(1);
    expect(arrowsOf(picture, "next").map(([dx]) => dx / scale)).toEqual([
      expect.closeTo(1),
      expect.closeTo(-1),
    ]);
  });

  test("have small deltas magnified by the factor that is printed", async () => {
    const stage = await open(example("two-rods"));
    await stage.step("pass", 12);
    const { picture } = stage.draw();
    const factor = Number(/last pass ×([\d,]+)/.exec(texts(picture, "keys").join())[1].replaceAll(",", ""));
    const arrows = arrowsOf(picture, "deltas");
    expect(arrows).toHaveLength(2);
    for (const [dx] of arrows) expect(dx).toBeCloseTo(-(2 ** -11) * factor * stage.camera().scale);
    expect(-arrows[0][0]).toBeGreaterThan(20);
  });

  test("show what a Jacobi pass has put by", async () => {
    const stage = await open(example("two-rods").replace(/"solver": \{/, '"solver": { "method": "jacobi",'));
    await stage.step("projection");
    const [shaft] = glyphs(stage.draw().picture, "role", "pending")[0].shapes as any;
    expect(distance(shaft.points[0], shaft.points[1]) / stage.camera().scale).toBeCloseTo(1);
  });

  test("take the errors of a drag while it lasts", async () => {
    const stage = await open(example("two-rods"));
    stage.state.dragged = { node: 2, to: [2, 0.25, 0], carried: false };
    expect([...stage.state.drawInput().runFrames[0].buffers.errors]).toEqual([1, -0.75]);
    expect(glyphs(stage.draw().picture, "ghost", "before the drag")).toHaveLength(1);
  });
});

test("a heavier particle is larger, and a scale bar is as long as it says", async () => {
  const stage = await open({ particles: [0.1, 1, 8, 1e9].map((mass, x) => ({ position: [x, 0], mass })) });
  const { picture, runs } = stage.draw();
  const radii = [0, 1, 2, 3].map((node) => runs[0].context.radius(node));
  expect(radii).toEqual([...new Set(radii)].sort((a, b) => a - b));
  expect(radii[3]).toBeLessThan(25);
  const [{ points }, { text }] = glyphs(picture, "role", "scale-bar")[0].shapes as any;
  expect(points[2][0] - points[1][0]).toBeCloseTo(Number(text) * stage.camera().scale);
});

test.each([1, 1e12])(
  "force arrows point the way a spring %d long pulls, at the legend's scale",
  async (length) => {
    const stage = await open({
      particles: [{ position: [2 * length, 0] }, { position: [0, 0] }],
      constraints: [{ type: "spring", a: 1, b: 0, length, stiffness: 30 }],
    });
    const { picture } = stage.draw();
    const perNewton = arrowsOf(picture, "keys")[0][0] / Number(texts(picture, "keys")[0].replace("F = ", ""));
    expect(arrowsOf(picture, "forces").map(([dx]) => dx / perNewton / length)).toEqual([
      expect.closeTo(30),
      expect.closeTo(-30),
    ]);
  },
);

test("a legend with no room for every method's keys has the inspected run's", async () => {
  const keysOf = async (width: number, run: number) => {
    const stage = await open(example("../lessons/equal-cost"), width);
    await stage.step("frame", 30);
    await stage.send({ type: "inspect", revision: stage.state.scene.revision, run });
    await stage.step("pass");
    return texts(stage.draw().picture, "keys").join();
  };
  expect(await keysOf(1200, 3)).toContain("Δv");
  expect(await keysOf(500, 3)).not.toContain("Δv");
  expect(await keysOf(500, 0)).toContain("Δv");
});

test("nearer things are drawn later", async () => {
  const stage = await open({ particles: [0, 2, -2].map((z) => ({ position: [0, 0, z], radius: 1 })) });
  expect(glyphs(stage.draw().picture, "particle").map(({ data }) => data.z)).toEqual(["-2", "0", "2"]);
});

test("compared runs share a camera, in panes of their own or in one", async () => {
  const stage = await open(
    example("two-rods").replace(
      /"solver"/,
      '"compare": [{ "title": "Back", "solver": { "order": "reverse" } }], "solver"',
    ),
  );
  await stage.step("pass");
  const apart = stage.draw();
  const [own, other] = apart.runs.map(({ context }) => context);
  expect(other.viewport.rect.y).toBeGreaterThanOrEqual(own.viewport.rect.y + own.viewport.rect.height);
  expect(other.at(0)[0]).toBe(own.at(0)[0]);
  expect(texts(apart.picture, "run-title")).toEqual(["Two rods", "Back"]);

  stage.state.arrangement = "overlaid";
  const [first, second] = stage.draw().runs.map(({ context }) => context);
  expect(second.at(0)).toEqual(first.at(0));
  expect(second.at(2)).not.toEqual(first.at(2));
});

test("an overlay's values take the error's place, and its ghost is named", async () => {
  const stage = await open(example("two-rods"));
  const pose = Float64Array.of(0, 0, 0, 1, 0, 0, 2, 0, 0);
  stage.state.overlay = {
    ghosts: [{ label: "exact", pose }],
    values: { label: "tension", unit: "N", values: [80, 0] },
  };
  const { picture, runs } = stage.draw();
  expect(texts(picture, "colour-scale")).toEqual(["tension (N)", "0", "40", "80"]);
  expect(runs[0].context.errorStyle(0).width).toBeGreaterThan(2 * runs[0].context.errorStyle(1).width);
  expect(texts(picture, "labels")).toContain("exact");
});

test("an overlay is drawn on the run that it names, and on no other", async () => {
  const stage = await open({
    particles: [{ position: [0, 0] }, { position: [3, 0] }],
    constraints: [{ a: 0, b: 1, length: 1 }],
    compare: [{ solver: { omega: 0.5 } }],
  });
  stage.state.overlay = {
    run: 1,
    ghosts: [{ label: "exact", pose: Float64Array.of(1, 0, 0, 2, 0, 0) }],
    highlighted: [{ sort: "constraint", index: 0 }],
  };
  const marks = stage
    .draw()
    .picture.panes.map(
      ({ glyphs }) => glyphs.filter(({ data }) => data?.ghost || data?.role === "lit").length,
    );
  expect(marks).toEqual([0, 2, 0]);
});

test("particles that turn NaN stay where they were, crossed out, and spoil nothing else", async () => {
  const stage = await open({
    solver: { mistakes: ["no-zero-check"] },
    particles: [{ position: [0, 0] }, { position: [0, 0] }, { position: [3, 1] }],
    constraints: [
      { a: 0, b: 1, length: 1 },
      { type: "rope", a: 1, b: 2 },
    ],
  });
  const before = stage.camera();
  // The first step stops short of the fault.
  await stage.step("projection", 2);
  const { picture } = stage.draw();
  expect(glyphs(picture, "particle", "P0")[0]).toMatchObject({
    data: { x: "NaN" },
    shapes: [{ type: "segments" }],
  });
  expect(texts(picture, "keys")).toContain("not a number");
  expect(stage.camera()).toEqual(before);
  expect(svgText(picture, "").replace(/data-[xyz]="NaN"|>[^<]*</g, "")).not.toContain("NaN");
});

test("an exported file holds ids and titles as text, and no colour that did not parse", async () => {
  const id = '"><script>&\u0001';
  const { state } = await open({ title: "</title><a>", particles: [{ id, position: [0, 0] }] });
  const topology = { ...state.scene.runs[0], colors: [[0, "url(#elsewhere)"]] as const };
  const svg = exportSvg({ ...state.scene, runs: [topology] }, state.snapshot);
  expect(svg).toContain('data-particle="&#34;&#62;&#60;script&#62;&#38;\ufffd"');
  expect(new Set(svg.match(/<\w+/g))).toEqual(
    new Set(["<svg", "<title", "<rect", "<g", "<path", "<circle", "<text"]),
  );
  expect(svg).not.toMatch(/url\(|style=/);
});

test("the names of poses that lie close stand in the order of the poses", async () => {
  const stage = await open({ builders: [{ type: "chain", from: [0, 0], to: [3, 0], links: 1 }] }, 700, 400);
  const hanging = (label, y) => ({ label, pose: Float64Array.of(0, 0, 0, 0, y, 0) });
  stage.state.overlay = {
    ghosts: [hanging("exact", -0.5), hanging("at rest", -0.53), hanging("fixed", -0.501)],
  };
  const [{ shapes }] = glyphs(stage.draw().picture, "role", "labels");
  const [exact, atRest, fixed] = ["exact", "at rest", "fixed"].map(
    (name) => shapes.find(({ text }) => text === name).at[1],
  );
  expect(Math.max(exact, fixed)).toBeLessThan(atRest);
});

test("in the middle of a pass, its arrows are not called the last pass's", async () => {
  const stage = await open(example("two-rods"));
  await stage.step("pass");
  const { cursor } = stage.state.snapshot.runs[0];
  await stage.send({ type: "seek", cursor: { ...cursor, item: 1 }, run: 0 });
  stage.state.snapshot.stepSize = "pass";
  expect(stage.state.drawInput().lastStep).toBe("this pass");
});

test("an error that is only rounding is 0, and a small one is not", async () => {
  const errorsOf = async (length) =>
    (await open({ builders: [{ type: "chain", from: [0, 0], to: [0, -2], links: 20, link: { length } }] }))
      .state.snapshot.runs[0].errors;
  expect(new Set(await errorsOf(0.1))).toEqual(new Set([0]));
  expect(await errorsOf(0.1 + 1e-13)).not.toContain(0);
});
