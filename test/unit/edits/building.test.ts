import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EMPTY, textOf } from "../../../src/editor/language/templates";
import { planEdit } from "../../../src/edits/plan-edit";
import type { SceneEdit } from "../../../src/edits/scene-edit";
import { roundAllForText, roundForText } from "../../../src/math/rounding";
import { JOINT_FILE, PAIR, byId, edited, read, remarks } from "../compile/support";
import { openView } from "../session/open-view";

const set = (id, key, value, more = {}): SceneEdit => ({ type: "property", id, key, value, ...more });
const after = (scene, ...edits: SceneEdit[]) => edits.reduce((text, edit) => edited(read(text), edit), scene);
const keysAfter = (scene, ...edits: SceneEdit[]) => JSON.parse(after(scene, ...edits));
const joints = (text = JOINT_FILE) => read(text, { format: "pwe" });

test("a pendulum that is built from the empty scene reads as if it had been typed", () => {
  const text = after(
    textOf(EMPTY),
    { type: "gravity", to: [0, -9.81, 0] },
    { type: "addParticle", at: [0, 0, 0] },
    { type: "addParticle", at: [1.21, -0.52, 0] },
    { type: "pin", node: 0, pinned: true },
    { type: "link", a: 0, b: 1, kind: "rod" },
    { type: "move", node: 1, to: [1.25, -0.125, 0] },
    set("P1", "mass", 2000),
    set("c0", "stiffness", 0.5),
  );
  expect(text).toBe(`{
  "version": 1,
  "world": { "gravity": [0, -9.81] },
  "particles": [
    { "position": [0, 0], "pinned": true },
    { "position": [1.25, -0.125], "mass": 2000 }
  ],
  "constraints": [
    { "type": "rod", "a": "P0", "b": "P1",
      "length": 1.317, "stiffness": 0.5 }
  ]
}
`);
});

test("a key that goes from a line of its own leaves no bracket alone", () => {
  const text = '{\n  "particles": [\n    { "position": [0, 0],\n      "pinned": true }\n  ]\n}';
  expect(after(text, { type: "pin", node: 0, pinned: false })).toContain('    { "position": [0, 0] }\n  ]');
});

test("a text with long lines is not wrapped", () => {
  const text = `{\n  "particles": [\n    { "id": "a long name", "position": [0, 0], "radius": 1 }\n  ]\n}`;
  expect(after(text, set("a long name", "mass", 2))).toBe(text.replace("1 }", '1, "mass": 2 }'));
});

test.each([
  [1.3168523075880607, 1.317],
  [Math.SQRT2 * 100, 141.4],
  [Math.SQRT2 / 1e4, 0.0001414],
  [Math.SQRT2 * 1e5, 141421],
  [0.1 + 0.2, 0.3],
  [1234.567, 1234.567],
  [-0, 0],
])("%d is written as %d", (value, written) => expect(roundForText(value)).toBe(written));

test("the parts of a vector are rounded alike", () => {
  expect(roundAllForText([Math.SQRT2, Math.SQRT2 / 100, -1e-17])).toEqual([1.414, 0.014, 0]);
});

describe("a property", () => {
  const pair = (keys) => ({ world: {}, particles: PAIR, constraints: [{ a: 0, b: 1, ...keys }] });

  test.each([
    [{ compliance: 0.1 }, set("c0", "stiffness", 0.5), { stiffness: 0.5 }],
    [{ stiffness: 0.5 }, set("c0", "compliance", 0.1), { compliance: 0.1 }],
    [
      { frequency: 2, dampingRatio: 0.5 },
      set("c0", "stiffness", 1),
      { stiffness: 1, damping: expect.any(Number) },
    ],
    [{ type: "rope", restLength: 2 }, set("c0", "length", 3), { type: "rope", restLength: 3 }],
    [{ type: "spring", stiffness: 9 }, set("c0", "stiffness", 400), { type: "spring", stiffness: 400 }],
  ])("of %j takes the place of what said the same", (keys, edit, result) => {
    expect(keysAfter(pair(keys), edit)).toEqual(pair(result));
  });

  test("is a mass for particles and for bodies", () => {
    const scene = { particles: [{ position: [0, 0], invMass: 2 }], bodies: [{ position: [0, 5, 0] }] };
    expect(keysAfter(scene, set("P0", "mass", 3), set("B0", "mass", 4))).toEqual({
      particles: [{ position: [0, 0], mass: 3 }],
      bodies: [{ position: [0, 5, 0], mass: 4 }],
    });
  });

  const chain = { type: "chain", from: [0, 0], to: [3, 0], links: 3 };
  const cloth = { type: "cloth", columns: 2, rows: 2, shear: true };
  const all = { all: true };
  test.each([
    [chain, set("chain[3]", "mass", 20), { endMass: 20 }],
    [chain, set("chain[1]", "mass", 2, all), { mass: 2 }],
    [chain, set("chain.link[1]", "length", 1.1, all), { length: 3.3 }],
    [
      { ...chain, link: { compliance: 1 } },
      set("chain.link[0]", "stiffness", 0.5, all),
      { link: { stiffness: 0.5 } },
    ],
    [cloth, set("cloth.shear[0]", "compliance", 0.1, all), { link: { compliance: 0.1 } }],
    [{ type: "softCube" }, set("softCube.shape", "stiffness", 0.4, all), { stiffness: 0.4 }],
  ])("goes to the builder where that has a key for it: %j, %j", (builder, edit, keys) => {
    expect(keysAfter({ builders: [builder] }, edit)).toEqual({ builders: [{ ...builder, ...keys }] });
  });

  test("of one link writes its builder out, with short numbers, in one edit", async () => {
    const text = `{\n  "builders": [\n    { "type": "chain", "links": 7, "length": 5,\n      "from": [0, 0], "to": [3, 1] }\n  ]\n}`;
    const { send, session } = await openView(text, { confirm: async () => true });
    await send({ type: "edit", edit: set("chain.link[2]", "length", 2) });
    const lengths = [...byId(session.revision.scene.model).constraints.values()].map(
      ({ params }) => params[0],
    );
    expect(lengths).toEqual([0.7143, 0.7143, 2, 0.7143, 0.7143, 0.7143, 0.7143]);
    expect(session.document.text).not.toMatch(/.{51}|\d{6}/);
    expect(session.revision.number).toBe(2);
  });

  test("of a compared run is shown from that run, and set in it alone", async () => {
    const compare = [{ set: { chain: { endMass: 500 } } }];
    const { send, session } = await openView({ builders: [chain], compare });
    const select = async (sort, index, run) =>
      (await send({ type: "select", item: { sort, index }, run })).selection;
    expect(await select("node", 3, 1)).toMatchObject({ properties: { mass: 500 }, builder: "chain" });
    await send({ type: "edit", edit: set("chain[3]", "mass", 50, { variant: 0 }) });
    await send({ type: "edit", edit: set("chain.link[1]", "compliance", 0.25, { variant: 0 }) });
    expect(JSON.parse(session.document.text)).toEqual({
      builders: [chain],
      compare: [{ set: { chain: { endMass: 50 }, "chain.link[1]": { compliance: 0.25 } } }],
    });
    expect((await select("constraint", 1, 1)).properties).toEqual({
      length: 1,
      stiffness: 1,
      compliance: 0.25,
    });
    expect((await select("constraint", 1, 0)).properties).toEqual({ length: 1, stiffness: 1, compliance: 0 });
    expect((await select("node", 0, 0)).properties).toEqual({});
  });

  test("of a spring is its stiffness in N/m", async () => {
    const { send } = await openView(pair({ type: "spring", stiffness: 32 }));
    const { selection } = await send({ type: "select", item: { sort: "constraint", index: 0 } });
    expect(selection.properties).toEqual({ length: 5, stiffness: 32 });
  });

  test("is written in a joint file's own words, unless it would mean something else there", () => {
    expect(edited(joints(), set("bob", "mass", 9))).toBe(JOINT_FILE.replace("mass = 4", "mass = 9"));
    expect(edited(joints(), set("c0", "stiffness", 0.5))).toContain("iterations = 12; stiffness = 0.5 }");
    const spring = joints(JOINT_FILE.replace("distance", "spring; stiffness = 40"));
    expect(planEdit(spring, set("c0", "stiffness", 1))).toEqual({
      refusal: expect.stringContaining("a share"),
    });
  });
});

describe("gravity", () => {
  const gravity = (to): SceneEdit => ({ type: "gravity", to });

  test("makes a still solve move, and back", () => {
    const text = `{\n  "particles": [{ "position": [0, 0, 1] }]\n}`;
    const moving = after(text, gravity([0, -2, 0]));
    expect(JSON.parse(moving).world).toEqual({ gravity: [0, -2, 0] });
    expect(after(moving, gravity(null))).toBe(text);
  });

  test("turns only an empty scene over", () => {
    const yDown = (scene, to) => read(after(scene, gravity(to))).model.yDown;
    expect(yDown("{}", [0, 980, 0])).toBe(true);
    expect(yDown({ particles: PAIR }, [0, 5, 0])).toBe(false);
    expect(yDown({ world: { gravity: [0, 980] }, particles: PAIR }, null)).toBe(true);
  });

  test("is a system in a joint file", () => {
    expect(edited(joints(), gravity([0, -3, 0]))).toBe(JOINT_FILE.replace("-10", "-3"));
    const still = joints(edited(joints(), gravity(null)));
    const moving = edited(still, gravity([0, -3, 0]));
    expect([still.model.world, joints(moving).model.world.gravity]).toEqual([null, [0, -3, 0]]);
    expect(remarks(moving, { format: "pwe" })).toEqual([]);
    expect(planEdit(joints(), gravity([1, -3, 0]))).toEqual({
      refusal: expect.stringContaining("joint file"),
    });
  });
});

test("a link in a joint file gets a short length", () => {
  const scene = joints(JOINT_FILE.replace("(1, 2, 0)", "(1, 1, 0)"));
  expect(edited(scene, { type: "link", a: 0, b: 1, kind: "rod" })).toContain("length = 1.414 }");
});

test("a drag there and back gives the text back, though the length that it wrote was rounded", async () => {
  const { send, session } = await openView({
    particles: [{ position: [0, 0] }, { position: [1, 1] }],
    constraints: [{ a: 0, b: 1 }],
  });
  const { text } = session.document;
  const move = (x) => send({ type: "edit", edit: { type: "move", node: 1, to: [x, 1, 0] } });
  await move(2);
  await move(1);
  expect(session.document.text).toBe(text);
  await move(2);
  await send({ type: "edit", edit: set("c0", "stiffness", 0.5) });
  await move(1);
  expect(JSON.parse(session.document.text).constraints[0]).toMatchObject({ length: 1.414, stiffness: 0.5 });
});

test("under an order list, a reorder moves the constraint's turn and nothing else", () => {
  const all = [0, 1, 2, 3, 4];
  const turns = (order: readonly number[]) => [...order, ...all.filter((c) => !order.includes(c))];
  const builders = [{ type: "chain", from: [0, 0], to: [5, 0], links: 5 }];
  fc.assert(
    fc.property(fc.shuffledSubarray(all), fc.nat(4), fc.option(fc.nat(4)), (order, constraint, before) => {
      fc.pre(constraint !== before);
      const solver = { order: order.map((c) => `chain.link[${c}]`) };
      const text = after({ solver, builders }, { type: "reorder", constraint, before });
      const others = turns(order).filter((c) => c !== constraint);
      const expected = others.toSpliced(before === null ? 4 : others.indexOf(before), 0, constraint);
      expect(turns(read(text).model.solver.order as number[])).toEqual(expected);
      expect(JSON.parse(text).builders).toEqual(builders);
    }),
    { seed: 3, numRuns: 200 },
  );
});
