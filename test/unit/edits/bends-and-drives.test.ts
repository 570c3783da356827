import { expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { planEdit } from "../../../src/edits/plan-edit";
import { sceneAtMomentSliced } from "../../../src/edits/scene-at-moment";
import { withSettings } from "../../../src/edits/with-settings";
import { DRIVEN } from "../../support/driven";
import { byId, edited, read, remarks } from "../compile/support";
import { expectNear, run } from "../solver/support";

const scene = read(DRIVEN);
const node = (id) => scene.model.nodes.names.indexOf(id);
const set = (id, key, value, all = false) => ({ type: "property", id, key, value, all }) as const;

function after(edit, from = scene) {
  const text = edited(from, edit);
  expect(remarks(text)).toEqual([]);
  return JSON.parse(text);
}

test("a deleted particle takes its angle and its oscillation with it", () => {
  const { constraints, events } = after({ type: "delete", item: { sort: "node", index: node("hook") } });
  expect(constraints.map(({ id }) => id)).toEqual(["shin", "axle", "ram"]);
  expect(events).toEqual([DRIVEN.events[1]]);
});

test("a drag keeps an angle, a limit and a range as they were", () => {
  const move = { type: "move", node: node("knee"), to: [7.5, 0.5, 0] };
  expect(after(move).constraints.slice(0, 3)).toEqual([
    DRIVEN.constraints[0],
    { ...DRIVEN.constraints[1], length: 1 },
    { ...DRIVEN.constraints[2], angle: 90, clockwise: false },
  ]);
  const locked = DRIVEN.constraints.with(2, { ...DRIVEN.constraints[2], limit: [80, 80], clockwise: false });
  expect(after(move, read({ ...DRIVEN, constraints: locked })).constraints[2]).toEqual(locked[2]);
});

test("a chain with bends, friction and tethers is written out to the same run", () => {
  const expanded = after({ type: "expandBuilder", entry: 0 });
  expect(byId(read(expanded).model)).toEqual(byId(scene.model));
  expect(run(expanded, 40).system.pose).toEqual(run(DRIVEN, 40).system.pose);
});

test("rounded positions leave a slanting cable straight", () => {
  const slanting = read({ ...DRIVEN, builders: [{ ...DRIVEN.builders[0], to: [2, 1.1], links: 7 }] });
  const { constraints } = after({ type: "expandBuilder", entry: 0, rounded: true }, slanting);
  expect(constraints.filter(({ id }) => id.includes(".bend"))).toMatchObject(Array(6).fill({ angle: 180 }));
});

test.each([10, 21])("a moment saved after %i frames goes on as the run does", (frame) => {
  const { system, life } = run(DRIVEN, frame);
  const text = drain(sceneAtMomentSliced(scene, { ...system, life, frame }));
  expect(remarks(text).filter((remark) => !/start/.test(remark))).toEqual([]);
  expectNear([...run(text, 15).system.pose], [...run(DRIVEN, frame + 15).system.pose], 1e-3);
});

test("the length of a ranged rod is its longest, and stays over its shortest", () => {
  expect(after(set("thigh", "length", 3)).constraints[0]).toEqual({ ...DRIVEN.constraints[0], maxLength: 3 });
  expect(planEdit(scene, set("thigh", "length", 0.1))).toEqual({
    refusal: expect.stringContaining("minLength"),
  });
  const loose = read({
    ...DRIVEN,
    builders: [{ ...DRIVEN.builders[0], link: { minLength: 0.4 }, tethers: undefined }],
  });
  expect(after(set("cable.link[1]", "length", 0.3, true), loose).builders[0].link).toEqual({
    minLength: 0.3,
  });
});

test("softness is set on an angle, and on all of a chain's bends", () => {
  expect(after(set("joint", "stiffness", 0.5)).constraints[2]).toEqual({
    ...DRIVEN.constraints[2],
    compliance: undefined,
    stiffness: 0.5,
  });
  for (const bend of [true, { compliance: 1 }]) {
    const chain = read({ ...DRIVEN, builders: [{ ...DRIVEN.builders[0], bend }] });
    expect(after(set("cable.bend[0]", "stiffness", 0.5, true), chain).builders[0].bend).toEqual({
      stiffness: 0.5,
    });
  }
});

test("under another dt an oscillation and a slow frame keep their times", () => {
  const { events } = JSON.parse(withSettings(scene, { world: { dt: 1 / 120 } }).text);
  expect(events).toEqual([
    { ...DRIVEN.events[0], frame: 5, frames: 198 },
    { ...DRIVEN.events[1], frame: 39 },
  ]);
});
