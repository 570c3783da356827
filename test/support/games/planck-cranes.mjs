// Two cranes, which are two islands. One has an L-shaped load, whose centre of mass is off its origin.
import { Box, Circle, DistanceJoint, Edge, RevoluteJoint, World } from "planck";

export const settings = { velocityIterations: 4, positionIterations: 2, substeps: 2 };

export function createWorld() {
  const world = new World({ gravity: { x: 0, y: -10 } });
  const ground = world.createBody({ userData: "ground" });
  ground.createFixture(new Edge({ x: -10, y: -3 }, { x: 10, y: -3 }));

  const arm = world.createDynamicBody({ position: { x: 1, y: 0 }, userData: "arm" });
  arm.createFixture(new Box(1, 0.05), 1);
  const load = world.createDynamicBody({ position: { x: 2, y: 0 }, userData: { name: "load" } });
  load.createFixture(new Box(0.5, 0.2, { x: 0.5, y: 0 }), 60);
  load.createFixture(new Box(0.2, 0.5, { x: 1, y: 0.5 }), 60);
  world.createJoint(new RevoluteJoint({}, ground, arm, { x: 0, y: 0 }));
  world.createJoint(new RevoluteJoint({}, arm, load, { x: 2, y: 0 }));

  const ball = world.createDynamicBody({ position: { x: -6, y: -1 }, userData: "ball" });
  ball.createFixture(new Circle(0.25), 2 / (Math.PI * 0.25 * 0.25));
  world.createJoint(
    new DistanceJoint({ userData: "cable" }, ground, ball, { x: -6, y: 1 }, { x: -6, y: -1 }),
  );
  return world;
}
