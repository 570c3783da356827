import { describe, expect, test } from "vitest";
import { TWO_RODS_TEXT } from "../session/open-session";
import { stretchedChain } from "../timeline/scenes";
import { connect, launch } from "./client";

/** Continues to each of these places, goes past the last, and meets them all again in reverse. */
async function expectBothWays(client, places, reason = "breakpoint") {
  const stops = [];
  for (const place of places) {
    stops.push(await client.go("continue"));
    expect([stops.at(-1).reason, await client.place()], stops.at(-1).description).toEqual([reason, place]);
  }
  await client.go("stepIn");
  for (const place of places.toReversed()) {
    const stop = await client.go("reverseContinue");
    expect([stop.reason, await client.place()]).toEqual([reason, place]);
    expect(stop.description).toBe(stops[places.indexOf(place)].description);
  }
  const end = await client.go("reverseContinue");
  expect(end.reason, `${await client.place()} after ${places}: ${end.description}`).toBe("entry");
  return stops;
}

const CHAIN = `{
  "world": {}, "solver": { "passes": 2 },
  "builders": [
    { "type": "chain", "id": "chain", "from": [0, 0], "to": [3, 0], "links": 2 }
  ]
}`;

describe("a line breakpoint stops, forwards and in reverse,", () => {
  test("before its constraint is projected", async () => {
    const { client } = await launch(TWO_RODS_TEXT);
    const [{ id, verified, line }] = await client.setBreakpoints({ line: 10 });
    expect([verified, line]).toEqual([true, 10]);
    const stops = await expectBothWays(client, ["0.0:c1", "0.1:c1", "0.2:c1"]);
    expect(stops[0].hitBreakpointIds).toEqual([id]);
  });

  test("before a projection moves its particle, and never for a pin", async () => {
    const { client } = await launch(TWO_RODS_TEXT);
    await client.setBreakpoints({ line: 4 }, { line: 6 });
    await expectBothWays(client, ["0.0:c1", "0.1:c1"]);
  });

  test("before each of a builder's constraints", async () => {
    const { client } = await launch(CHAIN);
    await client.setBreakpoints({ line: 4 });
    await expectBothWays(client, [
      "0.0:chain.link[0]",
      "0.0:chain.link[1]",
      "0.1:chain.link[0]",
      "0.1:chain.link[1]",
      "1.0:chain.link[0]",
    ]);
  });

  test("by column, where several share a line", async () => {
    const { client } = await launch(TWO_RODS_TEXT.replace('1 },\n    { "a"', '1 }, { "a"'));
    const { breakpoints } = await client.request("breakpointLocations", {
      source: { path: client.path },
      line: 9,
    });
    expect(breakpoints.map(({ column }) => column)).toEqual([5, 44]);
    expect(await client.setBreakpoints({ line: 9, column: 50 })).toMatchObject([
      { verified: true, line: 9, column: 44 },
    ]);
    await expectBothWays(client, ["0.0:c1", "0.1:c1"]);
  });

  test("only where its condition holds", async () => {
    const { client } = await launch(CHAIN);
    await client.setBreakpoints({
      line: 4,
      condition: "error > 1e-4 && frame > 30 && frame % 200 == 0 && pass == 1",
    });
    const first = await client.places("continue", 3);
    expect(first[0]).toMatch(/^200\.1:/);
    expect(Number(await client.evaluate("error"))).toBeGreaterThan(1e-4);
    await client.go("restart");
    await expectBothWays(client, first);
  });

  test.each([
    ["3", ["0.2:c1"]],
    ["% 4", ["0.3:c1", "0.7:c1"]],
    [">= 5", ["0.4:c1", "0.5:c1"]],
  ])("at the hit count %s, counted from the start of the run", async (hitCondition, places) => {
    const { client } = await launch(TWO_RODS_TEXT);
    await client.setBreakpoints({ line: 10, hitCondition });
    await expectBothWays(client, places);
  });
});

test("a breakpoint on the very first constraint stops a launch that does not stop on entry", async () => {
  const { client } = await connect(TWO_RODS_TEXT);
  const stop = await client.launch({ stopOnEntry: false }, () => client.setBreakpoints({ line: 9 }));
  expect([stop.reason, await client.place()]).toEqual(["breakpoint", "0.0:c0"]);
});

test.each(["continue", "reverseContinue"])(
  "Pause keeps the place while %s counts hits from the start",
  async (command) => {
    const { client } = await launch(CHAIN.replace('"links": 2', '"links": 300'), {
      startAt: { frame: 2000 },
    });
    await client.setBreakpoints({ line: 4, hitCondition: "999999999" });
    void client.request(command);
    await client.go("pause");
    expect(Number(await client.evaluate("frame"))).toBeGreaterThanOrEqual(2000);
  },
);

test("Reverse Continue takes in breakpoints that change on its way", async () => {
  const { client } = await launch(CHAIN.replace('"links": 2', '"links": 300'), {
    startAt: { frame: 3000 },
  });
  await client.setBreakpoints({ line: 4, condition: "frame == 5" });
  await client.request("reverseContinue");
  await client.setBreakpoints({ line: 4, condition: "frame == 2990" });
  await client.event("stopped");
  expect(await client.evaluate("frame")).toBe("2990");
});

test("at a contact, error and state are the contact's", async () => {
  const { client } = await launch(`{ "world": { "gravity": [0, -10], "dt": 0.1, "ground": {} },
    "particles": [{ "position": [0, 0] }] }`);
  await client.setBreakpoints({ line: 2, condition: 'error > 0.09 && state == "active"' });
  expect((await client.go("continue")).description).toBeUndefined();
  expect(Number(await client.evaluate("error"))).toBeCloseTo(0.1, 12);
});

test("a run without debugging passes its breakpoints", async () => {
  const { client } = await connect(TWO_RODS_TEXT);
  void client.launch({ noDebug: true }, () => client.setBreakpoints({ line: 10 }));
  await client.event("terminated");
  expect(client.output()[0]).toMatch(/^Converged/);
});

test("a step is a whole pass, whatever breakpoints are in it", async () => {
  const { client } = await launch(TWO_RODS_TEXT);
  await client.setBreakpoints({ line: 10 });
  expect(await client.places("next", 2)).toEqual(["0.1:c0", "0.2:c0"]);
});

test("a breakpoint by id stops at one link of a builder", async () => {
  const { client } = await launch(CHAIN);
  const { breakpoints } = await client.request("setFunctionBreakpoints", {
    breakpoints: [{ name: "chain.link[1]" }, { name: "nobody" }],
  });
  expect(breakpoints).toMatchObject([
    { verified: true },
    { verified: false, message: "Nothing is called nobody" },
  ]);
  await expectBothWays(
    client,
    ["0.0:chain.link[1]", "0.1:chain.link[1]", "1.0:chain.link[1]"],
    "function breakpoint",
  );
});

test("a logpoint prints without stopping: once for each hit, in either direction and during steps", async () => {
  const { client } = await launch(TWO_RODS_TEXT);
  await client.setBreakpoints(
    { line: 9, logMessage: "pass {pass}: {error}" },
    { line: 10, condition: "pass == 2" },
  );
  const lines = ["pass 0: 1", "pass 1: 1", "pass 2: 0.5"];
  await client.go("continue");
  expect(client.output()).toEqual(lines);
  await client.go("reverseContinue");
  expect(client.output()).toEqual(lines.toReversed());
  await client.places("next", 2);
  expect(client.output()).toEqual(lines);
});

test.each([
  [{ line: 9, condition: "eror > 1" }, "Condition: nothing is called eror; did you mean error?"],
  [{ line: 9, condition: "P1" }, "Condition: it needs true or false, not a particle (add .x or .y)"],
  [
    { line: 9, hitCondition: "often" },
    'Hit count: write a hit count from 1 up, such as "5", ">= 5" or "% 5"',
  ],
  [{ line: 9, logMessage: "{P1.q}" }, expect.stringMatching(/^Log message: a particle has no .q/)],
  [{ line: 2 }, "Put it on a constraint, a particle, a body or a builder"],
  [{ line: 99 }, "Put it on a constraint, a particle, a body or a builder"],
])("the breakpoint %j is marked with the reason, and never stops", async (breakpoint, message) => {
  const { client } = await launch(TWO_RODS_TEXT);
  expect(await client.setBreakpoints(breakpoint)).toMatchObject([{ verified: false, message }]);
  expect((await client.go("continue")).description).toMatch(/^Converged/);
});

test("another file's breakpoints leave this one's alone", async () => {
  const { client } = await launch(TWO_RODS_TEXT);
  await client.setBreakpoints({ line: 10 });
  const other = await client.request("setBreakpoints", {
    source: { path: "/other.scene.json" },
    breakpoints: [{ line: 9 }],
  });
  expect(other.breakpoints).toMatchObject([{ verified: false }]);
  expect(await client.places("continue", 2)).toEqual(["0.0:c1", "0.1:c1"]);
});

describe("a data breakpoint stops after a change, forwards and in reverse,", () => {
  async function watch(client, query, options = {}) {
    const { dataId, canPersist } = await client.request("dataBreakpointInfo", query);
    expect(canPersist).toBe(true);
    const { breakpoints } = await client.request("setDataBreakpoints", {
      breakpoints: [{ dataId, ...options }],
    });
    expect(breakpoints).toMatchObject([{ verified: true }]);
  }

  test("of a position", async () => {
    const { client } = await launch(TWO_RODS_TEXT);
    const { scopes } = await client.request("scopes", { frameId: 1 });
    await watch(client, { variablesReference: scopes[1].variablesReference, name: "P2" });
    const stops = await expectBothWays(client, ["0.1:c0", "0.2:c0"], "data breakpoint");
    expect(stops[0].description).toBe("c1 changed P2.position from (4, 0) to (3, 0).");
  });

  test("of an error, where its condition holds", async () => {
    const { client } = await launch(TWO_RODS_TEXT);
    const [c0] = await client.scope("Constraints");
    await watch(
      client,
      { variablesReference: c0.variablesReference, name: "error" },
      { condition: "error == 0" },
    );
    await expectBothWays(client, ["0.0:c1", "0.1:c1"], "data breakpoint");
  });

  test("but not on what cannot change", async () => {
    const { client } = await launch(TWO_RODS_TEXT);
    expect((await client.request("dataBreakpointInfo", { name: "c0.length" })).dataId).toBeNull();
  });
});

describe("an exception filter stops, forwards and in reverse, where", () => {
  async function launchWith(scene, ...filters) {
    const { client } = await launch(scene);
    await client.request("setExceptionBreakpoints", { filters });
    return client;
  }
  const pin = { position: [0, 0], pinned: true };

  test("a value turns NaN, by default", async () => {
    const { client } = await launch(
      TWO_RODS_TEXT.replace('"passes": 2', '"mistakes": ["no-zero-check"]').replace("[4, 0]", "[1, 0]"),
    );
    await expectBothWays(client, ["0.0:c1"], "exception");
    await client.go("next");
    expect(await client.request("exceptionInfo")).toMatchObject({
      exceptionId: "A value turns NaN or infinite",
      description: expect.stringMatching(/P1 turns NaN or infinite in pass 1, at c1.*dist = 0/),
    });
  });

  test.each(["continue", "next", "stepIn"])(
    "the very first work makes a NaN, once, on %s",
    async (command) => {
      const mistaken = TWO_RODS_TEXT.replace('"passes": 2', '"mistakes": ["no-zero-check"]');
      const { client } = await launch(mistaken.replace("[2, 0]", "[0, 0]"));
      expect([(await client.go(command)).reason, await client.place()]).toEqual(["exception", "0.0:c0"]);
      expect((await client.go(command)).reason).not.toBe("exception");
      expect(await client.evaluate("P1.x")).toBe("NaN");
    },
  );

  test("the solve diverges, by default", async () => {
    const { client } = await launch(stretchedChain(3, { omega: 3 }));
    const [place] = await client.places("continue", 1);
    await client.go("restart");
    const [stop] = await expectBothWays(client, [place], "exception");
    expect(stop.description).toMatch(/^The solve diverges.*overshoots/);
  });

  test("a rope turns taut, and then slack", async () => {
    const client = await launchWith(
      {
        world: { gravity: [0, -10], dt: 0.1 },
        particles: [pin, { position: [0, -1] }],
        constraints: [{ type: "rope", a: 0, b: 1, length: 1.5 }],
        events: [{ frame: 8, impulse: [0, 5], on: "P1" }],
      },
      "rope",
    );
    // It falls 0.1, 0.3, 0.6 in three frames.
    const stops = await expectBothWays(client, ["2.8:velocities", "7.8:velocities"], "exception");
    expect(stops.map(({ description }) => description)).toEqual(["c0 turned taut.", "c0 turned slack."]);
  });

  test("a constraint is degenerate", async () => {
    const client = await launchWith(
      TWO_RODS_TEXT.replace('"a": "P1", "b": "P2"', '"a": "P0", "b": "P2"').replace(
        "[4, 0]",
        '[4, 0], "mass": 0',
      ),
      "degenerate",
    );
    const [stop] = await expectBothWays(client, ["0.0:c1", "0.1:c1"], "exception");
    expect(stop.description).toBe("c1 is skipped: both its ends are pinned.");
  });

  test("the very first constraint is degenerate, and only then", async () => {
    const client = await launchWith(TWO_RODS_TEXT.replace("[2, 0]", "[0, 0]"), "degenerate");
    expect([(await client.go("continue")).reason, await client.place()]).toEqual(["exception", "0.0:c0"]);
    expect((await client.go("continue")).description).toMatch(/^Converged/);
  });

  test("a number overflows, though its residual did so sooner", async () => {
    const client = await launchWith({ ...JSON.parse(TWO_RODS_TEXT), solver: { omega: 3 } }, "nan");
    expect((await client.go("continue")).description).toMatch(/turns NaN or infinite/);
  });

  test("a constraint breaks, and shows its line", async () => {
    const scene = TWO_RODS_TEXT.replace("[2, 0]", "[0, -1]")
      .replace("[4, 0]", "[0, -2]")
      .replace('"P2", "length": 1', '"P2", "breakForce": 100')
      .replace(
        '"passes": 2 },',
        '"passes": 20 }, "world": {}, "events": [{ "frame": 500, "impulse": [0, -9], "on": "P2" }],',
      );
    const client = await launchWith(scene, "break");
    const [stop] = await expectBothWays(client, ["500.0:predict"], "exception");
    expect(stop.description).toBe("c1 broke: its force passed 100.");
    await client.go("continue");
    expect((await client.stack())[0].line).toBe(10);
  });

  test("but not once it is switched off", async () => {
    const client = await launchWith(stretchedChain(3, { omega: 3 }));
    expect(await client.go("continue")).toMatchObject({
      reason: "pause",
      description: expect.stringMatching(/^Diverged/),
    });
  });
});

describe("through edits a breakpoint stays with its constraint", () => {
  const SECOND = '    { "a": "P1", "b": "P2", "length": 1 }';
  const changed = async (client) => (await client.event("breakpoint")).breakpoint;

  test("when another is inserted above it", async () => {
    const { client, replace } = await launch(TWO_RODS_TEXT);
    const [{ id }] = await client.setBreakpoints({ line: 10 });
    await replace('"constraints": [\n', '"constraints": [\n    { "a": "P0", "b": "P2", "length": 2 },\n');
    expect(await changed(client)).toMatchObject({ id, verified: true, line: 11 });
    await client.go("continue");
    expect((await client.stack())[0].name).toBe("c2: rod P1 – P2");
  });

  test("when it is cut, and pasted above", async () => {
    const { client, replace } = await launch(TWO_RODS_TEXT);
    await client.setBreakpoints({ line: 10 });
    await replace(SECOND, "");
    expect(await changed(client)).toMatchObject({
      verified: false,
      message: "What it was on has been deleted",
    });
    await replace('"constraints": [\n', `"constraints": [\n${SECOND},\n`);
    expect(await changed(client)).toMatchObject({ verified: true, line: 9 });
  });

  test("and one that was refused stays so, whatever comes to its line", async () => {
    const { client, replace } = await launch(TWO_RODS_TEXT);
    await client.setBreakpoints({ line: 12 });
    await replace("{", "\n\n{");
    expect((await client.go("continue")).description).toMatch(/^Converged/);
  });

  test("and a text that is broken in two places still has its lines", async () => {
    const { client, type } = await launch(TWO_RODS_TEXT);
    await type(`// a comment\n${TWO_RODS_TEXT.slice(0, -1)}`);
    expect((await client.stack())[0].line).toBe(10);
    expect(await client.setBreakpoints({ line: 11 })).toMatchObject([{ verified: true, line: 11 }]);
    expect(await client.places("continue", 1)).toEqual(["0.0:c1"]);
  });

  test("and one that is set while the text is broken finds its line", async () => {
    const { client, replace } = await launch(TWO_RODS_TEXT);
    await replace('"particles"', 'oops\n\n"particles"');
    expect(await client.setBreakpoints({ line: 12 })).toMatchObject([{ verified: true, line: 12 }]);
    expect(await client.places("continue", 1)).toEqual(["0.0:c1"]);
  });
});

const SLIDING = (method) => `{
  "world": { "ground": { "friction": 0.5 } }, "solver": { "method": "${method}", "passes": 2 },
  "particles": [
    { "id": "ball", "position": [2, 0.1], "radius": 0.1, "velocity": [2, 0] },
    { "id": "pin", "position": [0, 3], "pinned": true },
    { "id": "load", "position": [0, 2], "mass": 10 }
  ],
  "constraints": [
    { "id": "rod", "a": "pin", "b": "load" }
  ]
}`;

test("a particle's breakpoint stops before the warm start that gives it all its impulse", async () => {
  const { client } = await launch(SLIDING("impulses"));
  await client.setBreakpoints({ line: 4, condition: "frame == 3" });
  expect((await client.go("continue")).reason).toBe("breakpoint");
  expect(await client.evaluate("frame")).toBe("3");
  expect(Number(await client.evaluate("force"))).toBeCloseTo(9.81, 3);
});

test("before a Newton step, Watch means by force and error what the condition did", async () => {
  const { client } = await launch(SLIDING("direct"));
  await client.setBreakpoints({ line: 9, condition: "force > 50" });
  await client.go("continue");
  expect(Number(await client.evaluate("force"))).toBeCloseTo(98.1, 3);
  expect(await client.evaluate("error == rod.error")).toBe("true");
});
