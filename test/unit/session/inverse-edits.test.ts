import { expect, test } from "vitest";
import { openView } from "./open-view";

const TEXT = `{
  "world": {},
  "particles": [
    { "position": [0, 0], "mass": 0 }, // the hook
    { "position": [1.50, 0] },
    { "position": [3, 0] }
  ],
  "constraints": [
    { "a": 0, "b": 1 },
    { "a": 1, "b": 2 }
  ]
}`;
const CHAIN = '{ "builders": [{ "type": "chain", "from": [0, 0], "to": [0, -1], "links": 2 }] }';

const solver = (set) => ({ type: "solver", set });
const remove = (sort, index) => ({ type: "delete", item: { sort, index } });
const PAIRS = {
  mistake: [solver({ mistakes: ["equal-split"] }), solver({ mistakes: null })],
  setting: [solver({ passes: 3 }), solver({ passes: 8 })],
  variant: [[{ title: "Other" }], []].map((variants) => ({ type: "compare", variants })),
  move: [2, 1.5].map((x) => ({ type: "move", node: 1, to: [x, 0, 0] })),
  pin: [true, false].map((pinned) => ({ type: "pin", node: 2, pinned })),
  unpin: [false, true].map((pinned) => ({ type: "pin", node: 0, pinned })),
  particle: [{ type: "addParticle", at: [5, 5, 0] }, remove("node", 3)],
  link: [{ type: "link", a: 0, b: 2, kind: "rope" }, remove("constraint", 2)],
  order: [0, 1].map(() => ({ type: "reorder", constraint: 1, before: 0 })),
};

async function open(text) {
  const opened = await openView(text);
  const apply = async (...edits) => {
    for (const edit of edits) await opened.send({ type: "edit", edit });
    expect(opened.view.status?.notice ?? null).toBeNull();
    return opened.session.document.text;
  };
  return { ...opened, apply };
}

test.each(Object.entries(PAIRS))(
  "an edit and its inverse give the text back: %s",
  async (_, [there, back]) => {
    const { apply } = await open(TEXT);
    expect(await apply(there)).not.toBe(TEXT);
    expect(await apply(back)).toBe(TEXT);
  },
);

test("so do many edits, taken back in another order", async () => {
  const { apply } = await open(TEXT);
  const pairs = [PAIRS.mistake, PAIRS.move, PAIRS.setting, PAIRS.unpin, PAIRS.variant];
  await apply(...pairs.map(([there]) => there));
  expect(await apply(...pairs.map(([, back]) => back))).toBe(TEXT);
});

test.each(["mistake", "variant"])(
  "what is typed in between stays, and no empty section: %s",
  async (name) => {
    const { apply, edit } = await open(TEXT);
    await apply(PAIRS[name][0]);
    await edit("the hook", "the nail");
    expect(await apply(PAIRS[name][1])).toBe(TEXT.replace("the hook", "the nail"));
  },
);

test("a builder that is expanded in between stays expanded", async () => {
  const { apply } = await open(CHAIN);
  const [there, back] = PAIRS.mistake;
  const text = await apply(there, { type: "expandBuilder", entry: 0 }, back);
  expect(Object.keys(JSON.parse(text))).toEqual(["particles", "constraints"]);
});

test("the same request twice is one edit, and no complaint", async () => {
  const { view, send, apply } = await open(TEXT);
  const twice = { type: "edit", revision: view.scene.revision, edit: remove("constraint", 0) };
  await Promise.all([send(twice), send(twice)]);
  await send(twice);
  expect((await apply()).match(/"a"/g)).toHaveLength(1);
});
