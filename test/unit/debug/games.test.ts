import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fileAtPath, pathOfFile } from "../../../src/debug/game-files";
import { Session } from "../../../src/session/session";
import { inProcess, sourcesOf } from "../game/support";
import { connectTo, valuesOf } from "./client";

const starter = (name) => readFileSync(`examples/games/${name}.mjs`, "utf8");
const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split("\n").length;

async function debug(text) {
  const failures = [];
  const session = new Session("game.mjs", {
    startGame: inProcess(),
    yieldToHost: () => new Promise(setImmediate),
    logError: (error) => failures.push(error),
  });
  await session.games.load(sourcesOf(text));
  const { client } = connectTo({ session, failures }, "/games/game.mjs");
  await client.launch();
  const stack = async () => (await client.stack()).map(({ name, line }) => `${name} @${line}`);
  return { client, stack, refusal: (text) => client.evaluate(text).catch(({ message }) => message) };
}

test("in matter-js a line's breakpoint stops before each joint that it made, forwards and back", async () => {
  const text = starter("matter");
  const line = lineOf(text, "bodyA: bodies");
  const { client, stack, refusal } = await debug(text);
  const set = await client.setBreakpoints(
    { line, condition: "error > 2" },
    { line: 2 },
    { line, condition: "force > 1" },
  );
  expect(set.map(({ verified, message }) => verified || message)).toEqual([
    true,
    expect.stringContaining("made no joint or body"),
    "Condition: this game's engine does not report forces",
  ]);
  expect(await client.places("continue", 2)).toEqual(["8.0:c1", "8.0:c2"]);
  expect(await client.places("reverseContinue", 1)).toEqual(["8.0:c1"]);
  expect(await stack()).toEqual([
    `c1: rod link[0] – link[1] @${line}`,
    "iteration 1 of 2 @6",
    "substep 1 of 1 @6",
    "frame 9 @6",
  ]);
  expect(await refusal("c1.force")).toBe("this game's engine does not report forces");
  expect(valuesOf(await client.scope("Solver"))).toMatchObject({ engine: "matter-js 0.20.0" });
  // The pointer is over JavaScript.
  await expect(client.request("evaluate", { expression: "frame", context: "hover" })).rejects.toThrow(
    "not one of",
  );

  await client.setBreakpoints();
  await client.request("setDataBreakpoints", { breakpoints: [{ dataId: "ball.position" }] });
  expect((await client.go("continue")).text).toMatch(/^c10 changed ball.position from/);
});

test("in Rapier it stops at the end of the first frame in which one of them meets the condition", async () => {
  const text = starter("rapier2d");
  const line = lineOf(text, "createImpulseJoint");
  const { client, stack } = await debug(text);
  await client.setBreakpoints({ line, condition: "error > 0.01" });
  await client.go("continue");
  expect(await stack()).toEqual([`c1: hinge link[0] – link[1] @${line}`, "end of frame 18 @6"]);
  expect(Number(await client.evaluate("error"))).toBeGreaterThan(0.01);
  await client.go("stepBack");
  expect(await client.evaluate("frame == 17 && residual < 0.01")).toBe("true");
});

test("an engine of one's own has no lines to stop at, and a blow-up in it is not put down to our solver", async () => {
  const { client } = await debug(starter("own").replace("KEPT_SPEED = 0.99", "KEPT_SPEED = NaN"));
  expect((await client.setBreakpoints({ line: 16 }))[0].message).toContain(
    "function breakpoint on an id, such as c0",
  );
  expect((await client.go("continue")).text).toMatch(
    /^P\d+ turns NaN or infinite in frame 1, the engine's step\.$/,
  );
});

const COMING_AND_GOING = `import { Circle, RevoluteJoint, RopeJoint, World } from "planck";
const ZERO = { x: 0, y: 0 };
let ground, ball, rope;
function add(world, userData, position) {
  const body = world.createDynamicBody({ position, userData });
  body.createFixture(new Circle(0.2), { density: 1 });
  return body;
}
export function createWorld() {
  const world = new World({ x: 0, y: -10 });
  [ground, ball] = [world.createBody(), add(world, "ball", { x: 0, y: -1 })];
  rope = world.createJoint(new RopeJoint({ maxLength: 2, localAnchorA: ZERO, localAnchorB: ZERO, userData: "rope" }, ground, ball));
  console.log("made");
  return world;
}
export function beforeFrame(world, frame) {
  if (frame === 40) world.createJoint(new RevoluteJoint({ userData: "pin" }, ground, add(world, "late", { x: 1, y: 0 }), ZERO));
  if (frame === 50) world.destroyBody(ball);
  if (frame === 60) throw new Error("boom");
}`;

test("in planck it follows what comes and goes, up to the line that throws", async () => {
  const { client, stack, refusal } = await debug(COMING_AND_GOING);
  expect(client.output()).toEqual(["made"]);
  await client.request("setExceptionBreakpoints", { filters: ["rope", "break"] });
  await client.setBreakpoints({ line: 17, hitCondition: "1" });
  expect((await client.go("continue")).text).toBe("rope turned taut.");
  await client.go("continue");
  expect((await stack())[0]).toBe("pin: hinge B0 – late @17");
  expect((await client.go("continue")).text).toBe("rope was taken out of the world.");
  for (const expression of ["ball.y", "dist(ball, late)"])
    expect(await refusal(expression)).toBe("ball is not in the world at this moment");
  expect(valuesOf(await client.scope("Constraints")).rope).toBe("not in the world");
  expect((await client.go("continue")).text).toContain("boom");
  expect(await stack()).toEqual(["beforeFrame @19", "end of frame 59 @9"]);
});

test.each([
  ["/a/b/game.ts", "/a/lib/my rope.ts"],
  ["c:\\a\\b\\game.ts", "c:\\a\\lib\\my rope.ts"],
  ["file:///a/b/game.ts", "file:///a/lib/my%20rope.ts"],
])("a file that %s imports is %s", (entry, path) => {
  const file = "../lib/my rope.ts";
  expect(pathOfFile(entry, file)).toBe(path);
  expect(
    fileAtPath({ entry: "game.ts", files: { "game.ts": "", [file]: "" } }, entry, path.toUpperCase()),
  ).toBe(file);
});
