import { expect, test } from "vitest";
import { loadScene } from "../../../src/entries/library";
import { DRIVEN } from "../../support/driven";
import { shellWith } from "../cli/shell";

test("the library and run tell the time, a motor's force and an angle's error", () => {
  const simulation = loadScene(DRIVEN);
  simulation.step(30);
  const state = simulation.state();
  expect(state.time).toBeCloseTo(28 / 60 + 0.1, 12);
  expect(simulation.constraint("ram").motorForce).toBeCloseTo(9, 9);
  const { error, force } = simulation.constraint("joint");
  expect(error).toBeCloseTo(0.001 * force, 3);

  const { sh, json } = shellWith({ "a.scene.json": DRIVEN });
  expect(json("tautline run a.scene.json --frames 30 --json")).toEqual(JSON.parse(JSON.stringify(state)));
  expect(sh("tautline run a.scene.json --frames 30 --passes 2").out).toMatch(
    /\(0.5667 s\).* The worst angle is .*, off by .*°\. The motor of ram is at its maxForce\.$/m,
  );
});

test.each(["gauss-seidel", "impulses", "soft-step"])(
  "under %s, adding and removing a constraint disturbs no motor, contact or event",
  (method) => {
    const [axle, ram] = DRIVEN.constraints.slice(3);
    const scene = { ...DRIVEN, solver: { method, passes: 1 }, constraints: DRIVEN.constraints.slice(0, 4) };
    const [plain, busy] = [loadScene(scene), loadScene(scene)];
    let idle = busy.addConstraint({ a: "hook", b: "foot", enabled: false });
    for (const each of [plain, busy]) each.addConstraint({ ...ram, motor: { speed: 1, maxForce: 50 } });
    for (let frame = 0; frame < 60; frame++) {
      for (const each of [plain, busy]) each.step();
      busy.removeConstraint(idle);
      idle = busy.addConstraint({ a: "hook", b: "foot", enabled: false });
    }
    const { particles, bodies } = plain.state();
    expect(busy.state()).toMatchObject({ particles, bodies });
    expect(plain.body(axle.b).angularVelocity[2]).toBeCloseTo(Math.PI / 2, 3);
  },
);
