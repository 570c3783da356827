import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { drain } from "../../../src/base/slices";
import { withPreview } from "../../../src/protocol";
import { snapshotRun } from "../../../src/session/snapshot/run-snapshot";
import { Run } from "../../../src/timeline/run";
import { openSession } from "./open-session";

const cloth = (side, more = {}) => ({
  world: { gravity: [2, -9.81] },
  solver: { passes: 2 },
  builders: [{ type: "cloth", id: "cloth", columns: side, rows: side, spacing: 0.1 }],
  ...more,
});
const turn = () => new Promise(setImmediate);
const farthest = (a, b) => a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);

// A clock that moves only when it is read, so that work is cut into slices alike on any machine.
beforeEach(() => {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 3));
});
afterEach(() => vi.restoreAllMocks());

/** A view that takes delivery and draws only when it is told to. */
function attach(session) {
  const view = { moments: [], undelivered: [], undrawn: 0, snapshot: null, scene: null };
  const link = session.attachView((message) => {
    if (message.type === "scene") view.scene = message.scene;
    if (message.type !== "snapshot" && message.type !== "preview") return;
    const { revision, runs } = message[message.type];
    expect(revision).toBe(view.scene.revision);
    view.snapshot = message.snapshot ?? view.snapshot;
    const shown = message.snapshot ? runs : runs.map((run, i) => withPreview(view.snapshot.runs[i], run));
    view.moments.push({
      type: message.type,
      runs: shown,
      stepSize: view.snapshot.stepSize,
      session: session.revision,
    });
    view.undrawn++;
    return new Promise((resolve) => view.undelivered.push(resolve));
  });
  const deliver = () => view.undelivered.splice(0).forEach((resolve) => resolve());
  const draw = () => {
    deliver();
    for (let left = view.undrawn; left > 0; left--) {
      view.undrawn--;
      link.receive({ type: "drawn" });
    }
  };
  const load = () => {
    Object.assign(view, { undelivered: [], undrawn: 0, snapshot: null, scene: null });
    link.receive({ type: "ready" });
  };
  load();
  return Object.assign(view, { send: link.receive, deliver, draw, load });
}

async function drawUntil(view, isDone) {
  while (!isDone()) {
    view.draw();
    await turn();
  }
}

/** Holds a moment to a new run that has gone straight there. */
function expectTrue({ type, runs, stepSize, session: revision }) {
  runs.forEach((shown, place) => {
    const run = Run.of(revision.runs.shown[place].model);
    drain(run.seek(shown.cursor, stepSize));
    const wanted = drain(snapshotRun(run, place === 0));
    if (type === "snapshot") {
      for (const name of ["pose", "velocity", "deltas", "errors", "forces"])
        expect(farthest(shown[name], wanted[name]), name).toBe(0);
      if (shown.passes.max.length <= wanted.passes.max.length)
        expect(shown.passes.max).toEqual(wanted.passes.max);
    } else {
      expect(farthest(shown.pose, wanted.pose)).toBeLessThan(1e-5 * run.model.size);
      expect(
        shown.errors.every((error, c) => Math.abs(error - wanted.errors[c]) <= Math.abs(error) / 250),
      ).toBe(true);
    }
  });
}

const count = (view, type) => view.moments.filter((moment) => moment.type === type).length;

test("play sends previews between snapshots, all true, and a pause ends on a snapshot", async () => {
  const { session, failures } = await openSession(cloth(40, { compare: [{ solver: { substeps: 2 } }] }));
  const view = attach(session);
  view.send({ type: "play" });
  await drawUntil(view, () => count(view, "snapshot") > 3);
  view.send({ type: "pause" });
  await drawUntil(view, () => view.snapshot.cause === "seek");
  session.dispose();
  expect(failures).toEqual([]);
  expect(count(view, "preview")).toBeGreaterThan(3);
  expect(view.moments.at(-1).runs[0].cursor).toEqual(session.state.cursor);
  view.moments.forEach(expectTrue);
});

test("a small scene's play is all snapshots", async () => {
  const { session } = await openSession(cloth(5));
  const view = attach(session);
  view.send({ type: "play" });
  await drawUntil(view, () => view.moments.length > 10);
  session.dispose();
  expect(count(view, "preview")).toBe(0);
});

test("one moment is in flight, and a view that does not draw is sent no more than two", async () => {
  const { session } = await openSession(cloth(40));
  const view = attach(session);
  view.send({ type: "play" });
  await drawUntil(view, () => view.moments.at(-1)?.type === "preview" && view.undrawn === 1);
  const playOn = async () => {
    const { main } = session.revision.runs;
    for (const until = main.furthest + 10; main.furthest < until;) await turn();
    return view.undrawn;
  };
  expect(await playOn()).toBe(1);
  view.deliver();
  expect(await playOn()).toBe(2);
  view.deliver();
  expect(await playOn()).toBe(2);
  session.dispose();
});

test("whatever is asked while a moment is being copied, each one that is sent is whole", async () => {
  const action = fc.oneof(
    fc.constantFrom("draw", "draw", "deliver", "load", "edit"),
    fc.record({ type: fc.constant("step"), size: fc.constantFrom("projection", "pass", "frame") }),
    fc.record({ type: fc.constantFrom("stepBack", "pause", "play", "play") }),
    fc.record({ type: fc.constant("scrub"), to: fc.nat(5), released: fc.boolean() }),
  );
  const check = async (script) => {
    const { session, type, failures } = await openSession(cloth(66));
    const view = attach(session);
    for (const [action, turns] of script) {
      if (action === "edit") void type(JSON.stringify(cloth(66, { solver: { passes: 1 + (turns % 3) } })));
      else if (typeof action === "string") view[action]();
      else view.send(action);
      for (let left = turns; left > 0; left--) await turn();
    }
    await session.settled();
    view.send({ type: "pause" });
    do {
      view.draw();
      await session.tasks.finished("load", "move", "play", "snapshot");
    } while (view.undrawn > 0);
    session.dispose();
    expect(failures).toEqual([]);
    expect(view.snapshot.revision).toBe(session.revision.number);
    expect(view.moments.at(-1).type).toBe("snapshot");
    expect(view.snapshot.runs[0].cursor).toEqual(session.state.cursor);
    view.moments.forEach(expectTrue);
  };
  const script = fc.array(fc.tuple(action, fc.nat(12)), { minLength: 10, maxLength: 20 });
  await fc.assert(fc.asyncProperty(script, check), { seed: 8, numRuns: 15, endOnFailure: true });
});

test("an edit's replay that is cut short shows the moment that it has reached, with that moment's moves", async () => {
  const { session, type } = await openSession(cloth(10));
  session.controller.scrub(200, true, "view");
  await session.settled();
  const view = attach(session);
  view.draw();
  const replayed = type(JSON.stringify(cloth(10, { solver: { passes: 3 } })));
  for (let turns = 0; turns < 20; turns++) await turn();
  view.send({ type: "pause" });
  await replayed;
  session.dispose();
  expect(view.snapshot.cause).toBe("edit");
  expect(view.snapshot.runs[0].cursor.frame).toBeGreaterThan(0);
  expect(view.snapshot.runs[0].cursor.frame).toBeLessThan(200);
  expectTrue(view.moments.at(-1));
});

test("a page that answers what was meant for the one before it still gets the scene", async () => {
  const { session } = await openSession(cloth(70));
  const view = attach(session);
  expect(view.scene).toBeNull();
  view.send({ type: "drawn" });
  view.send({ type: "select", revision: 1, item: { sort: "node", index: 3 } });
  await session.settled();
  session.dispose();
  expect(view.scene.revision).toBe(1);
});

test("a drag during play never makes a compared run go back", async () => {
  const { session } = await openSession(cloth(40, { compare: [{ solver: { passes: 3 } }] }));
  const view = attach(session);
  const { main, compared } = session.revision.runs;
  const restore = vi.spyOn(compared[0].run.source, "restore");
  view.send({ type: "play" });
  await drawUntil(view, () => {
    view.send({ type: "carry", revision: 1, node: 0, to: [main.tick / 100, 0, 0] });
    return main.tick > 30;
  });
  session.dispose();
  expect(count(view, "preview")).toBeGreaterThan(5);
  expect(main.inputs.length).toBeGreaterThan(20);
  expect(restore).not.toHaveBeenCalled();
});
