import { expect, test } from "vitest";
import { startOfPass } from "../../../src/protocol";
import { MeantItems } from "../../../src/session/breakpoints/meant-items";
import { findAny, nameOfAny } from "../../../src/model/contact-ids";
import { openView } from "./open-view";

/** A rod that is too long presses a ball into the ground. */
async function openPressed(solver = {}) {
  const opened = await openView({
    solver: { passes: 4, ...solver },
    world: { ground: { y: 0 } },
    particles: [
      { id: "pin", position: [0, 1], pinned: true },
      { id: "ball", position: [0, 0] },
    ],
    constraints: [{ id: "strut", a: "pin", b: "ball", length: 1.1 }],
  });
  const model = () => opened.session.revision.scene.model;
  const step = async (size, times = 1) => {
    while (--times > 0) await opened.send({ type: "step", size });
    return opened.send({ type: "step", size });
  };
  const select = (name) => opened.send({ type: "select", item: findAny(model(), name) });
  return { ...opened, model, step, select };
}

test("a contact and a constraint each name the other as what broke it", async () => {
  const { step, select } = await openPressed();
  await step("pass");
  expect((await select("strut")).selection.disturbances).toMatchObject([{ title: "ball~ground" }]);
  expect((await select("ball~ground")).selection.disturbances).toEqual([]);
  const { disturbances, inspection } = (await step("projection")).selection;
  expect(disturbances).toMatchObject([{ title: "strut" }]);
  expect(disturbances[0].change[0]).toBeCloseTo(0.1, 12);
  expect(inspection.terms.find(({ name }) => name === "error").value[0]).toBeCloseTo(0.1, 12);
});

test("a selected contact lasts through frames, rewinds and edits, with its arithmetic", async () => {
  const { step, select, send, edit, model, session } = await openPressed();
  await select("ball~ground");
  const meant = new MeantItems();
  const wording = { id: "ball~ground", condition: 'id("ground~ball").force > 1' };
  meant.reword(wording, session.revision.keys);
  await step("frame", 2);
  await send({ type: "stepBack" });
  await edit('"particles": [', '"particles": [{ "position": [5, 5] },');
  await edit('"id": "ball"', '"id": "bob"');
  const { selection } = await edit('"b": "ball"', '"b": "bob"');
  expect(nameOfAny(model(), selection.item)).toBe("bob~ground");
  expect(selection.inspection.terms.map(({ name }) => name)).toContain("step");
  expect(meant.reword(wording, session.revision.keys)).toMatchObject({
    id: "bob~ground",
    condition: 'id("ground~bob").force > 1',
  });
});

test.each(["last", "first"])(
  "with contacts %s, the heat map has a row that leads to one",
  async (contactOrder) => {
    const { step, send, model } = await openPressed({ contactOrder });
    const { heat } = (await step("frame")).runs[0].passes;
    const before = findAny(model(), "ball~ground");
    expect([heat.rows, ...heat.contacts]).toEqual([2, before.index]);
    expect(heat.values.at(-1)).toBeCloseTo(contactOrder === "first" ? -0.1 : 0);
    const { runs } = await send({ type: "seek", cursor: startOfPass({ frame: 0, substep: 0 }, 2), before });
    expect([runs[0].next.title, runs[0].cursor.pass]).toEqual(["ball~ground", 2]);
  },
);

test("contacts that come first are a class of their own, and leave nothing pending", async () => {
  const { step, send } = await openPressed({ contactOrder: "first", order: "colored" });
  await step("pass");
  expect((await step("class")).runs[0].next.title).toBe("strut");
  expect((await step("class")).runs[0].cursor).toMatchObject({ pass: 2, item: 0 });
  expect((await send({ type: "stepBack" })).runs[0].next.title).toBe("strut");

  const jacobi = await openPressed({ contactOrder: "first", method: "jacobi" });
  await jacobi.edit('"constraints": [', '"constraints": [{ "a": "pin", "b": "ball" },');
  expect((await jacobi.step("projection", 2)).runs[0].pending).toBeNull();
  expect((await jacobi.step("projection")).runs[0].pending).not.toBeNull();
});

test("an edit keeps the run before the same contact", async () => {
  const { step, edit } = await openPressed();
  expect((await step("projection", 2)).runs[0].next.title).toBe("ball~ground");
  const { runs } = await edit('"constraints": [', '"constraints": [{ "a": "pin", "b": "ball" },');
  expect(runs[0].next.title).toBe("ball~ground");
});

test("the view's menu sets a contact's breakpoint, and takes it away", async () => {
  const { send, model } = await openPressed();
  const item = findAny(model(), "ball~ground");
  expect((await send({ type: "toggleBreakpoint", item })).breakpoints).toEqual([item]);
  expect((await send({ type: "toggleBreakpoint", item })).breakpoints).toEqual([]);
});
