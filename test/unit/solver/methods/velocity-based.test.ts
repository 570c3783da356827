import { describe, expect, it } from "vitest";
import { drain } from "../../../../src/base/slices";
import { loadScene } from "../../../../src/entries/library";
import { add, subtract } from "../../../../src/math/vec3";
import { Role, startOfFrame } from "../../../../src/solver/cursor";
import { measureEnergy } from "../../../../src/solver/measure";
import { Run } from "../../../../src/timeline/run";
import {
  directionOf,
  expectNear,
  measurementOf,
  momentumOf,
  pin,
  positionOf,
  run,
  runTo,
  solverOf,
  spinOf,
  stepOnce,
  textOf,
  velocityOf,
} from "../support";

const G = 9.81;

describe.each([{ method: "impulses" }, { method: "soft-step", substeps: 4, passes: 1 }])(
  "$method",
  (solver) => {
    const h = 1 / 60 / (solver.substeps ?? 1);
    const on = (ground, things, world = {}) => ({
      solver,
      world: { ground: { y: 0, ...ground }, ...world },
      ...things,
    });
    /** The forces of the contacts in the next substep, once its passes are done. */
    const contactForces = (stepper) => {
      stepper.advance({ ...stepper.cursor, role: Role.finish });
      return [...stepper.contacts.lambda.subarray(0, stepper.contacts.count)].map(
        (lambda) => lambda / (h * h),
      );
    };

    describe("contacts", () => {
      it("carry the weight of a stack of spheres", () => {
        const particles = [1, 2, 3].map((mass) => ({ position: [0, mass - 0.5], radius: 0.5, mass }));
        const stack = run(on({}, { particles }, { collisions: true }), 120);
        expectNear(positionOf(stack, 2), [0, 2.5, 0], 0.005);
        expectNear(contactForces(stack), [6 * G, 5 * G, 3 * G], 1e-3);
      });

      it.each([
        ["a particle", { particles: [{ position: [0, 0], velocity: [3, 0] }] }, [1, 0, 0]],
        [
          "a flat box",
          { dimension: 2, bodies: [{ position: [0, 0.1], shape: { box: [2, 0.2] }, velocity: [3, 0] }] },
          [1, 0, 0],
        ],
        [
          "a solid box",
          { bodies: [{ position: [0, 0.1, 0], shape: { box: [2, 0.2, 1] }, velocity: [1.8, 0, 2.4] }] },
          [0.6, 0, 0.8],
        ],
      ])("stop %s after v² / 2 μ g, on its line", (_, things, way) => {
        const slid = run(on({ friction: 0.4 }, things), 70);
        const distance = 9 / (2 * 0.4 * G) - (3 * h) / 2;
        const [x, , z] = positionOf(slid, 0);
        expectNear([x, z], [way[0] * distance, way[2] * distance], 0.01);
        expectNear(velocityOf(slid, 0), [0, 0, 0], 1e-4);
      });

      it("hold a box on a slope under the angle of friction, with no creep, and let it go above it", () => {
        const bodies = [{ position: [0, 0.25], shape: { box: [2, 0.5] } }];
        const after = (pull, frames) =>
          run(on({ friction: 0.5 }, { dimension: 2, bodies }, { gravity: [pull, -10] }), frames);
        expectNear(positionOf(after(4.5, 120), 0), positionOf(after(4.5, 60), 0), 1e-5);
        expectNear(velocityOf(after(7, 60), 0)[0], 2, 0.02);
      });

      it("make a sliding ball roll at 5/7 of its speed", () => {
        const bodies = [
          { position: [0, 0.5, 0], shape: { sphere: 0.5 }, velocity: [7, 0, 0], angularDrag: 0 },
        ];
        const ball = run(on({ friction: 0.5 }, { bodies }), 60);
        expectNear([velocityOf(ball, 0)[0], spinOf(ball, 0)[2]], [5, -10], 1e-6);
      });

      it("bounce a ball to e² of its height, and bring it to rest", () => {
        const ball = solverOf(on({ restitution: 0.7 }, { particles: [{ position: [0, 5.5], radius: 0.5 }] }));
        const heights = Array.from(
          { length: 500 },
          (_, frame) => positionOf(runTo(ball, frame + 1), 0)[1] - 0.5,
        );
        expectNear(Math.max(...heights.slice(65)) / 5, 0.49, 0.02);
        expect(Math.min(...heights)).toBeGreaterThan(-1e-3);
        expectNear(velocityOf(ball, 0), [0, 0, 0], 1e-6);
      });

      it("push out what starts in the ground, and do not launch it", () => {
        const sunk = solverOf(
          on({}, { dimension: 2, bodies: [{ position: [0, 0], shape: { box: [1, 1] } }] }),
        );
        const heights = Array.from({ length: 120 }, (_, frame) => positionOf(runTo(sunk, frame + 1), 0)[1]);
        expectNear([Math.max(...heights), heights[119]], [0.5, 0.5], 0.005);
      });

      const heap = on(
        { friction: 0.3, restitution: 0.4 },
        {
          dimension: 2,
          particles: [0, 1, 2, 3].map((place) => ({
            position: [0.2 * place, 0.4 + 0.7 * place],
            radius: 0.3,
          })),
          bodies: [{ id: "box", position: [2, 0.8], shape: { box: [1, 0.6] }, angle: 20 }],
          constraints: [{ type: "rope", a: "P3", b: "box" }],
        },
        { collisions: true },
      );

      it("rewind to the bit with their impulses, and no dry run disturbs them", () => {
        const [played, stepped] = [run(heap, 60), run(heap, 50)];
        const keyframe = stepped.save();
        runTo(stepped, 70).restore(keyframe);
        stepped.advance(startOfFrame(60), Infinity, () => (stepped.tryNext({ term() {} }), false));
        expect(stepped.save()).toEqual(played.save());

        stepped.restore({ ...keyframe, contacts: undefined });
        expect(runTo(stepped, 60).arena).not.toEqual(played.arena);
      });

      it("are kept by a run's history, and by the library when a constraint comes and goes", () => {
        const history = Run.of(solverOf(heap).model);
        for (const frame of [90, 60]) drain(history.seek(startOfFrame(frame)));
        expect(history.source.save()).toEqual(run(heap, 60).save());

        const [plain, edited] = [loadScene(textOf(heap)), loadScene(textOf(heap))];
        plain.step(60);
        edited.step(50);
        edited.removeConstraint(edited.addConstraint({ a: "P0", b: "P1" }));
        edited.step(10);
        expect(edited.state()).toEqual(plain.state());
      });
    });

    describe("joints", () => {
      /** A bar of 2 by 0.2 and 3 kg, held at its left end. */
      const bar = (joint, dimension, world = {}) => ({
        solver,
        world,
        dimension,
        particles: [pin([0, 0, 0].slice(0, dimension))],
        bodies: [
          {
            id: "bar",
            position: [1, 0, 0].slice(0, dimension),
            shape: { box: [2, 0.2, 0.2].slice(0, dimension) },
            mass: 3,
            angularDrag: 0,
          },
        ],
        constraints: [{ a: "P0", b: "bar", anchorB: [-1, 0], ...joint }],
      });
      const torqueOf = ({ system }) =>
        [...system.multipliers.subarray(3, 6)].map((lambda) => lambda / (h * h));

      it.each([
        ["hinge", 2],
        ["hinge", 3],
        ["ball", 3],
      ])("give a bar on a %s in %iD the period of a physical pendulum", (type, dimension) => {
        const swinging = solverOf(bar({ type }, dimension, { gravity: [G, 0.02 * G] }));
        const crossings = [];
        for (let frame = 1, before = -0.02; crossings.length < 3; frame++) {
          const y = positionOf(runTo(swinging, frame), 1)[1] - 0.02;
          if (y * before < 0) crossings.push((frame - y / (y - before)) / 60);
          before = y;
        }
        expectNear(crossings[2] - crossings[0], 2 * Math.PI * Math.sqrt((1 + 4.04 / 12) / G), 0.005);
      });

      it.each([
        [{ type: "weld" }, 2],
        [{ type: "weld" }, 3],
        [{ type: "hinge", limit: [0, 40] }, 2],
        [{ type: "hinge", axis: [0, 0, -1], limit: [-40, 0] }, 3],
        [{ type: "hinge", axis: [0, 1, 0] }, 3],
        [{ type: "cone", axis: [1, 0, 0], angle: 0.1 }, 3],
        [{ type: "slider", axis: [0, 1], limit: [0, 1] }, 2],
        [{ type: "slider", axis: [0, 0, 1] }, 3],
      ])("hold a bar level by %j in %iD, with its weight and its moment", (joint, dimension) => {
        const held = run(bar(joint, dimension), 120);
        expectNear(positionOf(held, 1), [1, 0, 0], 0.005);
        expectNear([measurementOf(held).force, ...torqueOf(held)], [3 * G, 0, 0, -3 * G], 0.02);
      });

      it("stop a hinge at its limit, and break at their force", () => {
        const [x, y] = directionOf(run(bar({ type: "hinge", limit: [-30, 10] }, 2), 120), 1, [1, 0, 0]);
        expectNear((Math.atan2(y, x) * 180) / Math.PI, -30, 0.1);
        const stateAt = (breakForce) => measurementOf(run(bar({ type: "weld", breakForce }, 2), 30)).state;
        expect([stateAt(2.9 * G), stateAt(4 * G)]).toEqual(["broken", "active"]);
      });

      it("give way by their compliance, and count that as no residual", () => {
        const soft = run(bar({ type: "weld", compliance: 1e-3 }, 2, { gravity: [G, 0], drag: 3 }), 300);
        expectNear(
          [positionOf(soft, 1)[0] - 1, measurementOf(soft).residual],
          [(3 * G * 1e-3) / (solver.substeps ? 1 : 1 + 3 * h), 0],
          1e-6,
        );
      });

      it("follow a kinematic body", () => {
        const bodies = [
          { id: "motor", position: [0, 0], motion: "kinematic", angularVelocity: Math.PI / 2 },
          { id: "arm", position: [1, 0], shape: { box: [1, 0.2] } },
        ];
        const scene = {
          solver,
          dimension: 2,
          world: {},
          bodies,
          constraints: [{ type: "weld", a: "motor", b: "arm" }],
        };
        expectNear(positionOf(run(scene, 60), 1), [0, 1, 0], 0.005);
      });

      const tumbling = {
        solver,
        world: { gravity: [0, 0] },
        bodies: [
          {
            id: "a",
            position: [0, 0, 0],
            shape: { box: [1, 0.5, 0.3] },
            angularVelocity: [1, 2, -1],
            angularDrag: 0,
          },
          {
            id: "b",
            position: [1, 0.2, 0],
            shape: { box: [1, 0.2, 0.6] },
            velocity: [0, 1, 1],
            mass: 2,
            angularDrag: 0,
          },
        ],
        constraints: [
          { type: "hinge", a: "a", b: "b", anchorA: [0.5, 0.1, 0], axis: [0, 1, 1], limit: [-20, 20] },
        ],
      };

      it("keep the momentum of two tumbling bodies, and add no energy", () => {
        const pair = solverOf(tumbling);
        const [{ linear, angular }, { kinetic }] = [momentumOf(pair), measureEnergy(pair)];
        runTo(pair, 120);
        expectNear(momentumOf(pair).linear, linear);
        expectNear(momentumOf(pair).angular, angular, 0.05);
        expect(measureEnergy(pair).kinetic).toBeLessThan(kinetic);
        expect(measurementOf(pair).error).toBeLessThan(1e-3);
      });

      it("say in a dry run how each velocity and spin will change", () => {
        const pair = solverOf(tumbling);
        const motion = (node) => [velocityOf(pair, node), spinOf(pair, node)];
        let changed = 0;
        while (pair.at.frame < 2) {
          const { velocityChanges = [], changes } = pair.tryNext() ?? {};
          expect(velocityChanges.length).toBe(changes === "velocity" ? 2 : 0);
          const before = [motion(0), motion(1)];
          stepOnce(pair);
          for (const { node, delta, turn } of velocityChanges) {
            expectNear(
              motion(node).flat(),
              [...add(before[node][0], delta), ...add(before[node][1], turn)],
              1e-12,
            );
            changed += Number(subtract(motion(node)[1], before[node][1]).some(Boolean));
          }
        }
        expect(changed).toBeGreaterThan(8);
      });
    });

    it("keeps a balloon's area on the ground", () => {
      const corners = [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 1],
      ];
      const particles = corners.map(([x, y]) => ({ position: [x + 0.2 * y, y + 0.2] }));
      const sides = corners.map((_, a) => ({ a, b: (a + 1) % 4 }));
      const constraints = [{ type: "volume", particles: ["P0", "P1", "P2", "P3"] }, ...sides];
      const landed = run(on({}, { particles, constraints }), 120);
      expectNear([measurementOf(landed).error, positionOf(landed, 2)[1]], [0, 1], 0.005);
    });
  },
);
