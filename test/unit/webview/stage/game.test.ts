import { expect, test } from "vitest";
import { describeItem, describeScene } from "../../../../webview/stage/describe";
import { pick } from "../../../../webview/stage/input/pick";
import { inProcess, sourcesOf } from "../../game/support";
import { glyphs, open, texts } from "./support";

const YARD = `
  import Matter from "matter-js";
  const { Bodies, Composite, Constraint, Engine } = Matter;
  export function createWorld() {
    const engine = Engine.create();
    const wedge = Bodies.polygon(100, 100, 3, 30, { label: "wedge" });
    Composite.add(engine.world, [
      Bodies.rectangle(0, 320, 9000, 40, { label: "floor", isStatic: true }),
      Bodies.circle(200, 280, 20, { label: "rock" }),
      wedge,
      Constraint.create({ label: "bungee", pointA: { x: 100, y: 0 }, bodyB: wedge, stiffness: 0.05 }),
    ]);
    return engine;
  }
  export function beforeFrame({ world }, frame) {
    if (frame === 10) Composite.add(world, Bodies.circle(1200, 0, 10, { label: "far" }));
    if (frame === 15) world.constraints[0].length = 90;
    if (frame === 15) Matter.Body.setStatic(world.bodies[2], true);
    if (frame === 20) Composite.remove(world, world.bodies[1]);
  }`;

const openYard = () => open({ sources: sourcesOf(YARD), startGame: inProcess() });
const drawn = ({ picture }) => glyphs(picture, "body").map(({ data }) => data.body);

test("a game's bodies have their shapes and labels, with y down, and a vast floor is not framed", async () => {
  const { draw, camera, state } = await openYard();
  const { picture, runs } = draw();
  const [[wedge], [rock]] = ["wedge", "rock"].map((id) => glyphs(picture, "body", id)[0].shapes);
  expect([wedge.points.length, rock.radius]).toEqual([3, 20 * camera().scale]);
  expect(rock.at[1]).toBeGreaterThan(wedge.points[0][1]);
  expect(rock.radius).toBeGreaterThan(12);
  expect(texts(picture, "labels")).toEqual(expect.arrayContaining(["wedge", "rock"]));
  expect(pick(runs, rock.at).item.index).toBe(2);

  const { rows } = describeItem(state.runFrames[0], state.snapshot.runs[0], { sort: "constraint", index: 0 });
  expect([rows.at(-1), state.scene.editable]).toEqual([["force", "unknown"], false]);
});

test("only what the world has is drawn and picked, and the camera glides to a newcomer", async () => {
  const { draw, camera, state, play, send } = await openYard();
  const scales = [camera().scale];
  await play(60, 1, () => scales.push(camera().scale));
  expect(Math.min(...scales.slice(1).map((scale, i) => scale / scales[i]))).toBeGreaterThan(0.95);
  expect(scales.at(-1)).toBeLessThan(0.6 * scales[0]);
  expect(state.scene.runs[0].bodies).toHaveLength(4);
  expect(drawn(draw())).toEqual(["floor", "wedge", "far"]);
  const describe = (sort, index) => describeItem(state.runFrames[0], state.snapshot.runs[0], { sort, index });
  expect([describe("node", 3).kind, describe("constraint", 0).rows]).toEqual([
    "static polygon",
    expect.arrayContaining([["rest length", "90"]]),
  ]);
  const { runs, picture } = draw();
  expect([pick(runs, runs[0].context.at(2)), glyphs(picture, "role", "forces")]).toEqual([null, []]);

  await send({ type: "scrub", to: 5, released: true });
  expect(drawn(draw())).toEqual(["floor", "rock", "wedge"]);
  expect(describeScene(state.runFrames)).toBe("game.mjs: 1 particle, 3 bodies, 1 constraint");
});
