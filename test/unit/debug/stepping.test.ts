import { describe, expect, test } from "vitest";
import { TWO_RODS_TEXT } from "../session/open-session";
import { swingingChain } from "../timeline/scenes";
import { connect, launch, valuesOf } from "./client";

const MOVING = TWO_RODS_TEXT.replace('"passes": 2 },', '"passes": 2, "substeps": 2 }, "world": {},');

describe("launch", () => {
  test("stops on entry with nothing done, and the first constraint highlighted", async () => {
    const { client } = await connect(TWO_RODS_TEXT);
    expect(await client.launch()).toMatchObject({ reason: "entry", threadId: 1 });
    expect((await client.stack())[0]).toMatchObject({ name: "c0: rod P0 – P1", line: 9, column: 5 });
    expect(await client.evaluate("P2")).toBe("(4, 0)");
  });

  test("without stopOnEntry runs until the solve has converged, and says so", async () => {
    const { client } = await connect(TWO_RODS_TEXT);
    expect((await client.launch({ stopOnEntry: false })).description).toMatch(
      /^Converged: .* after 29 passes/,
    );
  });

  test("can start at a later moment", async () => {
    const { client } = await launch(MOVING, { startAt: { frame: 3, pass: 1, projection: 1 } });
    expect(await client.place()).toBe("3.1:c1");
  });

  test("of a broken scene fails with the place of the mistake", async () => {
    const { client } = await connect(TWO_RODS_TEXT.replace('"b": "P2"', '"b": "P7"'));
    await expect(client.launch()).rejects.toThrow(/test.scene.json:10:23: error: no particle P7/);
  });

  test("may come after the breakpoints, which are verified then", async () => {
    const { client } = await connect(TWO_RODS_TEXT);
    await client.request("initialize", { linesStartAt1: false });
    await client.event("initialized");
    const [{ id }] = await client.setBreakpoints({ line: 9 });
    await client.request("configurationDone");
    expect(await client.go("launch", { program: client.path, stopOnEntry: false })).toMatchObject({
      hitBreakpointIds: [id],
    });
    expect((await client.event("breakpoint")).breakpoint).toMatchObject({ id, verified: true, line: 9 });
  });

  test("refuses a startAt that is not an object, and starts once", async () => {
    const { client } = await connect(TWO_RODS_TEXT);
    await expect(client.launch({ startAt: 5 })).rejects.toThrow('{ "frame": 5 }');
    await client.launch();
    await client.go("next");
    await client.request("configurationDone");
    expect(await client.evaluate("pass")).toBe("1");
  });

  test.each(["setBreakpoints", "setDataBreakpoints", "dataBreakpointInfo", "completions", "evaluate"])(
    "then %s without its arguments names the one that is missing",
    async (command) => {
      const { client } = await launch(TWO_RODS_TEXT);
      await expect(client.request(command)).rejects.toThrow(new RegExp(`^${command} needs "\\w+"`));
    },
  );

  test("keeps its stack when the file is cut short", async () => {
    const { client, type } = await launch(TWO_RODS_TEXT);
    await type('{ "a');
    expect((await client.stack())[0]).toMatchObject({ name: "c0: rod P0 – P1", line: 0 });
  });

  test("is needed first, and an unknown request is refused", async () => {
    const { client } = await connect(TWO_RODS_TEXT);
    await expect(client.request("next")).rejects.toThrow("No scene has been launched.");
    await expect(client.request("toString")).rejects.toThrow('does not support "toString"');
  });
});

describe("steps", () => {
  test("two passes leave two rods at 1.5 and 2.5", async () => {
    const { client } = await launch(TWO_RODS_TEXT);
    await client.places("next", 2);
    expect([await client.evaluate("P1"), await client.evaluate("P2")]).toEqual(["(1.5, 0)", "(2.5, 0)"]);
  });

  test("into go through predict, each projection and the velocities", async () => {
    const { client } = await launch(MOVING);
    expect(await client.place()).toBe("0.0:predict");
    expect(await client.places("stepIn", 6)).toEqual([
      "0.0:c0",
      "0.0:c1",
      "0.1:c0",
      "0.1:c1",
      "0.2:velocities",
      "0.0:predict",
    ]);
  });

  test("back are as large as the last step forward", async () => {
    const { client } = await launch(MOVING);
    await client.places("stepOut", 2);
    expect(await client.places("stepBack", 1)).toEqual(["1.0:predict"]);
    await client.places("next", 2);
    expect(await client.places("stepBack", 2)).toEqual(["1.1:c0", "0.2:velocities"]);
    await client.places("stepIn", 1);
    expect(await client.places("stepBack", 2)).toEqual(["0.2:velocities", "0.1:c1"]);
  });

  test("sent in a burst are all taken", async () => {
    const { client } = await launch(TWO_RODS_TEXT);
    await Promise.all([1, 2, 3].map(() => client.request("next")));
    expect(await client.evaluate("pass")).toBe("3");
  });

  test("in a still solve of springs show the forces, with a word on world", async () => {
    const { client } = await launch(
      TWO_RODS_TEXT.replaceAll('"length": 1', '"type": "spring", "stiffness": 5, "length": 1'),
    );
    expect(valuesOf(await client.scope("Force")).forceOnA).toBe("(5, 0)");
    expect((await client.go("next")).description).toContain('"world"');
    expect((await client.go("stepIn")).description).toContain('"world"');
    expect((await client.go("continue")).description).toContain('"world"');
    expect(await client.evaluate("P1.x")).toBe("2");
    expect(await client.evaluate("c1.force")).toBe("5");
  });

  test("Restart goes back to the entry", async () => {
    const { client } = await launch(TWO_RODS_TEXT);
    await client.places("next", 3);
    expect((await client.go("restart")).reason).toBe("entry");
    expect(await client.evaluate("P2.x")).toBe("4");
  });
});

describe("the call stack", () => {
  const startAt = { frame: 2, substep: 1, pass: 1, projection: 1 };

  test("reads constraint, pass, substep, frame", async () => {
    const { client } = await launch(MOVING, { startAt });
    expect((await client.stack()).map(({ name }) => name)).toEqual([
      "c1: rod P1 – P2",
      "pass 2 of 2",
      "substep 2 of 2",
      "frame 3",
    ]);
  });

  test("between frames names the one that has ended, as `frame` does, and can run it again", async () => {
    const { client } = await launch(MOVING, { startAt: { frame: 34 } });
    const stack = await client.stack();
    expect([stack.map(({ name }) => name), await client.evaluate("frame")]).toEqual([
      ["predict", "end of frame 34"],
      "34",
    ]);
    await client.go("restartFrame", { frameId: stack[1].id });
    await client.go("stepIn");
    expect((await client.stack()).at(-1).name).toBe("frame 34");
  });

  test("at a divergence names the frame of its message, though no work of that frame is done", async () => {
    const builders = [{ type: "chain", from: [0, 0], to: [2, 0], links: 20 }];
    const { client } = await launch(
      JSON.stringify({ solver: { passes: 3, omega: 1.9 }, world: {}, builders }),
    );
    const { description } = await client.go("continue");
    expect(description).toContain(`in ${(await client.stack()).at(-1).name}, the predict phase`);
  });

  test.each([
    [0, "2.1:c1", "1"],
    [1, "2.1:c0", "1"],
    [2, "2.0:predict", "1"],
    [3, "2.0:predict", "0"],
  ])("restarts level %i", async (level, place, substep) => {
    const { client } = await launch(MOVING, { startAt });
    await client.go("restartFrame", { frameId: (await client.stack())[level].id });
    expect([await client.place(), await client.evaluate("substep")]).toEqual([place, substep]);
  });
});

describe("variables", () => {
  test("show the arithmetic of the projection that is next", async () => {
    const { client } = await launch(TWO_RODS_TEXT);
    await client.go("stepIn");
    expect(valuesOf(await client.scope("Projection"))).toMatchObject({
      d: "(3, 0)",
      dist: "3",
      error: "2",
      k: "0.3333333",
      deltaA: "(1, 0)",
      deltaB: "(-1, 0)",
    });
    expect(await client.evaluate("k * d.x")).toBe("1");
    expect(Number(await client.evaluate("k"))).toBe(1 / 3);
  });

  test("are paged, and each has an expression that gives it", async () => {
    const { client } = await launch(swingingChain(500));
    const page = await client.scope("Constraints", { filter: "indexed", start: 498, count: 100 });
    expect(page.map(({ name }) => name)).toEqual(["chain.link[498]", "chain.link[499]"]);
    expect(await client.scope("Constraints", { filter: "named" })).toEqual([]);
    const { variables } = await client.request("variables", {
      variablesReference: page[0].variablesReference,
    });
    expect(valuesOf(variables)).toMatchObject({ type: "rod", state: "active", length: "0.006" });
    for (const { evaluateName, value } of variables) {
      expect((await client.request("evaluate", { expression: evaluateName, context: "watch" })).result).toBe(
        value,
      );
    }
  });

  test("are offered by the console", async () => {
    const { client } = await launch(swingingChain(5));
    const labels = async (text) =>
      (await client.request("completions", { text, column: text.length + 1 })).targets.map(
        ({ label }) => label,
      );
    expect(await labels("1 + chain[2].")).toContain("vx");
    expect(await labels("chain.")).toEqual(["link"]);
    expect(await labels("ch")).toEqual(expect.arrayContaining(["chain", "residual", "dist"]));
  });
});

describe("Pause", () => {
  test("answers during an endless run of a 100 by 100 cloth", async () => {
    const { client } = await launch({
      world: {},
      builders: [{ type: "cloth", id: "cloth", columns: 100, rows: 100, spacing: 0.1 }],
    });
    await client.request("continue");
    await expect
      .poll(async () => Number(await client.evaluate("frame")), { timeout: 60_000 })
      .toBeGreaterThan(2);
    expect((await client.go("pause")).reason).toBe("pause");
    const place = await client.place();
    await new Promise((resolve) => setTimeout(resolve, 30));
    expect(await client.place()).toBe(place);
  });

  test("ends a seek that was asked for in the same breath", async () => {
    const { client } = await launch(swingingChain(50));
    void client.request("restart", { arguments: { startAt: { frame: 1e9 } } });
    void client.stack();
    expect((await client.go("pause")).reason).toBe("pause");
  });

  test("ends a seek that would take hours, though a request is waiting for it", async () => {
    const { client, session } = await launch(swingingChain(50));
    session.controller.scrub(1e9, true, "view");
    const waiting = client.evaluate("frame");
    expect((await client.go("pause")).reason).toBe("pause");
    expect(Number(await waiting)).toBeLessThan(1e9);
  });
});

describe("a method's own work", () => {
  const under = (keys: string) => MOVING.replace('"passes": 2,', `"passes": 2, ${keys},`);
  const firstScope = async (client) => (await client.request("scopes", { frameId: 1 })).scopes[0].name;

  test.each(['"method": "impulses"', '"method": "soft-step"', '"method": "avbd"', '"warmStart": 0.5'])(
    "with %s, the warm start is named",
    async (keys) => {
      const { client } = await launch(under(keys));
      await client.go("stepIn");
      expect((await client.stack())[0].name).toBe("warm start · c0: rod P0 – P1");
      expect(await firstScope(client)).toBe("Warm start");
    },
  );

  test("a Newton step points at the method, and names its variables", async () => {
    const text = under('"method": "direct"');
    const { client } = await launch(text);
    await client.go("stepIn");
    const [{ line, column }] = await client.stack();
    expect(text.split("\n")[line - 1].slice(column - 1)).toMatch(/^"method"/);
    expect(await firstScope(client)).toBe("Newton step");
  });
});
