import { expect, test } from "vitest";
import { packer, unpacker } from "../../../src/protocol/wire";
import { readScene } from "../../../src/scene/read-scene";
import { Session } from "../../../src/session/session";

const cloth = (side, origin = [0, 0]) => ({
  world: { gravity: [1, -9.81, origin[2] ?? 0] },
  builders: [{ type: "cloth", id: "cloth", columns: side, rows: side, spacing: 0.1, origin }],
});

function bytesIn(value): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  return value instanceof Object
    ? Object.values(value).reduce((sum: number, part) => sum + bytesIn(part), 0)
    : 0;
}

/** A scene's first messages, a way to get the snapshot after a step, and a wire that has carried the first. */
async function open(scene) {
  const text = JSON.stringify(scene);
  const session = new Session("test.scene.json");
  session.document.setReading(text, readScene(text));
  await session.settled();
  const messages = [];
  const view = session.attachView((message) => message.type !== "status" && messages.push(message));
  view.receive({ type: "ready" });
  const [pack, unpack] = [packer(), unpacker()];
  const carry = (message) => {
    const packed = structuredClone(pack(message));
    return { share: bytesIn(packed) / bytesIn(message), run: unpack(packed).snapshot?.runs[0] };
  };
  messages.forEach(carry);
  const step = async (size) => {
    view.receive({ type: "drawn" });
    view.receive({ type: "step", size });
    await session.settled();
    return messages.at(-1);
  };
  return { messages, pack, carry, step };
}

const runOf = (message) => message.snapshot.runs[0];
const same = (a, b) =>
  a.constructor === b.constructor && a.length === b.length && a.every((x, i) => x === b[i]);

test("a small scene arrives as it was sent", async () => {
  const { carry, step } = await open(cloth(5));
  const message = await step("frame");
  expect(carry(message).run).toEqual(runOf(message));
});

test.each([
  ["flat", [0, 0], 0.35],
  ["deep", [0, 0, 1], 0.45],
])("a large, %s scene's step arrives to 7 digits", async (_, origin, mostShare) => {
  const { carry, step } = await open(cloth(50, origin));
  carry(await step("frame"));
  carry(await step("pass"));
  const message = await step("pass");
  const { run, share } = carry(message);
  const sent = runOf(message);
  for (const name of ["states", "order", "figureStart"]) expect(same(run[name], sent[name]), name).toBe(true);
  for (const name of ["pose", "velocity", "deltas", "errors", "forces"]) {
    expect(same(run[name], sent[name].map(Math.fround)), name).toBe(true);
  }
  expect(same(run.passes.heat.constraints, sent.passes.heat.constraints)).toBe(true);
  expect(share).toBeLessThan(mostShare);
});

test("what 32 bits would spoil is not rounded", async () => {
  const { carry, step } = await open(cloth(50, [1e7, 0]));
  const message = await step("frame");
  const sent = runOf(message);
  sent.errors.set([1e200, NaN]);
  sent.forces.fill(1e-200);
  const { run } = carry(message);
  expect(same(run.pose, sent.pose) && same(run.forces, sent.forces)).toBe(true);
  expect([...run.errors.subarray(0, 2)]).toEqual([1e200, NaN]);
});

test("a page that has reloaded drops what was meant for the old one, and then gets everything", async () => {
  const { messages, pack, step } = await open(cloth(50));
  const unpack = unpacker();
  const message = await step("pass");
  expect(unpack(pack(message))).toBeNull();
  unpack(pack(messages[0]));
  expect(same(runOf(unpack(pack(message))).order, runOf(message).order)).toBe(true);
});
