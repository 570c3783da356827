import { describe, expect, test } from "vitest";
import { readScene } from "../../../src/compile/read-scene";
import { ORIGIN, startOfFrame, startOfPass } from "../../../src/solver/cursor";
import { Solver } from "../../../src/solver/solver";
import { openTape } from "../../../src/solver/tape";
import { TWO_RODS, swingingChain } from "../timeline/scenes";
import { TWO_RODS_TEXT } from "./open-session";
import { openView } from "./open-view";

const xs = (pose) => [...pose].filter((_, i) => i % 3 === 0);
const STEP = { type: "step", size: "pass" };
const patiently = (read) => expect.poll(read, { timeout: 60_000, interval: 5 });

describe("the view", () => {
  test("gets the topology once, then errors and deltas as typed arrays with buffers of their own", async () => {
    const { view, send } = await openView(TWO_RODS_TEXT);
    await send(STEP);
    const [run] = (await send(STEP)).runs;
    expect(view.messages.filter((type) => type === "scene")).toHaveLength(1);
    expect(run.errors).toEqual(Float64Array.of(0.5, 0));
    expect(xs(run.deltas)).toEqual([0, -0.5, -0.5]);
    expect(run.passes.max).toEqual(Float64Array.of(1, 1, 0.5));
    for (const array of [...Object.values(run), ...Object.values(view.scene.runs[0])].filter(
      ArrayBuffer.isView,
    )) {
      expect(array.buffer.byteLength).toBe(array.byteLength);
    }
  });

  test("has one snapshot in flight: those in between are dropped", async () => {
    const { view, send } = await openView(TWO_RODS_TEXT);
    view.holding = true;
    for (let steps = 0; steps < 5; steps++) await send(STEP);
    await send({ type: "drawn" });
    expect(view.snapshots.map(({ runs }) => runs[0].cursor.pass)).toEqual([0, 1, 5]);
  });

  test("gets a large scene's messages in the same order, though they take several turns", async () => {
    const { view, send } = await openView(swingingChain(60_000));
    await send(STEP);
    await patiently(() => view.snapshots.at(-1)?.runs[0].cursor.pass).toBe(1);
    expect(view.messages.filter((type) => !/status/i.test(type)).slice(0, 2)).toEqual(["scene", "snapshot"]);
  });

  test("gets everything again after a reload", async () => {
    const { view, send } = await openView(TWO_RODS_TEXT);
    view.holding = true;
    await send(STEP);
    view.messages = [];
    expect((await send({ type: "ready" })).runs[0].cursor.pass).toBe(1);
    expect(view.messages.slice(0, 3)).toEqual(["scene", "snapshot", "status"]);
  });

  test("scrubs without stops, and stops once on release", async () => {
    const { session, send } = await openView(swingingChain(5));
    const stops = [];
    session.events.on((event) => event.type === "stopped" && stops.push(event.origin));
    for (const to of [10, 30, 20]) await send({ type: "scrub", to, released: false });
    expect(stops).toEqual([]);
    expect(await send({ type: "scrub", to: 25, released: true })).toMatchObject({
      furthest: 30,
      runs: [{ cursor: { frame: 25 } }],
    });
    expect(stops).toEqual(["view"]);
  });

  test("goes to a constraint's own projection, wherever the order puts it", async () => {
    const { send } = await openView({ ...TWO_RODS, solver: { order: "alternating" } });
    const { runs } = await send({
      type: "seek",
      cursor: startOfPass(ORIGIN, 3),
      before: { sort: "constraint", index: 0 },
    });
    expect([runs[0].next.title, runs[0].cursor.pass, runs[0].cursor.item]).toEqual(["c0", 3, 1]);
  });

  test("plays to a breakpoint that was set by right click, and back in reverse", async () => {
    const { view, send } = await openView(TWO_RODS_TEXT);
    const item = { sort: "constraint", index: 1 };
    expect((await send({ type: "toggleBreakpoint", item })).breakpoints).toEqual([item]);
    await send({ type: "play" });
    await patiently(() => view.status.playing).toBe(false);
    expect(view.snapshots.at(-1).runs[0].next.title).toBe("c1");
    expect((await send({ type: "toggleBreakpoint", item })).breakpoints).toEqual([]);
    await send({ type: "play", reverse: true });
    await patiently(() => view.status.notice?.text).toBe("This is the start of the run.");
  });

  test("shares its selection with the text, and learns who broke it", async () => {
    const revealed = [];
    const { session, send, quiet } = await openView(TWO_RODS_TEXT, {
      reveal: ({ start }) => revealed.push(start),
    });
    await send(STEP);
    const { selection } = await send({ type: "select", item: { sort: "constraint", index: 0 } });
    expect(revealed).toEqual([TWO_RODS_TEXT.indexOf('{ "a"')]);
    expect(selection.disturbances).toMatchObject([{ title: "c1", change: Float64Array.of(1) }]);
    session.selector.selectAt(TWO_RODS_TEXT.indexOf("[4, 0]"));
    expect((await quiet()).selection.item).toEqual({ sort: "node", index: 2 });
  });
});

describe("an edit", () => {
  test("solves again to the same pass, with the result from before as a ghost until the next step", async () => {
    const { send, edit } = await openView(TWO_RODS_TEXT);
    await send(STEP);
    await send(STEP);
    await edit('"P2", "length": 1', '"P2", "length": 3');
    const { runs, ghosts } = await edit('"length": 3', '"length": 2');
    expect(xs(runs[0].pose)).toEqual([0, 1.25, 3.25]);
    expect(ghosts.map(({ pose }) => xs(pose))).toEqual([[0, 1.5, 2.5]]);
    expect((await send(STEP)).ghosts).toEqual([]);
  });

  test("keeps the constraint that is next, though its place and id shift", async () => {
    const { send, edit } = await openView(TWO_RODS_TEXT);
    await send({ type: "step", size: "projection" });
    const { runs } = await edit('"constraints": [', '"constraints": [{ "a": "P0", "b": "P2" },');
    expect(runs[0].next.title).toBe("c2");
  });

  test("keeps the place through a value that is only half typed", async () => {
    const { send, edit } = await openView(swingingChain(3, { passes: 10 }));
    await send({ type: "seek", cursor: startOfPass(startOfFrame(4), 7) });
    expect((await edit('"passes": 10', '"passes": 1')).runs[0].cursor).toMatchObject({ frame: 4, pass: 1 });
    expect((await edit('"passes": 1', '"passes": 12')).runs[0].cursor).toMatchObject({ frame: 4, pass: 7 });
  });

  test.each([
    [4, 4, 6],
    [4, 4, 2],
    [4, 3, 2],
  ])(
    "of %i passes, after pass %i, to %i shows the end of the passes and the last one's moves",
    async (old, at, now) => {
      const { send, edit } = await openView(swingingChain(3, { passes: old }));
      await send({ type: "seek", cursor: startOfPass(startOfFrame(4), at) });
      const [edited] = (await edit(`"passes": ${old}`, `"passes": ${now}`)).runs;
      await send({ type: "seek", cursor: startOfPass(startOfFrame(4), now - 1) });
      const [stepped] = (await send(STEP)).runs;
      expect(edited.cursor).toEqual(stepped.cursor);
      expect(edited.deltas).toEqual(stepped.deltas);
    },
  );

  test("that takes the world away lands in the still solve", async () => {
    const { send, edit } = await openView(swingingChain(3));
    await send({ type: "seek", cursor: startOfPass(startOfFrame(4), 8) });
    expect((await edit('"world": {},', "")).runs[0].cursor).toMatchObject({ frame: 0, pass: 8 });
  });

  test("that breaks the text leaves the last good scene, marked as stale and still steppable", async () => {
    const { view, send, edit } = await openView(TWO_RODS_TEXT);
    await edit('"b": "P2"', '"b": "P7"');
    expect(view.status.stale).toMatchObject({ line: 10, errors: 1, message: expect.stringContaining("P7") });
    expect(xs((await send(STEP)).runs[0].pose)).toEqual([0, 2, 3]);
    await send({ type: "edit", edit: { type: "pin", node: 1, pinned: true } });
    expect(view.status.notice.text).toMatch(/^Fix the text first/);
    await edit("P7", "P2");
    expect(view.status).toMatchObject({ stale: null, notice: null });
  });

  test("with a long replay shows progress, and the next keystroke cancels it", async () => {
    const { session, view, send, replace, edit } = await openView(swingingChain(20, { passes: 1 }));
    await send({ type: "scrub", to: 3000, released: true });
    void replace('"passes": 1', '"passes": 1000000');
    await patiently(() => view.status.progress?.title).toBe("Replaying");
    expect(session.revision.scene.model.solver.passes).toBe(1);
    expect((await edit('"passes": 1000000', '"passes": 2')).runs[0].cursor.frame).toBe(3000);
    expect([view.scene.revision, view.status.progress]).toEqual([2, null]);
  });

  test("during play takes effect, and play goes on", async () => {
    const { view, send, edit } = await openView(swingingChain(3));
    await send({ type: "play" });
    const { frame } = (await edit('"links": 3', '"links": 4')).runs[0].cursor;
    await patiently(() => view.snapshots.at(-1).runs[0].cursor.frame).toBeGreaterThan(frame);
    expect([view.scene.runs[0].constraintCount, view.status.playing]).toEqual([4, true]);
  });
});

describe("an edit from the view", () => {
  test("goes through the text", async () => {
    const { session, send } = await openView(TWO_RODS_TEXT);
    const { runs } = await send({ type: "edit", edit: { type: "move", node: 2, to: [5, 1, 0] } });
    expect(session.document.text).toBe(TWO_RODS_TEXT.replace("[4, 0]", "[5, 1]"));
    expect([...runs[0].pose.subarray(6)]).toEqual([5, 1, 0]);
  });

  test("is refused if its indices are of an older text, but made if it has none", async () => {
    const { session, view, send, edit } = await openView(TWO_RODS_TEXT);
    await edit('"particles": [', '"particles": [{ "position": [9, 9] },');
    const { text } = session.document;
    await send({ type: "edit", revision: 1, edit: { type: "delete", item: { sort: "node", index: 1 } } });
    expect([session.document.text, view.status.notice.tone]).toEqual([text, "problem"]);
    await send({ type: "edit", revision: 1, edit: { type: "solver", set: { passes: 5 } } });
    expect(session.document.text).toBe(text.replace('"passes": 2', '"passes": 5'));
  });

  test.each([true, false])("of what a builder made asks to expand it first (answer: %s)", async (answer) => {
    const { session, view, send } = await openView(swingingChain(3), { confirm: async () => answer });
    await send({ type: "edit", edit: { type: "pin", node: 3, pinned: true } });
    expect(session.document.text.includes('"links"')).toBe(!answer);
    expect([...view.scene.runs[0].inverseMass]).toEqual([0, 1, 1, answer ? 0 : 1]);
    expect(view.scene.revision).toBe(answer ? 2 : 1);
  });
});

describe("a drag during play", () => {
  async function dragged() {
    const opened = await openView(swingingChain(3));
    const { view, send } = opened;
    await send({ type: "play" });
    await send({ type: "carry", node: 3, to: [1, -1, 0] });
    await patiently(() => view.snapshots.at(-1).recordedDrags).toBeGreaterThan(2);
    expect([...view.snapshots.at(-1).runs[0].pose.subarray(9)]).toEqual([1, -1, 0]);
    await send({ type: "carry", node: 3, to: null });
    await send({ type: "pause" });
    const end = { type: "scrub", to: view.snapshots.at(-1).furthest + 20, released: true };
    return { ...opened, end, pose: (await send(end)).runs[0].pose };
  }

  test("holds through a rewind, and saved as events gives the same bits", async () => {
    const { session, send, end, pose } = await dragged();
    await send({ type: "scrub", to: 0, released: true });
    expect((await send(end)).runs[0].pose).toEqual(pose);
    expect(await send({ type: "saveDrags" })).toMatchObject({ recordedDrags: 0, runs: [{ pose }] });
    const solver = new Solver(readScene(session.document.text).scene.model);
    solver.advance(startOfFrame(end.to));
    expect(solver.system.pose).toEqual(pose);
  });

  test("is forgotten by Discard", async () => {
    const { send, end, pose } = await dragged();
    expect(await send({ type: "discardDrags" })).toMatchObject({ recordedDrags: 0 });
    expect((await send(end)).runs[0].pose).not.toEqual(pose);
  });
});

test("a saved moment goes on as the run itself would", async () => {
  const saved = [];
  const { send } = await openView(swingingChain(3), { save: async (...file) => saved.push(file) });
  await send({ type: "scrub", to: 30, released: true });
  await send({ type: "saveMoment" });
  expect(saved[0][0]).toBe("test-frame-30.scene.json");
  const solver = new Solver(readScene(saved[0][1]).scene.model);
  solver.advance(startOfFrame(10));
  expect(solver.system.pose).toEqual((await send({ type: "scrub", to: 40, released: true })).runs[0].pose);
});

describe("other runs follow the one cursor:", () => {
  test("variants, until they are removed", async () => {
    const compare = [{ title: "Reversed", solver: { order: "reverse" } }, { solver: { method: "jacobi" } }];
    const { view, send } = await openView({ ...TWO_RODS, compare });
    await send(STEP);
    expect((await send(STEP)).runs.map(({ pose }) => xs(pose))).toEqual([
      [0, 1.5, 2.5],
      [0, 1, 2.75],
      [0, 1.5, 3],
    ]);
    expect(view.scene.runs.slice(1).map(({ title }) => title)).toEqual(["Reversed", "Variant 2"]);
    await send({ type: "removeRun", run: 1 });
    expect(view.scene.compare).toEqual([compare[1]]);
  });

  test("a guest, as far as its recording goes", async () => {
    const { session, send } = await openView(TWO_RODS_TEXT);
    session.loader.addRun({
      id: "t",
      title: "Trace",
      create: (model) =>
        openTape(model, [
          { frame: 1, substep: 1, pass: 1, positions: Float64Array.of(0, 0, 0, 2, 0, 0, 3, 0, 0) },
        ]),
    });
    await send(STEP);
    expect((await send(STEP)).runs.map(({ cursor }) => cursor.pass)).toEqual([2, 1]);
    expect((await send({ type: "removeRun", run: 1 })).runs).toHaveLength(1);
  });

  test("the right result, as the ghost of a mistake", async () => {
    const { send } = await openView({ ...TWO_RODS, solver: { mistakes: ["equal-split"] } });
    const { runs, ghosts } = await send(STEP);
    expect(runs[0].pose[0]).toBe(0.5);
    expect(ghosts.map(({ role, pose }) => [role, xs(pose)])).toEqual([["correct", [0, 2, 3]]]);
  });

  test("and they share the history's budget", async () => {
    const { session, send } = await openView({ ...swingingChain(500), compare: [{ solver: { passes: 4 } }] });
    session.loader.setHistoryBytes(300_000);
    await send({ type: "scrub", to: 800, released: true });
    expect(session.revision.runs.historyBytes).toBeLessThanOrEqual(300_000);
    expect(session.revision.runs.historyBytes).toBeGreaterThan(100_000);
  });
});
