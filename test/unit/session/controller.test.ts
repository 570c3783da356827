import { expect, test, vi } from "vitest";
import { Run } from "../../../src/timeline/run";
import { swingingChain } from "../timeline/scenes";
import { openSession } from "./open-session";

const FAR = 1e9;
const states = ({ controller }) => [controller.motion, controller.loading];
const turn = () => new Promise(setImmediate);

async function open() {
  const opened = await openSession(swingingChain(4));
  const stops = [];
  opened.session.events.on((event) => event.type === "stopped" && stops.push(event.stop.reason));
  return { ...opened, stops };
}

function replayFar({ loader }) {
  loader.returnTo({ ...loader.place, cursor: { ...loader.place.cursor, frame: FAR } });
}

test("a seek is moving until Pause overtakes it, and only Pause stops", async () => {
  const { session, stops } = await open();
  expect(states(session)).toEqual(["paused", "idle"]);
  session.controller.scrub(FAR, true, "view");
  expect(states(session)).toEqual(["moving", "idle"]);
  session.controller.pause("view");
  await session.settled();
  expect([...states(session), stops]).toEqual(["paused", "idle", ["pause"]]);
});

test("loading overlaps play, and Pause ends both where they are", async () => {
  const { session, stops } = await open();
  const place = session.loader.place;
  session.controller.continue(false, "debugger");
  session.loader.returnTo({ ...place, cursor: { ...place.cursor, frame: FAR } });
  expect(states(session)).toEqual(["playing", "building"]);
  while (session.controller.loading === "building") await turn();
  expect(states(session)).toEqual(["playing", "replaying"]);
  session.controller.pause("view");
  await session.settled();
  expect([...states(session), stops, session.revision.number]).toEqual(["paused", "idle", ["pause"], 2]);
});

test.each([
  ["a step", ({ controller }) => controller.stepBack("debugger"), ["exception"]],
  ["a replay", replayFar, []],
])("%s that fails inside says so, and leaves the revision on show at rest", async (_, ask, expected) => {
  const { session, stops, failures } = await open();
  session.controller.step("frame", "debugger");
  await session.settled();
  stops.length = 0;
  const seek = vi.spyOn(Run.prototype, "seek").mockImplementationOnce(function* () {
    yield;
    throw new Error("broken");
  });
  ask(session);
  await session.settled();
  seek.mockRestore();
  expect([failures.length, session.status.notice.text, stops]).toEqual([1, "That failed: broken", expected]);
  expect([...states(session), session.revision.number]).toEqual(["paused", "idle", 1]);
  expect(session.state).not.toBeNull();
});

test("in a far seek the compared runs keep up, so that Pause has little left to do", async () => {
  const { session } = await openSession({ ...swingingChain(4), compare: [{ solver: { passes: 2 } }] });
  const [main, other] = session.revision.runs.shown;
  session.controller.scrub(FAR, true, "view");
  while (main.tick < 500) await turn();
  expect(main.tick - other.tick).toBeLessThanOrEqual(32);
  session.controller.pause("view");
  await session.settled();
  expect(other.tick).toBe(main.tick);
});
