import { expect, test } from "vitest";
import { contactAt } from "../../../../webview/contacts";
import { describeItem } from "../../../../webview/stage/describe";
import { pick, pixelOf } from "../../../../webview/stage/input/pick";
import { example, glyphs, open } from "./support";

function rowsOf({ state }, name) {
  const [runFrame] = state.runFrames;
  return Object.fromEntries(describeItem(runFrame, state.snapshot.runs[0], runFrame.info.find(name)).rows);
}

test("a contact is picked at its mark, and tells its force in a slow frame too", async () => {
  const stage = await open({
    world: { gravity: [0, -10], ground: { y: 0, friction: 0.3 } },
    particles: [{ id: "ball", position: [0, 0.5], radius: 0.5, mass: 2 }],
    events: [{ frame: 2, dt: 0.1 }],
  });
  await stage.step("frame", 2);
  const { runs } = stage.draw();
  const item = { sort: "contact", index: contactAt(stage.state.snapshot.runs[0], 0).id } as const;
  expect(pick(runs, pixelOf({ run: runs[0], item }))?.item).toEqual(item);
  expect(rowsOf(stage, "ball~ground")).toMatchObject({ state: "active", force: "20", friction: "0.3" });
});

test("a chain that resists bending is still a chain, with arcs only where they have room", async () => {
  for (const [links, drawn] of [
    [6, 5],
    [200, 0],
  ]) {
    const stage = await open({ builders: [{ type: "chain", from: [0, 0], to: [4, 0], links, bend: true }] });
    const arcs = glyphs(stage.draw().picture, "constraint").filter(({ data }) =>
      data.constraint.includes("bend"),
    );
    expect(arcs.filter(({ shapes }) => shapes.length > 0)).toHaveLength(drawn);
    expect(stage.state.runFrames[0].info).toMatchObject({ mesh: false });
    expect(stage.state.runFrames[0].info.softBody.every((body) => body < 0)).toBe(true);
    expect(rowsOf(stage, "chain.bend[0]")).toMatchObject({ angle: "180°", "rest angle": "180°" });
  }
});

test.each([
  [60, "motor"],
  [0, "stalled motor"],
])("a motor of %d N m is drawn as a %s", async (maxForce, role) => {
  const scene = example("four-bar").replace(/"maxForce": \d+/, `"maxForce": ${maxForce}`);
  const stage = await open(scene.replace('"world": {}', '"world": { "gravity": [0, 0] }'));
  await stage.step("frame", 10);
  expect(glyphs(stage.draw().picture, "role", role)).toHaveLength(1);
  expect(rowsOf(stage, "drive")["motor speed"]).toMatch(maxForce ? /^(89|90).* of 90°\/s$/ : /stalled$/);
});

test("a ranged rod tells its range, and a pin what carries it", async () => {
  const stage = await open({
    world: {},
    particles: [{ position: [0, 0], pinned: true }, { position: [0, -1] }],
    constraints: [{ a: "P0", b: "P1", minLength: 0.5, maxLength: 2 }],
    events: [{ frame: 1, oscillate: "P0", amplitude: [0.5, 0], period: 2 }],
  });
  expect(rowsOf(stage, "c0")).toMatchObject({ state: "slack", length: "1", range: "0.5 to 2" });
  expect(rowsOf(stage, "P0").oscillates).toBe("±(0.5, 0) every 2 s");
  const { picture, runs } = stage.draw();
  const points = glyphs(picture, "role", "oscillates")[0].shapes.flatMap((shape) => shape.points);
  for (const axis of [0, 1])
    expect(points.reduce((sum, point) => sum + point[axis], 0) / points.length).toBeCloseTo(
      runs[0].context.at(0)[axis],
    );
});
