import fc from "fast-check";
import { expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import type { SceneEdit } from "../../../src/edits/scene-edit";
import { findItem, type Model } from "../../../src/model/model";
import { ItemKeys } from "../../../src/session/item-keys";
import { byId, edited, read, roughly } from "../compile/support";

/** Lays JSON out with arbitrary blanks, line ends, numbered comments and trailing commas. */
function layOut(value: unknown, dice: Iterator<number>, notes: string[], inEntry = false): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const gap = () => {
    const roll = dice.next().value;
    if (roll < 2 && !inEntry) notes.push(`note${notes.length}.`);
    return (roll < 2 && !inEntry ? [` // ${notes.at(-1)}\n`, `/* ${notes.at(-1)} */`] : ["", ""]).concat(
      "",
      " ",
      " ",
      "\n  ",
      "\n  ",
      "\n\t",
    )[roll];
  };
  const list = Array.isArray(value);
  const members = Object.entries(value).map(
    ([key, inner]) =>
      `${gap()}${list ? "" : `"${key}": `}${layOut(inner, dice, notes, inEntry || list || key === "set")}${dice.next().value < 2 ? gap() : ""}`,
  );
  const trailing = members.length > 0 && dice.next().value < 2 ? "," : "";
  return `${list ? "[" : "{"}${members.join(",")}${trailing}${gap()}${list ? "]" : "}"}`;
}

const texts = fc.noShrink(fc.infiniteStream(fc.noBias(fc.nat(7)))).map((dice) => {
  const roll = (sides: number) => dice.next().value % sides;
  const particles = Array.from({ length: 4 }, (_, i) => ({
    ...(roll(2) && { id: `p ${i}` }),
    position: [i, roll(5)],
    ...[{}, { pinned: true }, { mass: 0 }][roll(3)],
  }));
  const end = (i: number) => (roll(2) ? i : (particles[i].id ?? `P${i}`));
  const constraints = Array.from({ length: 4 }, (_, i) => ({
    ...(roll(3) === 0 && { id: `link ${i}` }),
    ...[{}, { type: "rope", length: 2 }, { type: "spring", stiffness: 3 }, { type: "ball" }][roll(4)],
    a: end(i),
    b: end((i + 1 + roll(3)) % 4),
  }));
  const [first, last] = [0, 3].map((i) => constraints[i].id ?? `c${i}`);
  const events = [
    { frame: 1, impulse: [1, 0], on: end(3) },
    { frame: 2, remove: last },
  ];
  const notes: string[] = [];
  const scene = {
    solver: { order: roll(2) ? [last, first] : "input" },
    world: {},
    particles,
    constraints,
    events,
    compare: [{ set: { [first]: { enabled: false } } }],
  };
  return { text: layOut(scene, dice, notes), notes };
});

const place = fc.nat(3);
const edits = fc.noBias(
  fc.oneof(
    place.map((node): SceneEdit => ({ type: "move", node, to: [9, 0.1, 0] })),
    fc.tuple(place, fc.boolean()).map(([node, pinned]): SceneEdit => ({ type: "pin", node, pinned })),
    fc.constant<SceneEdit>({ type: "addParticle", at: [7, 7, 0] }),
    fc.constant<SceneEdit>({ type: "link", a: 0, b: 1, kind: "rod" }),
    fc
      .tuple(place, fc.constantFrom("node", "constraint"))
      .map(([index, sort]): SceneEdit => ({ type: "delete", item: { sort, index } })),
    fc
      .tuple(place, fc.option(place))
      .map(([constraint, before]): SceneEdit => ({ type: "reorder", constraint, before })),
  ),
);

/** What the edit should make of a model, worked out on its ids. */
function expected(model: Model, edit: SceneEdit, after: ReturnType<typeof byId>) {
  const before = byId(model);
  let [nodes, constraints] = [[...before.nodes], [...before.constraints]];
  if (edit.type === "move") nodes[edit.node][1].position = [...edit.to];
  // What a move writes out is rounded.
  if (edit.type === "move") constraints = [...roughly(before.constraints)];
  if (edit.type === "pin") Object.assign(nodes[edit.node][1], edit.pinned ? { w: 0 } : { w: 1, mass: 1 });
  if (edit.type === "addParticle")
    nodes.push([[...after.nodes.keys()].at(-1)!, expect.objectContaining({ position: edit.at })]);
  if (edit.type === "link")
    constraints.push([
      [...after.constraints.keys()].at(-1)!,
      expect.objectContaining({ ends: [nodes[0][0], nodes[1][0]] }),
    ]);
  if (edit.type === "delete") {
    const [gone] = (edit.item.sort === "node" ? nodes : constraints)[edit.item.index];
    nodes = nodes.filter(([id]) => id !== gone);
    constraints = constraints.filter(([id, { ends }]) => id !== gone && !ends.includes(gone));
  }
  if (edit.type === "reorder") {
    const rank = (place: number) => (place === edit.constraint ? (edit.before ?? 99) - 0.5 : place);
    constraints = [...constraints.entries()]
      .sort(([a], [b]) => rank(a) - rank(b))
      .map(([, constraint]) => constraint);
  }
  return [nodes, constraints];
}

test("edits in any layout change only what was asked, keep every comment, and keep every item's key", () => {
  fc.assert(
    fc.property(texts, fc.array(edits, { minLength: 1, maxLength: 3 }), ({ text, notes }, list) => {
      let keys = drain(ItemKeys.of(read(text)));
      for (const edit of list) {
        const { model } = keys.scene;
        if (model.nodes.count < 4 || model.constraints.count < 4) break;
        if (edit.type === "reorder" && model.solver.order !== "input") continue;
        const next = drain(keys.nextSliced(read(edited(keys.scene, edit))));
        const after = byId(next.scene.model);
        expect([[...after.nodes], [...after.constraints]]).toEqual(expected(model, edit, after));
        expect(notes.filter((note) => next.scene.text.split(note).length !== 2)).toEqual([]);
        const kept = [...after.nodes.keys(), ...after.constraints.keys()].filter((id) => findItem(model, id));
        expect(kept.map((id) => next.keyOf(findItem(next.scene.model, id)!))).toEqual(
          kept.map((id) => keys.keyOf(findItem(model, id)!)),
        );
        keys = next;
      }
    }),
    { seed: 7, numRuns: 120 * Number(process.env.MORE_RUNS ?? 1) },
  );
});
