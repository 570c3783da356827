import fc from "fast-check";
import { expect, test } from "vitest";
import { readScene } from "../../../src/compile/read-scene";
import { startOfFrame, startOfPass } from "../../../src/solver/cursor";
import { Solver } from "../../../src/solver/solver";
import { openView } from "./open-view";

const scene = (more = {}) => ({
  world: {},
  particles: [{ position: [0, 0, 0], pinned: true }, { position: [1, 0, 0] }],
  bodies: [{ id: "box", position: [2, 0, 0], shape: { box: [0.4, 0.4, 0.4] } }],
  constraints: [
    { a: "P0", b: "P1" },
    { type: "ball", a: "P1", b: "box" },
  ],
  ...more,
});
const goTo = (to) => ({ type: "scrub", to, released: true });
const carry = (node, to) => ({ type: "carry", node, to, steps: true });
const frameOf = ({ runs }) => runs[0].cursor.frame;

test("a paused drag takes a frame for each move, stops once, and puts the node down at rest", async () => {
  const { session, send } = await openView(scene());
  const { text } = session.document;
  await send(goTo(20));
  const stops = [];
  session.events.on((event) => event.type === "stopped" && stops.push(event.stop.reason));
  for (const x of [1, 1.1, 1.2]) await send(carry(2, [x, -1, 0]));
  expect(frameOf(await send(carry(2, null)))).toBe(24);
  const { pose, velocity } = session.state.system;
  expect([...pose.subarray(6, 9), ...velocity.subarray(6, 9)]).toEqual([1.2, -1, 0, 0, 0, 0]);
  expect(stops).toEqual(["goto"]);
  expect(session.document.text).toBe(text);
});

test("a cancelled drag gives back the middle of a pass, and the later drags that it replaced", async () => {
  const { view, send } = await openView(scene());
  await send(goTo(20));
  await send(carry(1, [0, 1, 0]));
  await send(carry(1, null));
  const [{ pose }] = (await send(goTo(30))).runs;
  const cursor = { ...startOfPass(startOfFrame(10), 2), item: 1 };
  await send({ type: "seek", cursor });
  await send(carry(1, [1, 0, 0]));
  expect((await send({ type: "cancelCarry" })).runs[0].cursor).toEqual(cursor);
  expect((await send(goTo(30))).runs[0].pose).toEqual(pose);

  await send(goTo(10));
  await send(carry(1, [1, 0, 0]));
  await send(carry(1, null));
  expect(view.status.notice.text).toBe("This drag replaced your drags of P1 in later frames.");
});

test("a rest of the pointer is saved as one event", async () => {
  const { session, send } = await openView(scene());
  await send(goTo(5));
  for (let frame = 0; frame < 40; frame++) await send(carry(1, [0, 1, 0]));
  await send(carry(1, null));
  await send({ type: "saveDrags" });
  expect(JSON.parse(session.document.text).events).toEqual([
    { frame: 6, move: "P1", to: [0, 1, 0] },
    { frame: 7, move: "P1", to: [0, 1, 0], frames: 40 },
  ]);
});

test("saved drags give the same bits, whatever rests, events and mistakes they meet", async () => {
  const others = fc.constantFrom(
    {},
    { solver: { substeps: 3, method: "jacobi" } },
    { solver: { mistakes: ["equal-split"] } },
    { events: [{ frame: 6, impulse: [1, 2, 0], on: "box" }] },
    { events: [{ frame: 3, move: "P1", to: [0, 2, 0], frames: 9 }] },
  );
  const rests = fc.record({ x: fc.constantFrom(-0, 0.3, 1), frames: fc.integer({ min: 1, max: 4 }) });
  const drags = fc.array(fc.tuple(fc.nat(2), fc.array(rests, { minLength: 1, maxLength: 3 })), {
    minLength: 1,
    maxLength: 2,
  });
  await fc.assert(
    fc.asyncProperty(others, drags, async (more, list) => {
      const { session, send } = await openView(scene(more));
      await send(goTo(2));
      for (const [node, path] of list) {
        for (const { x, frames } of path)
          for (let frame = 0; frame < frames; frame++) await send(carry(node, [x, -1, 0]));
        await send(carry(node, null));
      }
      const [{ pose }] = (await send(goTo(40))).runs;
      expect(await send({ type: "saveDrags" })).toMatchObject({ recordedDrags: 0 });
      const solver = new Solver(readScene(session.document.text).scene.model);
      solver.advance(startOfFrame(40));
      expect(solver.system.pose).toEqual(pose);
    }),
    { seed: 3, numRuns: 40 * Number(process.env.MORE_RUNS ?? 1) },
  );
});
