import { expect, test } from "vitest";
import { openView } from "./open-view";

const chain = { type: "chain", from: [0, 0], to: [10, 0], links: 5, length: 5 };
const CLASS = { type: "step", size: "class" };
const open = (scene) => openView(JSON.stringify({ builders: [chain], ...scene }));
const place = ({ runs: [{ cursor }] }) => [cursor.frame, cursor.pass, cursor.item];

test("a step by class solves one colour, shows what that moved, and goes back by as much", async () => {
  const { send } = await open({ solver: { order: "colored" } });
  const first = await send(CLASS);
  expect(place(first)).toEqual([0, 0, 3]);
  expect([0, 2, 4].map((c) => first.runs[0].errors[c])).toEqual([0, 0, 0]);
  const second = await send({ type: "step" });
  expect(place(second)).toEqual([0, 1, 0]);
  expect(second.runs[0].deltas).toEqual(second.runs[0].pose.map((value, i) => value - first.runs[0].pose[i]));
  expect((await send({ type: "stepBack" })).runs[0]).toMatchObject({
    pose: first.runs[0].pose,
    deltas: first.runs[0].deltas,
  });
  expect(place(await send({ type: "stepBack" }))).toEqual([0, 0, 0]);
});

test("in a moving scene it goes on from one frame's last class to the next one's first", async () => {
  const { send } = await open({ solver: { order: "colored", passes: 1 }, world: {} });
  expect(place(await send(CLASS))).toEqual([0, 0, 3]);
  await send(CLASS);
  expect(place(await send(CLASS))).toEqual([1, 0, 3]);
});

test("it follows the classes of a compared run, if only that is colored", async () => {
  const { send } = await open({ compare: [{ solver: { order: "colored" } }] });
  expect((await send(CLASS)).runs.map(({ cursor }) => cursor.item)).toEqual([3, 3]);
});

test("a cloth's classes are its colours: no two links of one share a particle, and each needs its own", async () => {
  const cloth = { type: "cloth", rows: 4, columns: 5 };
  const { send, view } = await open({ solver: { order: "colored" }, builders: [cloth] });
  const { ends, constraintCount } = view.scene.runs[0];
  const sizes = [];
  for (let done = 0; done < constraintCount; done += sizes.at(-1)) {
    const [{ cursor, order }] = (await send(CLASS)).runs;
    sizes.push((cursor.item || constraintCount) - done);
    const nodes = [...order.subarray(done, done + sizes.at(-1))].flatMap((c) => [
      ends[2 * c],
      ends[2 * c + 1],
    ]);
    expect(new Set(nodes).size).toBe(nodes.length);
  }
  expect(sizes).toHaveLength(4);
});
