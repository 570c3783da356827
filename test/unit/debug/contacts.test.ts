import { expect, test } from "vitest";
import { readScene } from "../../../src/compile/read-scene";
import { EVERY_METHOD } from "../solver/scenes";
import { launch, valuesOf } from "./client";

const box = (id, y, more = {}) => ({ id, position: [0, y], shape: { box: [1, 1] }, ...more });
const stack = (solver = {}) => ({
  dimension: 2,
  solver: { passes: 20, ...solver },
  world: { gravity: [0, -10], collisions: "all" },
  bodies: [box("plank", 0, { motion: "static" }), box("crate", 1.2, { mass: 2 })],
});
const BALL = {
  world: { gravity: [0, -10], ground: { y: 0 } },
  particles: [{ id: "ball", position: [0, 0.1], mass: 2 }],
};
const breakOn = async (client, ...breakpoints) =>
  (await client.request("setFunctionBreakpoints", { breakpoints })).breakpoints;

test.each(EVERY_METHOD.map(({ method }) => method))(
  "under %s a contact has a breakpoint and a force",
  async (method) => {
    const { client } = await launch(stack({ method }));
    expect(await client.evaluate('id("crate~plank")')).toBe("contact, slack, error 0");
    expect(await breakOn(client, { name: "crate~plank", condition: "force > 0" })).toMatchObject([
      { verified: true },
    ]);
    expect(await client.go("continue")).toMatchObject({ reason: "function breakpoint" });
    expect(Number(await client.evaluate("frame"))).toBeGreaterThan(9);
    expect(Number(await client.evaluate("force"))).toBeGreaterThan(0);

    await breakOn(client, { name: "crate~plank", condition: "frame == 150" });
    await client.go("continue");
    await client.go("stepOut");
    expect(Number(await client.evaluate('id("plank~crate").force'))).toBeCloseTo(20, 0);
    const contacts = await client.scope("Contacts");
    expect(contacts.map(({ name }) => name.replace(/\d+$/, ""))).toEqual(["plank~crate:", "plank~crate:"]);
    expect(Number(await client.evaluate(`${contacts[0].evaluateName}.force`))).toBeCloseTo(10, -0.5);
  },
);

test("a contact's breakpoint waits until the two touch, counts hits and logs", async () => {
  const { client } = await launch(BALL);
  await breakOn(
    client,
    { name: "ball~ground", hitCondition: "3" },
    { name: "ground~ball", logMessage: "{state}" },
  );
  await client.go("continue");
  expect(await client.place()).toBe("7.2:contact");
  expect(client.output()).toEqual(["active", "active", "active"]);
  const [{ variablesReference }] = await client.scope("Contacts");
  const { variables } = await client.request("variables", { variablesReference });
  expect(valuesOf(variables)).toMatchObject({ type: "contact", state: "active" });
});

test("what cannot move stops before its contacts", async () => {
  const { client } = await launch(stack());
  await breakOn(client, { name: "plank" });
  await client.go("continue");
  expect((await client.stack())[0].name).toMatch(/^contact: plank~crate:\d+$/);
});

test("a change of value names the contact that made it", async () => {
  const { client } = await launch(BALL);
  const { dataId } = await client.request("dataBreakpointInfo", { name: "ball~ground.force" });
  await client.request("setDataBreakpoints", { breakpoints: [{ dataId }] });
  expect((await client.go("continue")).text).toMatch(/^ball~ground changed ball~ground.force from 0 to /);
});

test("a contact that cannot be says why", async () => {
  const { client } = await launch(BALL);
  const [{ message }] = await breakOn(client, { name: "ball~wall" });
  expect(message).toMatch(
    /no contact ball~wall: this scene has no "collisions", so write one id and ground/i,
  );
  await expect(client.evaluate("ball~ground")).rejects.toThrow(/in quotes/);
});

test("plots and expectations may name a contact", () => {
  const keys = {
    plots: ['id("ball~ground").force'],
    expect: [{ from: 60, that: 'id("ball~ground").force > 19' }],
  };
  expect(readScene(JSON.stringify({ ...BALL, ...keys })).diagnostics).toEqual([]);
});

test("a motor that is held back gives its maxForce", async () => {
  const { client } = await launch({
    dimension: 2,
    world: { gravity: [0, -10] },
    particles: [{ position: [-1, 0], pinned: true }],
    bodies: [box("arm", 0)],
    constraints: [{ type: "hinge", a: "P0", b: "arm", motor: { speed: 90, maxForce: 3 } }],
  });
  await client.go("stepOut");
  expect(Number(await client.evaluate("c0.motorForce"))).toBeCloseTo(3, 9);
});
