import { extent, range } from "d3";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cross, dot } from "../../../../src/math/vec3";
import { basisOf, Viewport, VIEWPOINTS } from "../../../../webview/stage/camera";
import { contains, distance } from "../../../../webview/stage/geometry/plane";
import { pointUnder } from "../../../../webview/stage/input/node-drag";
import { restoreStage, saveStage } from "../../../../webview/stage/saved-stage";
import { example, open } from "./support";

const RECT = { x: 10, y: 20, width: 400, height: 300 };
const viewportOf = (angles, yDown = false) =>
  new Viewport({ ...angles, centre: [1, 2, 3], scale: 50 }, RECT, yDown);
const close = (values) => values.map((value) => expect.closeTo(value, 9));

describe("a lens", () => {
  test("puts y up the screen, or down it", () => {
    expect(viewportOf(VIEWPOINTS.front).point([2, 3, 0])).toEqual([260, 120]);
    expect(viewportOf(VIEWPOINTS.front, true).point([2, 3, 0])).toEqual([260, 220]);
  });

  test("never mirrors, undoes its own projection, and zooms about the pointer", () => {
    const angle = fc.double({ min: -1.5, max: 1.5, noNaN: true });
    fc.assert(
      fc.property(angle, angle, fc.boolean(), (yaw, pitch, yDown) => {
        const [right, up, toward] = basisOf({ yaw, pitch }, yDown);
        expect(dot(cross(right, up), toward)).toBeCloseTo(1, 9);
        const viewport = viewportOf({ yaw, pitch }, yDown);
        const point = viewport.unproject([33, 44], [5, 5, 5]);
        expect(viewport.point(point)).toEqual(close([33, 44]));
        expect(viewport.depth(point)).toBeCloseTo(viewport.depth([5, 5, 5]), 9);
        expect(new Viewport(viewport.zoomed(3, [33, 44]), RECT, yDown).point(point)).toEqual(close([33, 44]));
        expect(new Viewport(viewport.panned([7, -9]), RECT, yDown).point(point)).toEqual(close([40, 35]));
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test.each([
    ["front", 2],
    ["side", 0],
    ["top", 1],
  ])("leaves the hidden axis of a drag in the %s view as it was typed", (name, axis) => {
    const from = [3.14159265, 2.71828183, 1.41421356] as const;
    const to = pointUnder(viewportOf(VIEWPOINTS[name]), [33.3, 44.4], from);
    to.forEach((value, i) => expect(value).toBe(i === axis ? from[i] : Number(value.toFixed(2))));
  });
});

describe("framing", () => {
  const outside = (stage) => {
    const { context, nodes } = stage.draw().runs[0];
    return nodes.filter((node) => !contains(context.viewport.rect, context.at(node), -10));
  };

  test("a swing stays in view; the camera only backs away, and stands still after the first", async () => {
    const stage = await open({
      world: {},
      solver: { substeps: 4 },
      particles: [{ position: [0, 0], pinned: true }, { position: [1, 0] }],
      constraints: [{ a: 0, b: 1 }],
    });
    const cameras = [];
    await stage.play(400, 8, () => {
      expect(outside(stage)).toEqual([]);
      cameras.push(stage.camera());
    });
    const scales = cameras.map(({ scale }) => scale);
    expect(scales).toEqual(scales.toSorted((a, b) => b - a));
    // A later swing may be seen a hair nearer its end.
    const corner = (camera) => new Viewport(camera, RECT, false).point([-1, -1, 0]);
    for (const camera of cameras.slice(20))
      expect(distance(corner(camera), corner(cameras.at(-1)))).toBeLessThan(0.5);
  });

  test("a scene that falls for ever is followed, and does not shrink away", async () => {
    const stage = await open({
      world: {},
      particles: [{ position: [0, 0] }, { position: [1, 0] }],
      constraints: [{ a: 0, b: 1 }],
    });
    await stage.play(600, 30, () => {
      expect(outside(stage)).toEqual([]);
      expect(stage.camera().scale).toBeGreaterThan(100);
    });
  });

  test("what breaks off is let go", async () => {
    const stage = await open({
      world: {},
      particles: [{ position: [0, 0], pinned: true }, { position: [0, -1] }, { position: [0, -2] }],
      constraints: [
        { a: 0, b: 1 },
        { id: "weak", a: 1, b: 2 },
      ],
      events: [{ frame: 5, remove: "weak" }],
    });
    const before = stage.camera();
    await stage.play(200, 20, () => expect(stage.camera()).toEqual(before));
    expect(outside(stage)).toEqual([2]);
  });

  test("the camera finds the ground, and closes in on what has landed, with no jump", async () => {
    const stage = await open({
      world: { ground: { y: 0 } },
      particles: [
        { position: [0, 10], radius: 0.5 },
        { position: [2, 10], radius: 0.5 },
      ],
    });
    let [last, widest] = [stage.camera(), Infinity];
    await stage.play(480, 4, () => {
      expect(outside(stage)).toEqual([]);
      expect(stage.camera().scale / last.scale).toBeLessThan(1.25);
      expect(stage.camera().scale / last.scale).toBeGreaterThan(0.75);
      last = stage.camera();
      widest = Math.min(widest, last.scale);
    });
    expect(last.scale).toBeGreaterThan(3 * widest);
  });

  test("a small step leaves the camera alone, and a rewind from a blow-up brings it back", async () => {
    const converging = await open(example("two-rods"));
    const start = converging.camera();
    await converging.step("projection", 2);
    expect(converging.camera()).toEqual(start);

    const diverging = await open({ ...JSON.parse(example("two-rods")), solver: { omega: 3 } });
    await diverging.step("pass", 8);
    expect(diverging.camera().scale).toBeLessThan(start.scale / 10);
    await diverging.send({ type: "restart" });
    expect(diverging.camera()).toEqual(start);
  });

  test("a scene at rest fills the stage, after a pause, a seek or a step, unless the user has moved the camera", async () => {
    const [width, height] = [509, 406];
    const chain = { type: "chain", from: [400, 50], to: [160, 230], links: 20, mass: 0.1, endMass: 70 };
    const stage = await open(
      { solver: { passes: 5 }, world: { gravity: [0, 980] }, builders: [chain] },
      width,
      height,
    );
    const fill = () => {
      const { context } = stage.draw().runs[0];
      const spans = [0, 1].map((axis) => extent(range(21), (node) => context.at(node)[axis]));
      return Math.max(...spans.map(([from, to], axis) => (to - from) / [width, height][axis]));
    };
    await stage.play(294, 6, () => {});
    expect(fill()).toBeLessThan(0.5);
    for (const to of [294, 30, 0, 77, 150]) {
      await stage.send({ type: "scrub", to, released: true });
      expect(fill(), `frame ${to}`).toBeGreaterThan(0.7);
      await stage.step("pass");
      expect(fill(), `after frame ${to}`).toBeGreaterThan(0.7);
    }
    const manual = (stage.state.framing.manual = { ...stage.camera(), scale: 0.01 });
    await stage.step("frame");
    expect(stage.camera()).toEqual(manual);
  });

  test("while the user builds, the camera stays until the run moves or something is out of sight", async () => {
    const stage = await open({ particles: [{ position: [0, 0] }], world: {} });
    const add = (at) =>
      stage.send({ type: "edit", revision: stage.state.scene.revision, edit: { type: "addParticle", at } });
    const held = (stage.state.framing.held = stage.camera());
    await add([0.1, 0.1, 0]);
    expect([stage.state.runFrames[0].topology.nodeCount, stage.camera()]).toEqual([2, held]);
    await add([50, 0, 0]);
    expect(stage.camera().scale).toBeLessThan(held.scale / 5);
    stage.state.framing.held = { ...held, scale: 1 };
    await stage.step("frame");
    expect(stage.camera().scale).toBeGreaterThan(5);
  });

  test("a stored camera comes back, and stored nonsense is ignored", async () => {
    const { state, camera } = await open(example("two-rods"));
    const fitted = camera();
    for (const nonsense of [
      null,
      3,
      { manual: { centre: [0, null, 0], scale: 1 } },
      { angles: VIEWPOINTS.top, manual: {} },
    ]) {
      restoreStage(state, nonsense);
      expect(camera()).toEqual(fitted);
    }
    const manual = { ...fitted, scale: 7 };
    restoreStage(state, JSON.parse(JSON.stringify({ ...saveStage(state), manual })));
    expect(camera()).toEqual(manual);
  });

  test("what version 1 stored is read, and written in the same form", async () => {
    const { state } = await open(example("door"));
    const angles = { yaw: 1, pitch: 0.25 };
    const stored = { arrangement: "overlaid", angles, manual: { ...angles, centre: [1, 2, 3], scale: 80 } };
    restoreStage(state, stored);
    expect(saveStage(state)).toMatchObject(stored);
  });
});

test("the camera does not follow a compared run that diverges, during its rise or after", async () => {
  const scene = { builders: [{ type: "chain", from: [0, 0], to: [8, 0], links: 4, length: 4 }] };
  const scalesWith = async (solver) => {
    const { step, camera } = await open({ ...scene, compare: [{ solver }] });
    await step("pass", 60);
    const midway = camera().scale;
    await step("frame", 100);
    return [midway, camera().scale];
  };
  const [[calm], wild] = [await scalesWith({}), await scalesWith({ method: "jacobi", omega: 3 })];
  for (const scale of wild) expect(scale).toBeGreaterThan(calm / 2);
});
