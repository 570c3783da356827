import fc from "fast-check";
import { expect, test } from "vitest";
import { measureStretches } from "../../../../webview/stage/stretch";
import { example, glyphs, open, texts } from "./support";

const pulled = (more = {}) => ({
  type: "chain",
  id: "chain",
  from: [0, 0],
  to: [12, 0],
  links: 4,
  length: 8,
  ...more,
});
const said = (stage) => texts(stage.draw().picture, "stretch").join(" ");
const measured = async (scene) => measureStretches((await open(scene)).state.runFrames)[0];

test("a chain's length is set against its own, and marked where it runs out", async () => {
  const stage = await open({ builders: [pulled()] });
  const { picture, runs, whys } = stage.draw();
  expect(said(stage)).toBe("12 long, should be 8 (+4, +50%)");
  const [[x]] = glyphs(picture, "role", "due-end")[0].shapes[0].points;
  expect(x).toBeCloseTo(runs[0].context.viewport.point([8, 0, 0])[0]);
  expect(texts(picture, "labels")).toContain("chain should end here");
  expect(whys[0]).toBeDefined();

  await stage.send({ type: "scrub", to: 400, released: true });
  expect([said(stage), stage.draw().whys[0]]).toEqual(["8 long, as it should be", undefined]);
  expect(glyphs(stage.draw().picture, "role", "due-end")).toEqual([]);
});

test("a chain that is too short should end beyond its end, and one pinned at its last node counts from there", async () => {
  const markOf = async (scene) => {
    const { picture, runs } = (await open(scene)).draw();
    const [at] = glyphs(picture, "role", "due-end")[0].shapes[0].points;
    return runs[0].context.viewport.unproject(at)[0];
  };
  const particles = [{ position: [0, 0] }, { position: [3, 0] }, { position: [6, 0], pinned: true }];
  const constraints = [0, 1].map((a) => ({ a, b: a + 1, length: 2 }));
  expect(await markOf({ particles, constraints })).toBeCloseTo(2);
  const longer = constraints.map((link) => ({ ...link, length: 3.1 }));
  expect(await markOf({ particles, constraints: longer })).toBeCloseTo(-0.2);
});

test("the length is the same in whatever order, and whichever way round, the links are written", async () => {
  const spans = [1.5, 1, 2, 1.25, 1];
  const particles = [0, ...spans].map((_, n) => ({
    position: [spans.slice(0, n).reduce((a, b) => a + b, 0), 0],
    pinned: n === 0,
  }));
  const written = fc.tuple(
    fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 }),
    fc.array(fc.boolean(), { minLength: 5 }),
  );
  await fc.assert(
    fc.asyncProperty(written, async ([order, flips]) => {
      const constraints = order.map((n) => ({ a: n + +flips[n], b: n + +!flips[n], length: 1 }));
      expect(await measured({ particles, constraints })).toMatchObject({
        length: 5,
        excess: 1.75,
        chain: { nodes: [0, 1, 2, 3, 4, 5] },
      });
    }),
    { seed: 17, numRuns: 20 },
  );
});

test("tethers, springs and a rope beside it are no part of a chain, and a slack rope has its whole length", async () => {
  const ends = { a: "chain[0]", b: "chain[4]" };
  const beside = [
    { ...ends, type: "spring", length: 1, stiffness: 5 },
    { ...ends, type: "rod", length: 12 },
  ];
  expect(await measured({ builders: [pulled({ tethers: true })], constraints: beside })).toMatchObject({
    length: 8,
    excess: 4,
  });
  expect(await measured({ builders: [pulled({ length: 20, link: { type: "rope" } })] })).toMatchObject({
    length: 20,
    excess: 0,
  });
});

test("bodies add the way between their anchors, and joints their gaps", async () => {
  const bodies = [0, 1, 2, 3].map((n) => ({
    id: `b${n}`,
    shape: { box: [2, 0.2, 0.2] },
    position: [2.5 * n, 0, 0],
  }));
  const constraints = [0, 1, 2].map((n) => ({
    type: "ball",
    a: `b${n}`,
    b: `b${n + 1}`,
    anchorA: [1, 0, 0],
    anchorB: [-1, 0, 0],
  }));
  expect(await measured({ bodies, constraints })).toMatchObject({ length: 4, excess: 1.5 });
});

test("a linkage that a motor drives is no chain, but a bridge of planks is one", async () => {
  expect(said(await open(example("four-bar")))).toBe("");
  expect(said(await open(example("plank-bridge")))).toBe("west to east: 5 long, as it should be");
});

test("a compliant chain is not said to be wrong, and a ring has no end to mark", async () => {
  expect(said(await open({ builders: [pulled({ link: { compliance: 0.01 } })], world: {} }))).toBe(
    "12 long, 8 unloaded (+4, +50%)",
  );
  const particles = [
    [0, 0],
    [2, 0],
    [2, 2],
    [0, 2],
  ].map((position) => ({ position }));
  const ring = await open({
    particles,
    constraints: [0, 1, 2, 3].map((a) => ({ a, b: (a + 1) % 4, length: 1 })),
  });
  expect([said(ring), glyphs(ring.draw().picture, "role", "due-end")]).toEqual([
    "8 long, should be 4 (+4, +100%)",
    [],
  ]);
});

test("a bridge is one chain though a load hangs from it, and compared runs speak of the same chain", async () => {
  const load = {
    particles: [{ id: "load", position: [6, -2] }],
    constraints: [{ a: "chain[2]", b: "load" }],
  };
  expect(await measured({ ...load, builders: [pulled({ pin: "both" })] })).toMatchObject({
    name: "chain",
    length: 8,
    excess: 4,
  });

  const builders = [pulled(), pulled({ id: "other", from: [0, 1], to: [11, 1] })];
  const { state } = await open({ builders, compare: [{ set: { other: { length: 2 } } }] });
  expect(measureStretches(state.runFrames)).toMatchObject([
    { name: "other", excess: 3 },
    { name: "other", excess: 9 },
  ]);
});

test("of several chains the worst is named, and a cloth is told by its worst link", async () => {
  const other = pulled({ id: "other", from: [0, 1], to: [14, 1] });
  expect(said(await open({ builders: [pulled(), other] }))).toBe("other: 14 long, should be 8 (+6, +75%)");

  const cloth = await open(example("cloth"));
  await cloth.send({ type: "scrub", to: 30, released: true });
  const [{ topology, buffers }] = cloth.state.runFrames;
  const worst = Math.max(...buffers.errors.map((error, c) => error / topology.restLength[c]));
  expect(Number(/^Worst link \+([\d.]+)%$/.exec(said(cloth))[1])).toBeCloseTo(100 * worst, 0);
  expect(said(await open(example("spring")))).toBe("");
});
