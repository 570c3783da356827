import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { frameMessage, messageReader } from "../../../src/cli/dap-stream";
import { temporaryFolder } from "../../support/temporary-folder.mjs";
import { Client } from "../debug/client";
import { TWO_RODS_TEXT } from "../session/open-session";

function serve(program) {
  const server = spawn(process.execPath, ["dist/cli.js", "dap"]);
  onTestFinished(() => void server.kill());
  const client = new Client((message) => server.stdin.write(frameMessage(message)), program);
  server.stdout.on(
    "data",
    messageReader((message) => client.receive(message), expect.unreachable),
  );
  return client;
}

function written(name, text, folder = temporaryFolder()) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test("a client that speaks in URIs is answered in URIs", async () => {
  const client = serve(pathToFileURL(written("two rods.scene.json", TWO_RODS_TEXT)).href);
  client.capabilities = { pathFormat: "uri" };
  await client.launch();
  expect((await client.stack())[0].source.path).toBe(client.path);
  expect((await client.setBreakpoints({ line: 9 }))[0].source.path).toBe(client.path);
});

/** A bead that another engine moves right by 0.5 a frame, in two passes. Frame 3 has only its last, and frame 4 none. */
function tracedScene(extra = "") {
  const scene = {
    world: { dt: 0.25 },
    solver: { passes: 2 },
    particles: [{ position: [0, 0], pinned: true }, { position: [1, 0] }],
    constraints: [{ a: 0, b: 1 }],
  };
  const path = written("bead.scene.json", JSON.stringify(scene, null, 1));
  const takes = [
    [1, 1, 1.75],
    [1, 2, 1.5],
    [2, 1, 2.25],
    [2, 2, 2],
    [3, 2, 2.5],
    [5, 2, 3.5],
  ];
  const lines = takes.map(([frame, pass, x]) =>
    JSON.stringify({
      frame,
      pass,
      positions: [
        [0, 0],
        [x, 0],
      ],
    }),
  );
  written("bead.jsonl", lines.join("\n") + extra, dirname(path));
  return serve(path);
}

test("a trace is stepped, watched and rewound as the main run, up to its end", async () => {
  const client = tracedScene();
  const read = async () =>
    Promise.all(
      ["frame", "pass", "P1.x", "P1.vx", "c0.error"].map(async (name) => Number(await client.evaluate(name))),
    );
  await client.launch({ trace: "bead.jsonl" });
  await client.go("next");
  expect(await read()).toEqual([0, 1, 1.75, 0, 0.75]);
  await client.go("stepOut");
  expect(await read()).toEqual([1, 0, 1.5, 2, 0.5]);

  const [onRod] = (await client.request("setFunctionBreakpoints", { breakpoints: [{ name: "c0" }] }))
    .breakpoints;
  expect(onRod).toMatchObject({
    verified: false,
    message: expect.stringContaining("A recording has no projections"),
  });
  expect((await client.go("continue")).text).toBe("This is the end of the recording.");
  expect(await read()).toEqual([5, 0, 3.5, 2, 2.5]);
  await client.go("stepOut");
  expect(await read()).toEqual([5, 0, 3.5, 2, 2.5]);

  const { dataId } = await client.request("dataBreakpointInfo", { name: "P1.x" });
  await client.request("setDataBreakpoints", { breakpoints: [{ dataId, condition: "P1.x < 3" }] });
  expect((await client.go("reverseContinue")).text).toBe("The pass changed P1.x from 2 to 2.5.");

  await client.go("restart", { arguments: { program: client.path } });
  await client.go("stepOut");
  expect(Number(await client.evaluate("P1.x"))).toBeLessThan(1);
});

test("a launched trace's warnings reach the console", async () => {
  const client = tracedScene('\n{"frame": 6, "posi');
  await client.launch({ trace: "bead.jsonl" });
  expect(client.output("console").join()).toContain("bead.jsonl:7: warning: the last line is cut off");
});

test.each([
  ["bead.jsonl", /^bead.jsonl:7: /],
  ["none.txt", /^none.txt: there is no such file/],
  [3, /^Set "trace"/],
])("the trace %s is refused with its place", async (trace, message) => {
  await expect(tracedScene('\n{"frame": 6, "positions": [[0, 0]]}').launch({ trace })).rejects.toThrow(
    message,
  );
});

test("a game is replayed when a file that it imports is saved, and what it prints is output", async () => {
  const speed = written("speed.cjs", "exports.speed = 1;");
  const game = `const { speed } = require("./speed.cjs");
    console.log("speed", speed);
    exports.createWorld = () => ({ x: 0 });
    exports.step = (world) => (world.x += speed);
    exports.describe = ({ x }) => ({ world: {}, particles: [{ position: [x, 0] }] });`;
  const client = serve(written("game.cjs", game, dirname(speed)));
  await client.launch({ startAt: { frame: 3 } });
  expect(await client.evaluate("P0.x")).toBe("3");
  writeFileSync(speed, "exports.speed = 20;");
  await expect.poll(() => client.evaluate("P0.x"), { timeout: 60_000 }).toBe("60");
  // Each call takes the lines that it returns.
  const lines = [];
  await expect.poll(() => (lines.push(...client.output()), lines), { timeout: 60_000 }).toContain("speed 20");
  expect(lines).toEqual(["speed 1", "speed 20"]);
});
