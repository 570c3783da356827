import fc from "fast-check";
import { expect, test } from "vitest";
import { readScene } from "../../../src/compile/read-scene";
import { Packer } from "../../../src/protocol/wire/pack";
import { fromPlanes, toPlanes } from "../../../src/protocol/wire/planes";
import { Unpacker } from "../../../src/protocol/wire/unpack";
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
  session.loader.textCompiled(text, readScene(text));
  await session.settled();
  const messages = [];
  const view = session.attachView((message) => message.type !== "status" && messages.push(message));
  view.receive({ type: "ready" });
  const [packer, unpacker] = [new Packer(), new Unpacker()];
  const pack = (message) => structuredClone([...packer.pack(message)].filter(Boolean));
  const carry = (message) => {
    const packets = pack(message);
    const arrived = packets.map((packet) => unpacker.unpack(structuredClone(packet))).at(-1);
    return { packets, arrived, share: bytesIn(packets) / bytesIn(message), run: arrived.snapshot?.runs[0] };
  };
  await session.settled();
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

test("a huge scene travels in pieces, and its topology arrives whole and exact", async () => {
  const { messages, carry } = await open(cloth(200, [0.1, 0.2, 0.3]));
  const { packets, arrived } = carry(messages[0]);
  expect(packets.length).toBeGreaterThan(3);
  for (const packet of packets) expect(bytesIn(packet)).toBeLessThan(2 ** 20);
  const [got] = arrived.scene.runs;
  for (const [name, sent] of Object.entries(messages[0].scene.runs[0])) {
    if (ArrayBuffer.isView(sent)) expect(same(got[name], sent), name).toBe(true);
    else expect(got[name], name).toEqual(sent);
  }
});

test("a long list of ids arrives as it was written", async () => {
  const ids = Array.from({ length: 5000 }, (_, i) => `ñ "${i}"\n\ud800`);
  const { messages, carry } = await open({ particles: ids.map((id, i) => ({ id, position: [i, 0] })) });
  const { packets, arrived } = carry(messages[0]);
  expect(JSON.stringify(packets[0].scene.runs[0].nodeNames)).not.toContain("ñ");
  expect(arrived.scene.runs[0].nodeNames[0].ids).toEqual(ids);
});

test("a page that has reloaded drops what was meant for the old one, and then gets everything", async () => {
  const { messages, pack, step } = await open(cloth(200));
  const unpacker = new Unpacker();
  const last = (packets) => packets.map((packet) => unpacker.unpack(packet)).at(-1);
  const message = await step("pass");
  expect(last(pack(message))).toBeNull();
  expect(last(pack(messages[0]).slice(1))).toBeNull();
  expect(last(pack(messages[0])).type).toBe("scene");
  expect(same(runOf(last(pack(message))).order, runOf(message).order)).toBe(true);
});

test("planes give back every bit of a column, however it is cut", () => {
  const Type = fc.constantFrom(Float64Array, Float32Array, Int32Array, Int16Array, Uint16Array, Uint8Array);
  const bytes = fc.array(fc.oneof(fc.constant(0), fc.nat(255)), {
    minLength: 8,
    maxLength: 200,
    size: "max",
  });
  const property = fc.property(Type, bytes, fc.nat(30), (Type, bytes, cut) => {
    const column = new Type(
      Uint8Array.from(bytes).buffer,
      0,
      Math.floor(bytes.length / Type.BYTES_PER_ELEMENT),
    );
    const back = fromPlanes([column.subarray(0, cut), column.subarray(cut)].map(toPlanes));
    expect(back).toBeInstanceOf(Type);
    expect([...new Uint8Array(back.buffer)]).toEqual(bytes.slice(0, column.byteLength));
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
