import fc from "fast-check";
import { expect, test } from "vitest";
import { readScene } from "../../../src/compile/read-scene";
import { ORIGIN, startOfPass } from "../../../src/solver/cursor";
import { Solver } from "../../../src/solver/solver";
import { randomScene } from "../timeline/scenes";
import { openSession } from "./open-session";

const message = fc.oneof(
  fc.record({ type: fc.constant("step"), size: fc.constantFrom("projection", "pass", "frame") }),
  fc.record({ type: fc.constantFrom("stepBack", "pause", "restart", "ready", "drawn", "drawn") }),
  fc.record({ type: fc.constant("play"), reverse: fc.boolean() }),
  fc.record({ type: fc.constant("speed"), speed: fc.constantFrom(null, 4) }),
  fc.record({ type: fc.constant("scrub"), to: fc.nat(300), released: fc.boolean() }),
  fc.record({ type: fc.constant("seek"), cursor: fc.nat(5).map((pass) => startOfPass(ORIGIN, pass)) }),
  fc.record({
    type: fc.constantFrom("select", "toggleBreakpoint"),
    item: fc.constant({ sort: "node", index: 1 }),
  }),
  fc.record({
    type: fc.constant("edit"),
    edit: fc.integer({ min: 1, max: 9 }).map((passes) => ({ type: "solver", set: { passes } })),
  }),
);
const action = fc.oneof(
  { arbitrary: fc.record({ message }), weight: 6 },
  {
    arbitrary: fc.record({
      text: fc.oneof(
        fc.constant("{ oops"),
        randomScene.map((scene) => JSON.stringify(scene)),
      ),
    }),
    weight: 1,
  },
  { arbitrary: fc.constant({ wait: true }), weight: 2 },
);

test("whatever is asked without waiting for answers, the view ends up with the true state of the newest good text", async () => {
  const check = async (scene, actions) => {
    const compare = [{ solver: { substeps: 2 } }];
    const { session, type, failures } = await openSession({ ...scene, compare });
    const view = { scene: null, snapshot: null, status: null };
    const link = session.attachView((sent) => {
      if (sent.type === "snapshot") expect(sent.snapshot.revision).toBe(view.scene.revision);
      if (sent.type in view) view[sent.type] = sent[sent.type];
    });
    link.receive({ type: "ready" });
    for (const { message, text } of actions) {
      if (message)
        link.receive(
          "item" in message || "edit" in message ? { ...message, revision: view.scene.revision } : message,
        );
      else if (text) void type(text);
      else await new Promise(setImmediate);
    }
    await new Promise(setImmediate);
    await session.editing.idle;
    await session.settled();
    link.receive({ type: "pause" });
    await session.tasks.finished("load", "move", "play", "background");
    link.receive({ type: "drawn" });
    session.dispose();

    expect(failures).toEqual([]);
    expect(view.status).toMatchObject({ playing: false, progress: null });
    const model = readScene(session.document.text).scene?.model;
    expect(view.status.stale === null).toBe(model !== undefined);
    const straight = new Solver(model ?? session.revision.scene.model);
    const [shown] = view.snapshot.runs;
    straight.advance(shown.cursor);
    expect(shown.cursor).toEqual(session.state.cursor);
    expect(shown.pose).toEqual(straight.system.pose);
  };
  await fc.assert(fc.asyncProperty(randomScene, fc.array(action, { minLength: 8, maxLength: 25 }), check), {
    seed: 11,
    numRuns: 100,
    endOnFailure: true,
  });
});
