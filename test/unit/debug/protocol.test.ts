import { describe, expect, test } from "vitest";
import { TWO_RODS_TEXT } from "../session/open-session";
import { swingingChain } from "../timeline/scenes";
import { connect, launch, valuesOf } from "./client";

const FIRST_ROD = TWO_RODS_TEXT.split("\n")[8];
const withLineAbove = (line) => TWO_RODS_TEXT.replace(FIRST_ROD, `${line}\n${FIRST_ROD}`);
const NEW_ROD = '    { "a": "P0", "b": "P2", "length": 2 },';
const COINCIDENT = TWO_RODS_TEXT.replace("[2, 0]", "[0, 0]").replace(
  '"passes": 2',
  '"passes": 2, "mistakes": ["no-zero-check"]',
);

const eventsOf = (client) => client.events.splice(0).map(({ event }) => event);
const partsOf = async (client, { variablesReference }, paging = {}) =>
  (await client.request("variables", { variablesReference, ...paging })).variables;

async function launchWith(capabilities, text = TWO_RODS_TEXT) {
  const connected = await connect(text);
  connected.client.capabilities = capabilities;
  await connected.client.launch();
  connected.client.events = [];
  return connected;
}

describe("an edit while paused", () => {
  test("is a new stop for a client that has not asked for invalidated", async () => {
    const { client, type } = await launchWith({});
    await type(withLineAbove(NEW_ROD));
    expect(client.events.at(-1).body).toMatchObject({ reason: "edit", preserveFocusHint: true });
    expect(eventsOf(client)).toEqual(["continued", "stopped"]);
    expect((await client.stack())[0]).toMatchObject({ name: "c0: rod P0 – P2", line: 9 });
  });

  test("invalidates the stack of a client that has", async () => {
    const { client, type } = await launchWith({ supportsInvalidatedEvent: true });
    await type(withLineAbove(NEW_ROD));
    expect(client.events).toMatchObject([{ event: "invalidated", body: { areas: ["stacks", "variables"] } }]);
  });

  test("ends a stop for a NaN, at which the state is that of the view", async () => {
    const { client, type } = await launchWith({ supportsInvalidatedEvent: true }, COINCIDENT);
    expect((await client.go("next")).reason).toBe("exception");
    expect(valuesOf(await client.scope("Projection")).state).toBe("coincident");
    await type(COINCIDENT.replace('"P1", "position": [0, 0]', '"P1", "position": [2, 0]'));
    expect(await client.event("stopped")).not.toHaveProperty("description");
  });

  test("keeps the frame on its line while a rod is being typed above it", async () => {
    const { client, type } = await launchWith({ supportsInvalidatedEvent: true });
    for (let typed = 5; typed < NEW_ROD.length - 2; typed++) {
      await type(withLineAbove(NEW_ROD.slice(0, typed)));
      expect(eventsOf(client)).toEqual(["invalidated"]);
      expect((await client.stack())[0]).toMatchObject({ name: "c0: rod P0 – P1", line: 10 });
    }
  });

  test("leaves the frame no line when a text with errors has lost it", async () => {
    const { client, type } = await launchWith({});
    await type(
      TWO_RODS_TEXT.replace(`${FIRST_ROD}\n`, '    { "a": "nobody" },\n\n').replace("[4, 0]", "[4,"),
    );
    const [top] = await client.stack();
    expect([top.name, top.line, top.source]).toEqual(["c0: rod P0 – P1", 0, undefined]);
  });
});

test("a scrub in the view is a run, which stops on release", async () => {
  const { client, session } = await launchWith({});
  session.controller.scrub(1, false, "view");
  session.controller.scrub(2, false, "view");
  await session.settled();
  expect(eventsOf(client)).toEqual(["continued"]);
  session.controller.scrub(2, true, "view");
  await session.settled();
  expect(eventsOf(client)).toEqual(["stopped"]);
});

test("a result in the console keeps its parts through steps and edits", async () => {
  const { client, type } = await launch(TWO_RODS_TEXT);
  const [item, vector] = await Promise.all(
    ["P2", "P2.position"].map((expression) => client.request("evaluate", { expression, context: "repl" })),
  );
  await client.go("next");
  await client.scope("Projection");
  await client.scope("Particles");
  await type(TWO_RODS_TEXT.replace('"particles": [', '"particles": [{ "id": "Q", "position": [9, 9] },'));
  expect(valuesOf(await partsOf(client, item))).toMatchObject({ x: "3", y: "0" });
  expect(valuesOf(await partsOf(client, vector))).toEqual({ x: "4", y: "0" });
});

test("a breakpoint that is refused is answered with its line", async () => {
  const { client } = await launch(TWO_RODS_TEXT);
  expect(await client.setBreakpoints({ line: 8 }, { line: 9 })).toMatchObject([
    { verified: false, line: 8 },
    { verified: true, line: 9 },
  ]);
  const elsewhere = { source: { path: "/other.scene.json" }, breakpoints: [{ line: 3 }] };
  expect((await client.request("setBreakpoints", elsewhere)).breakpoints[0].line).toBe(3);
});

describe("a long list", () => {
  const COUNT = 10_500;

  test("is expensive, and comes whole in ranges to a client that does not page", async () => {
    const { client } = await launchWith({}, swingingChain(COUNT));
    const { scopes } = await client.request("scopes", { frameId: 1 });
    expect(scopes.filter(({ expensive }) => expensive).map(({ name }) => name)).toEqual([
      "Particles",
      "Constraints",
    ]);
    const ranges = await client.scope("Constraints");
    expect(ranges.at(-1)).toMatchObject({
      name: "[10000..10499]",
      value: "chain.link[10000] to chain.link[10499]",
    });
    const rows = (await Promise.all(ranges.map((range) => partsOf(client, range)))).flat();
    expect(rows.map(({ name }) => name)).toEqual(Array.from({ length: COUNT }, (_, i) => `chain.link[${i}]`));
  });

  test("comes whole to a client that pages and gives no count", async () => {
    const { client } = await launchWith({ supportsVariablePaging: true }, swingingChain(COUNT));
    expect(await client.scope("Constraints")).toHaveLength(COUNT);
  });
});

test.each([
  ["a still solve", TWO_RODS_TEXT, /^Converged: .* after 29 passes\.$/],
  ["a moving scene", swingingChain(3), /^The residual is \S+ after 60 frames\.$/],
])("without debugging, %s prints its result and ends", async (_, text, result) => {
  const { client } = await connect(text);
  await client.request("initialize");
  await client.request("launch", { program: client.path, noDebug: true });
  await client.request("configurationDone");
  await client.event("terminated");
  expect(client.output()).toEqual([expect.stringMatching(result)]);
  expect(eventsOf(client)).not.toContain("stopped");
});

test("completions are for the caret's line", async () => {
  const { client } = await launch(TWO_RODS_TEXT);
  const { targets } = await client.request("completions", { text: "1 +\nP1.", line: 2, column: 4 });
  expect(targets.map(({ label }) => label)).toContain("vx");
});
