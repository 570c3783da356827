import { expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { sceneAtMomentSliced } from "../../../src/edits/scene-at-moment";
import { compileExpression } from "../../../src/expressions/compile";
import { slotAt } from "../../../src/language/completion";
import { readBody } from "../../../src/library/read-state";
import { SeededRandom } from "../../../src/math/random";
import { explanationOf, factsOf } from "../explain/scenes";
import { expectNear, positionOf, run, runTo, solverOf } from "../solver/support";
import { edited, fixed, read, remarks } from "./support";

const flat = (keys, more = {}) => ({ dimension: 2, bodies: [{ position: [0, 0], ...keys }], ...more });
const PIN = [{ id: "pin", position: [0, 0], pinned: true }];
const regular = (sides) =>
  Array.from({ length: sides }, (_, i) => [Math.cos, Math.sin].map((f) => f((2 * Math.PI * i) / sides)));
// Three unit squares, with their centroid at (5/6, 5/6).
const ELL = JSON.parse("[[0,0], [2,0], [2,1], [1,1], [1,2], [0,2]]");
const centred = ELL.map(([x, y]) => [x - 5 / 6, y - 5 / 6]);

test.each([
  [{}, 3 * (8 / 12)],
  [{ shape: { box: [4, 1] } }, 3 * (17 / 12)],
  [{ shape: { circle: 2 } }, 3 * 2],
  [{ shape: { polygon: regular(6) } }, 3 * (5 / 12)],
  [{ shape: { polygon: [...centred, centred[0]].toReversed() } }, 11 / 6],
  [{ shape: { circle: 2 }, inertia: 7 }, 7],
  [{ inertia: 0 }, Infinity],
])("a flat body %j spins by its moment of inertia", (keys, inertia) => {
  const events = [{ frame: 1, impulse: [0, 1], on: "B0", at: [1, 0] }];
  const scene = flat({ mass: 3, ...keys }, { world: { gravity: [0, 0] }, events });
  expect(remarks(scene)).toEqual([]);
  const { angle, angularVelocity } = readBody(run(scene, 60), 0);
  expectNear([angularVelocity[2], angle], [1 / inertia, 180 / Math.PI / inertia]);
});

function tangle(seed, method) {
  const random = new SeededRandom(seed);
  const any = (size = 2) => size * (2 * random.next() - 1);
  const shapes = [{ box: [1, 0.3] }, { circle: 0.4 }, { polygon: centred }];
  const joints = [
    { type: "hinge", limit: [-20, 30] },
    { type: "weld", compliance: 1e-3 },
    { type: "slider", axis: [any(), any()], limit: [-1, 1] },
    { type: "cone", axis: [any(), any()], angle: 20 },
    { type: "ball" },
    { type: "rod", damping: 0.5 },
    { type: "spring", stiffness: 50 },
  ];
  return {
    dimension: 2,
    solver: { method, substeps: 2 },
    world: { ground: { y: -4, friction: 0.5, restitution: 0.3 } },
    particles: PIN,
    bodies: joints.map((_, i) => ({
      position: [any(), any()],
      angle: any(400),
      angularVelocity: any(5),
      shape: shapes[(i + seed) % 3],
    })),
    constraints: joints.map((keys, i) => ({
      a: i ? `B${i - 1}` : "pin",
      b: `B${i}`,
      anchorA: [any(0.5), any(0.5)],
      ...keys,
    })),
  };
}

test.each(["gauss-seidel", "jacobi-averaged"])(
  "every joint and the ground keep it flat to the bit: %s",
  (method) => {
    for (const seed of [1, 2, 3]) {
      const solver = run(tangle(seed, method), 60);
      const outOfPlane = [1, 2, 3, 4, 5, 6, 7].flatMap((node) => {
        const { orientation, angularVelocity } = readBody(solver, node);
        return [positionOf(solver, node)[2], ...orientation.slice(0, 2), ...angularVelocity.slice(0, 2)];
      });
      expect(outOfPlane.filter((part) => part !== 0)).toEqual([]);
    }
  },
);

test.each([
  [{ box: [2, 1] }, 0.5],
  [{ circle: 0.7 }, 0.7],
  [{ polygon: centred }, 5 / 6],
  [{ polygon: regular(200) }, 1],
])("a body of shape %# comes to rest on the ground", (shape, height) => {
  const world = { drag: 2, ground: { friction: 0.5 } };
  const solver = run(flat({ position: [0, 1.5], angle: 10, angularDrag: 2, shape }, { world }), 200);
  expectNear(positionOf(solver, 0)[1], height, 1e-3);
});

test("the exact rest pose is flat, and hangs a compliant weld by its torque", () => {
  const joint = { type: "weld", a: "pin", b: "B0", compliance: 1e-3 };
  const more = { world: { drag: 3 }, particles: PIN, constraints: [joint] };
  const { solution } = factsOf(flat({ position: [1, 0], shape: { box: [2, 0.2] } }, more));
  const [x, y, z, w] = solution.pose.slice(6);
  expect([x, y, solution.pose[5]].map(Math.abs)).toEqual([0, 0, 0]);
  expectNear(2 * Math.atan2(z, w), -9.81e-3, 1e-6);
});

test("Explain's fixes keep a flat body's inertia in step with its mass, and turn it by its angle", () => {
  const bodies = [
    { position: [0, -1], mass: 0.1, inertia: 0.02, shape: { box: [0.2, 2] } },
    { position: [0, -2.5], mass: 100, shape: { circle: 0.5 } },
  ];
  const joint = { type: "hinge", a: "B0", b: "B1", anchorA: [0, -1] };
  const constraints = [{ type: "hinge", a: "pin", b: "B0" }, joint];
  const heavy = {
    dimension: 2,
    solver: { passes: 1 },
    world: { drag: 2 },
    particles: PIN,
    bodies,
    constraints,
  };
  const fixedBy = (scene, title) => {
    const fix = explanationOf(scene).fixes.find((one) => title.test(one.title));
    return JSON.parse(fix.text).bodies[0];
  };
  expect(fixedBy(heavy, /Even masses/)).toMatchObject({ mass: 100, inertia: 20 });

  const weld = { type: "weld", a: "pin", b: "B0", anchorB: [-1, 0], restOrientation: [0, 0, 0, 1] };
  const askew = flat({ position: [0, 1], angle: 60 }, { world: {}, particles: PIN, constraints: [weld] });
  expect(fixedBy(askew, /./)).toEqual({ position: [1, 0], angle: 0 });
});

test("a saved moment and a drag stay flat scenes", () => {
  const scene = read(tangle(1, "gauss-seidel"));
  const solver = runTo(solverOf(scene.text), 5);
  const saved = drain(sceneAtMomentSliced(scene, { ...solver.system, life: solver.life, frame: 5 }));
  expect(saved).not.toMatch(/"orientation"/);
  const again = runTo(solverOf(saved), 3);
  runTo(solver, 8);
  for (let node = 1; node < 8; node++) expectNear(positionOf(again, node), positionOf(solver, node), 1e-7);

  const dragged = JSON.parse(edited(scene, { type: "move", node: 1, to: [5, 6, 0] }));
  expect([dragged.bodies[0].position, dragged.constraints[0].anchorB.length]).toEqual([[5, 6], 2]);
  expect(read(dragged).model.dimension).toBe(2);
});

test("expressions read the angle in degrees, and the spin as a number", () => {
  const state = solverOf(flat({ angle: 210, angularVelocity: -3 }));
  const valueOf = (text) => compileExpression(text, state.model).evaluate({ state, constraint: -1 });
  expectNear([valueOf("B0.angle"), valueOf("B0.angularVelocity * 2")], [-150, -6]);
  expect(() => compileExpression("B0.angle", read({ bodies: [{ position: [0, 0] }] }).model)).toThrow(
    "no .angle",
  );
});

test("completion offers the keys of the scene's dimension", () => {
  const keysAfter = (text) => slotAt(text, "json", text.length)!.offers.map(({ label }) => label);
  expect(keysAfter('{ "dimension": 2, "bodies": [{ "shape": { ')).toEqual([
    "box",
    "capsule",
    "circle",
    "polygon",
  ]);
  expect(keysAfter('{ "bodies": [{ "shape": { ')).toEqual(["box", "sphere", "capsule"]);
});

const circle = { shape: { circle: 1 } };
const hinged = (keys) => ({ particles: PIN, constraints: [{ type: "hinge", a: "pin", b: "B0", ...keys }] });

test.each([
  [
    flat({ ...circle, velocity: [0, 0, 1] }),
    /^error at \[0,0,1\]: "velocity" has a z, but the scene is flat/,
  ],
  [flat(circle, hinged({ axis: [1, 0] })), /^error at \[1,0\]: "axis" is not about z/],
  [flat({ shape: { sphere: 1 }, angularVelocity: 2 }), /^error at {"sphere":1}: .* write "circle"/],
  [flat({ shape: { circle: -1 } }), /^error at -1: "circle" cannot be -1/],
  [flat({ shape: { polygon: [0, 2, 1, 3].map((i) => regular(4)[i]) } }), /^error .* edges cross/],
  [flat({ shape: { polygon: [0, 1, 2].map((x) => [x, x]) } }), /^error .* no area/],
  [flat({ shape: { polygon: ELL } }), /^warning .* middle is at \(0.8333, 0.8333\)/],
  [flat({ orientation: 30 }), /^error at 30: .* write an "angle"/],
  [
    flat({ shape: { box: [1, 2] } }, { dimension: undefined }),
    /^error at {"box":\[1,2\]}: .* write "dimension": 2/,
  ],
])("mistake %# has one remark", (scene, remark) => {
  expect(remarks(scene)).toEqual([expect.stringMatching(remark)]);
  if (!/cross|area/.test(remark.source)) expect(remarks(fixed(scene))).toEqual([]);
});

test.each([
  [{ shape: { box: [1, 2, 3] }, angle: 30, inertia: 2 }, {}],
  [{ shape: { sphere: 1, circle: "big" } }, {}],
  [{ shape: { box: [1, 1, 1], polygon: ELL } }, {}],
  [{ orientation: [1, 0, 0, 1] }, {}],
  [{ angularVelocity: [1, 0] }, {}],
  [{}, { world: { gravity: [0, 0, -1] } }],
  [{}, { builders: [{ type: "softCube", center: [5, 5] }] }],
  [{ angle: "left" }, { dimension: "2D" }],
])("older file %# still opens as the 3D scene that it was", (keys, more) => {
  const scene = flat(keys, more);
  const older = JSON.stringify(scene, (key, value) =>
    /^(dimension|angle|inertia|circle|polygon)$/.test(key) ? undefined : value,
  );
  expect(remarks(scene)[0]).toMatch(/^warning .* ignored/);
  expect(read(scene).model).toEqual(read(older).model);
});
