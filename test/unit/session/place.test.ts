import { expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { readScene } from "../../../src/compile/read-scene";
import { Session } from "../../../src/session/session";
import { startOfFrame, startOfPass } from "../../../src/solver/cursor";
import { swingingChain } from "../timeline/scenes";
import { openSession } from "./open-session";

const mainOf = (session) => session.revision.runs.main;

/** In the middle of a pass of frame 20, after two frames of a drag. */
async function leftSomewhere() {
  const { session } = await openSession(swingingChain(3));
  for (const frame of [5, 6]) {
    session.controller.scrub(frame, true, "view");
    await session.settled();
    session.controller.drags.hold(3, [frame / 3, -1, 0]);
    drain(session.controller.drags.record(session.revision));
  }
  session.controller.seek(startOfPass(startOfFrame(20), 2), "view");
  session.controller.step("projection", "view");
  await session.settled();
  const stored = JSON.parse(JSON.stringify(session.loader.place));
  return { main: mainOf(session), text: session.document.text, stored };
}

test("a place brings a fresh session to the same bits, with the same drags and size of step", async () => {
  const { main, text, stored } = await leftSomewhere();
  const { session } = await openSession(text);
  session.loader.returnTo(stored);
  await session.settled();
  expect(mainOf(session).cursor).toEqual(main.cursor);
  expect(mainOf(session).source.system.pose).toEqual(main.source.system.pose);
  expect(mainOf(session).inputs).toHaveLength(2);
  expect(session.controller.stepSize).toBe("projection");
  expect(session.controller.beforeEdit).toBeNull();
});

test("a place waits for the first good text", async () => {
  const { main, text, stored } = await leftSomewhere();
  const session = new Session("test.scene.json");
  session.loader.returnTo(stored);
  session.loader.textCompiled("{", readScene("{"));
  expect(session.loader.place).toEqual(stored);
  session.loader.textCompiled(text, readScene(text));
  await session.settled();
  expect(mainOf(session).source.system.pose).toEqual(main.source.system.pose);
});

test.each([
  ["has lost the dragged particle", swingingChain(2), 20],
  ["has become a still solve", { ...swingingChain(3), world: undefined }, 0],
])("a place fits a text that %s", async (_, scene, frame) => {
  const { stored } = await leftSomewhere();
  const { session, failures } = await openSession(scene);
  session.loader.returnTo(stored);
  await session.settled();
  expect(mainOf(session).cursor).toMatchObject({ frame, pass: 2 });
  expect([mainOf(session).inputs, failures]).toEqual([[], []]);
});

test("what is not a place is ignored", async () => {
  const { text, stored } = await leftSomewhere();
  const { session } = await openSession(text);
  const cursors = [{ frame: -1 }, { pass: 0.5 }, { role: 9 }, { item: null }];
  const others = [null, "here", {}, { ...stored, drags: [{ id: "chain[3]", frame: 2, to: [null] }] }];
  for (const cursor of cursors) others.push({ ...stored, cursor: { ...stored.cursor, ...cursor } });
  for (const other of others) session.loader.returnTo(other);
  await session.settled();
  expect(session.revision.number).toBe(1);
});
