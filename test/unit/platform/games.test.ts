import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { nodePlatform } from "../../../src/platform/node";
import { shellWith } from "../cli/shell";

const { startGame } = nodePlatform(inRoot("dist"));
const WORLD = `exports.createWorld = () => 0;
exports.describe = () => ({ world: {}, particles: [{ position: [0, 0] }] });`;

afterEach(() => void vi.unstubAllEnvs());

/** Plays a game whose first lines are these, in a process of its own. */
async function play(text: string, frames = 1) {
  const process = startGame(() => {});
  onTestFinished(process.end);
  await process.call("open", { entry: "a.cjs", files: { "a.cjs": `${text}\n${WORLD}` } });
  let played = 0;
  while (played < frames)
    played += (await process.call("play", { to: frames, detailFrom: 0 })).ends.rosters.length;
  return played;
}

test("an endless loop is stopped at its own line, and a slow game is not", async () => {
  vi.stubEnv("TAUTLINE_GAME_SECONDS", "0.5");
  const slow =
    "exports.step = () => { for (const start = process.cpuUsage(); process.cpuUsage(start).user < 5e4; ); };";
  const endless = `function busy() { for (let i = 0; i < 1e4; i++) Math.sin(i); }
    exports.step = () => {
      for (;;) busy();
    };`;
  const [played, error] = await Promise.all([play(slow, 20), play(endless).catch((thrown) => thrown)]);
  expect(played).toBe(20);
  expect(error).toMatchObject({ file: "a.cjs", line: 3, message: expect.stringContaining("endless loop") });
});

test("a promise that never settles is told of at the line that awaits it", async () => {
  vi.stubEnv("TAUTLINE_GAME_SECONDS", "0.3");
  const text = "const never = new Promise(() => {});\nawait null;\nawait never;";
  await expect(play(text)).rejects.toMatchObject({
    line: 3,
    message: expect.stringContaining("still waiting"),
  });
});

test.each([
  ["process.exit(0)", "the game called process.exit"],
  ["void Promise.reject(new Error('late'))", "a promise that nothing awaits threw Error: late"],
  ["{ for (const all = []; ; ) all.push(Buffer.alloc(1e6, 1)); }", "MB of memory"],
])("a step that does %s is told of at its line", async (code, message) => {
  vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=200");
  await expect(play(`\nexports.step = () => ${code};`, 1e9)).rejects.toMatchObject({
    file: "a.cjs",
    line: 2,
    message: expect.stringContaining(message),
  });
});

test("what a game prints stays out of the JSON, and its timers hold nothing up", () => {
  const { sh } = shellWith({
    "a.cjs": `setInterval(() => {}, 10);
      console.log("x".repeat(300000));
      exports.step = () => require("fs").writeSync(1, "raw\\u001b");
      ${WORLD}`,
  });
  const { status, out, err } = sh("tautline run a.cjs --json --frames 1");
  expect([status, JSON.parse(out).particles.length]).toEqual([0, 1]);
  expect(err).toBe(`${"x".repeat(300000)}\nraw\\u001b\n`);
});

test("a game in an endless loop ends with its host", async () => {
  // Its end of the connection closes when it does.
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { at } = shellWith({
    "a.cjs": `require("net").connect(${server.address().port}, "127.0.0.1", () => { console.log("looping"); for (;;); });
      exports.createWorld = () => new Promise(() => {});`,
  });
  const host = spawn(process.execPath, [inRoot("dist/cli.js"), "run", at("a.cjs")]);
  const [[socket]] = await Promise.all([once(server, "connection"), once(host.stderr, "data")]);
  expect(socket.closed).toBe(false);
  host.kill("SIGKILL");
  await new Promise((resolve) => socket.resume().on("error", resolve).on("close", resolve));
});
