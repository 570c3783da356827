// Whole conversations with the debug adapter. If a change to one is meant, `npx vitest run transcripts -u` records it.
import { expect, test, vi } from "vitest";
import { connect } from "../debug/client";
import { TWO_RODS_TEXT } from "../session/open-session";

/** Numbers that mean nothing to a user, and what every message repeats. */
const UNSAID = ["threadId", "variablesReference", "frameId", "source", "allThreadsStopped"];

function inline(value): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (Object(value) !== value) return JSON.stringify(value);
  const keys = Object.keys(value).filter((key) => !UNSAID.includes(key));
  return `{${keys
    .sort()
    .map((key) => `${key}: ${inline(value[key])}`)
    .join(", ")}}`;
}

const ROWS = {
  stackFrames: ({ name, line, source }) => (source ? `${name}  (line ${line})` : name),
  scopes: ({ name }) => name,
  variables: ({ name, value, variablesReference }) => `${variablesReference ? "+ " : ""}${name} = ${value}`,
  breakpoints: inline,
};

function linesOf({ type, command, event, success, message, body }): string[] {
  if (type === "event") return [`! ${event} ${body ? inline(body) : ""}`.trimEnd()];
  if (!success) return [`    refused: ${message}`];
  if (command === "initialize") return [];
  return Object.entries<any>(body ?? {})
    .filter(([key]) => !UNSAID.includes(key))
    .flatMap(([key, value]) => (key in ROWS ? value.map(ROWS[key]) : `${key}: ${inline(value)}`))
    .map((line) => `    ${line}`);
}

/** `>` is a request, with its response indented below. `!` is an event, and `#` what the user does elsewhere. */
function transcript(name, text, converse) {
  test(name, async () => {
    const { client, replace } = await connect(text);
    const lines = [
      ...text.split("\n").map((line, place) => `# ${String(place + 1).padStart(2)} ${line}`),
      "",
    ];
    const [request, receive] = [client.request.bind(client), client.receive.bind(client)];
    vi.spyOn(client, "request").mockImplementation((command, args = {}) => {
      lines.push(`> ${command} ${inline(args)}`.replace(/ \{\}$/, ""));
      return request(command, args);
    });
    vi.spyOn(client, "receive").mockImplementation((message) => {
      lines.push(...linesOf(message));
      receive(message);
    });
    const user = {
      client,
      /** Each command in turn, with the stack that it leads to. */
      async go(...commands) {
        for (const command of commands) {
          lines.push("");
          await client.go(command);
          await client.stack();
        }
      },
      /** The first scope, which holds the terms of the next work, and those named. */
      async open(...names) {
        const { scopes } = await client.request("scopes", { frameId: 1 });
        for (const { name, variablesReference } of scopes.filter(
          ({ name }, place) => place === 0 || names.includes(name),
        )) {
          lines.push(`# opens ${name}`);
          await client.request("variables", { variablesReference });
        }
      },
      async edit(part, by) {
        lines.push("", `# types ${by} over ${part}`);
        await replace(part, by);
      },
    };
    await converse(user);
    await client.request("disconnect");
    await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(`transcripts/${name}.txt`);
  });
}

const times = (count, command) => Array(count).fill(command);
const ALL_SCOPES = ["Particles", "Bodies", "Constraints", "Solver"];

const JACOBI = TWO_RODS_TEXT.replace('"passes": 2', '"passes": 2, "method": "jacobi"');

const LANDING = `{
  "solver": { "passes": 2, "substeps": 2, "method": "jacobi" },
  "world": { "ground": { "y": 0, "friction": 0.5 } },
  "particles": [
    { "position": [0, 1], "pinned": true },
    { "position": [1, 0.11], "radius": 0.1, "velocity": [0, -3], "mass": 2 },
    { "position": [2, 1] }
  ],
  "constraints": [
    { "a": "P0", "b": "P1", "id": "arm" },
    { "type": "spring", "a": "P1", "b": "P2", "length": 1, "stiffness": 20, "damping": 0.5 }
  ],
  "events": [{ "frame": 2, "impulse": [1, 0], "on": "P2" }]
}`;

const SNAPPING = `{
  "solver": { "passes": 2 },
  "world": {},
  "particles": [
    { "position": [0, 0], "pinned": true },
    { "position": [0, -1] },
    { "position": [0, -1.9], "mass": 5 }
  ],
  "constraints": [
    { "a": "P0", "b": "P1", "id": "top", "breakForce": 100 },
    { "type": "rope", "a": "P1", "b": "P2", "length": 1, "id": "tail" }
  ]
}`;

const DOOR = `{
  "solver": { "passes": 1 },
  "world": {},
  "bodies": [
    { "id": "post", "position": [0, 0, 0], "motion": "static" },
    { "id": "door", "position": [2, 0, 0], "angularVelocity": [1, 2, 0] }
  ],
  "constraints": [
    { "type": "hinge", "a": "post", "b": "door", "anchorA": [1, 0, 0], "axis": [0, 1, 0] }
  ]
}`;

const COINCIDENT = TWO_RODS_TEXT.replace('"passes": 2', '"mistakes": ["no-zero-check"]').replace(
  "[4, 0]",
  "[1, 0]",
);

transcript("still-steps", TWO_RODS_TEXT, async ({ client, go, open }) => {
  await client.launch();
  await client.request("threads");
  await client.stack();
  await open(...ALL_SCOPES);
  await go("stepIn");
  await open();
  await go("next", "next", "stepBack", "stepIn", "stepBack", "stepOut");
  await client.evaluate("P2.position");
  await expect(client.evaluate("P9.position")).rejects.toThrow();
  await go("continue", "reverseContinue");
});

transcript("jacobi", JACOBI, async ({ client, go, open }) => {
  await client.launch();
  for (const command of [...times(3, "stepIn"), "stepBack", "stepBack", "next"]) {
    await go(command);
    await open("Particles");
  }
});

transcript("moving-steps", LANDING, async ({ client, go, open }) => {
  await client.launch();
  for (const command of times(7, "stepIn")) {
    await open();
    await go(command);
  }
  await go("next", "next", "next");
  await open(...ALL_SCOPES);
  await go("stepOut");
  await open();
  await go("next", "stepOut", "stepBack", "stepIn", "stepBack", "next", "next");
  const [, level] = await client.stack();
  await client.go("restartFrame", { frameId: level.id });
  await client.stack();
  await go("restart");
});

transcript("bodies", DOOR, async ({ client, go, open }) => {
  await client.launch({ startAt: { frame: 3, pass: 0 } });
  await client.stack();
  await open(...ALL_SCOPES);
  await go("next", "stepOut", "stepBack");
  await client.evaluate("door.angularVelocity");
});

transcript("breakpoints", SNAPPING, async ({ client, go }) => {
  await client.launch({}, () => client.setBreakpoints({ line: 10 }, { line: 1 }));
  await go("continue", "continue", "reverseContinue");
  await client.setBreakpoints({ line: 11, condition: "error > 0.01" });
  await go("continue");
  await client.evaluate("tail.error");
  await client.setBreakpoints({ line: 10, hitCondition: "5" });
  await go("reverseContinue");
  await client.setBreakpoints({ line: 11, logMessage: "frame {frame}: {P2.y}" });
  await go("stepOut", "stepBack");
  await client.setBreakpoints({ line: 6 });
  await go("continue");
  await client.setBreakpoints();

  await client.request("setFunctionBreakpoints", { breakpoints: [{ name: "tail" }, { name: "nobody" }] });
  await go("continue");
  await client.request("setFunctionBreakpoints", { breakpoints: [] });

  const { dataId } = await client.request("dataBreakpointInfo", { name: "tail.state" });
  await client.request("setDataBreakpoints", { breakpoints: [{ dataId }] });
  await go("continue");
  await client.request("setDataBreakpoints", { breakpoints: [] });

  await client.request("setExceptionBreakpoints", { filters: ["rope", "break"] });
  await go("restart");
  for (const command of ["continue", "continue", "reverseContinue"]) {
    await go(command);
    await client.request("exceptionInfo");
  }
});

transcript("edits", TWO_RODS_TEXT, async ({ client, go, open, edit }) => {
  await client.launch({}, () => client.setBreakpoints({ line: 10 }));
  await go("continue", "continue");
  for (const [part, by] of [
    ["[4, 0]", "[4, 3]"],
    ['"constraints": [', '"constraints": [{ "a": "P0", "b": "P2", "length": 2 },'],
    ['"length": 2', '"length": '],
    ['"length":  }', '"length": 3 }'],
  ]) {
    await edit(part, by);
    await client.stack();
    await open();
  }
  await go("continue", "stepBack");
});

transcript("nan", COINCIDENT, async ({ client, go, open }) => {
  await client.launch();
  await go("continue");
  await client.request("exceptionInfo");
  await open();
  await go("stepIn");
  await open("Particles");
  await go("stepBack");
  await client.request("setExceptionBreakpoints", { filters: ["degenerate"] });
  await go("restart");
  await client.evaluate("residual");
});

test("capabilities", async () => {
  const { client } = await connect(TWO_RODS_TEXT);
  const capabilities = await client.request("initialize", { adapterID: "tautline" });
  await expect(`${JSON.stringify(capabilities, null, 2)}\n`).toMatchFileSnapshot(
    "transcripts/capabilities.txt",
  );
});
