import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import Matter from "matter-js";
import { expect, test } from "vitest";
import { createWorld } from "../../../examples/games/bridge.mjs";
import { startOfFrame } from "../../../src/solver/cursor";
import { worstStrain } from "../../../src/solver/strain";
import { temporaryFolder } from "../../support/temporary-folder.mjs";
import { openGame } from "../game/support";

/** Runs each page of docs/games.md as a browser would, with a canvas that draws nothing. */
const BROWSER = `
const anything = new Proxy(function () {}, { get: (_, key) => (key === Symbol.toPrimitive ? () => 1 : anything), apply: () => anything });
const waiting = [];
const requestAnimationFrame = (callback) => waiting.push(callback);
Object.assign(globalThis, { requestAnimationFrame, draw() {}, document: anything, window: { requestAnimationFrame, performance } });
const LOAD = {
  lamp: (engine) => engine.world.bodies[0].position.y - 100,
  sign: (world) => -world.getJointList().getBodyB().getPosition().y,
  swing: (world) => -world.bodies.getAll()[1].translation().y,
  rope: (points) => points.at(-1).y,
};
const fallen = {};
for (const name in LOAD) {
  const { world } = await import("./" + name + "-page.mjs");
  for (let frame = 1; frame <= 20; frame++) for (const callback of waiting.splice(0)) callback((frame * 1000) / 60);
  waiting.length = 0;
  fallen[name] = LOAD[name](world);
}
console.log(JSON.stringify(fallen));
`;

test("each engine's page runs its game, whose load falls", () => {
  const folder = temporaryFolder();
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"), "junction");
  for (const [, name, code] of readFileSync("docs/games.md", "utf8").matchAll(/^```js (\S+)\n([^]*?)^```/gm))
    writeFileSync(join(folder, name), code.replace(/^const world/m, "export const world"));
  writeFileSync(join(folder, "browser.mjs"), BROWSER);
  const fallen = JSON.parse(
    execFileSync(process.execPath, ["browser.mjs"], { cwd: folder, encoding: "utf8" }),
  );
  expect(Object.keys(fallen).filter((name) => fallen[name] > 0.2)).toEqual(["lamp", "sign", "swing", "rope"]);
});

/** Matter's own `currentLength` leaves out the bodies' last turn. */
function lengthOf(link) {
  const { add, sub, rotate, magnitude } = Matter.Vector;
  const endOf = (body, point, angle) =>
    body ? add(body.position, rotate(point, body.angle - angle)) : point;
  return magnitude(
    sub(endOf(link.bodyA, link.pointA, link.angleA), endOf(link.bodyB, link.pointB, link.angleB)),
  );
}

test("the README's fix does what it says in matter-js alone", () => {
  const readme = readFileSync("README.md", "utf8");
  const [, once, eachFrame] = /```js\s+([^]*?)(\/\/ In each frame[^]*?)```/.exec(readme);
  const largestGap = (...parts) => {
    const [prepare, step] = parts.map((code) => new Function("Matter", "engine", code));
    const engine = createWorld();
    prepare(Matter, engine);
    let largest = 0;
    for (let frame = 0; frame < 600; frame++) {
      step(Matter, engine);
      for (const link of engine.world.constraints)
        largest = Math.max(largest, Math.abs(lengthOf(link) - link.length));
    }
    return largest.toFixed(2);
  };
  expect(readme).toContain(`as much as ${largestGap("", "Matter.Engine.update(engine, 1000 / 60)")} px`);
  expect(readme).toContain(`down to ${largestGap(once, eachFrame)} px`);
});

test.each(["matter", "planck", "rapier2d", "rapier3d", "own"])(
  "the starter %s stretches by a tenth",
  async (name) => {
    const game = await openGame(readFileSync(`examples/games/${name}.mjs`, "utf8"));
    await game.reach(90);
    const source = game.scene.game.open();
    const strains = Array.from({ length: 90 }, (_, frame) => {
      source.advance(startOfFrame(frame + 1));
      return worstStrain(source).strain;
    });
    expect(Math.max(...strains)).toBeGreaterThan(0.1);
    expect(Math.max(...strains)).toBeLessThan(1);
  },
);
