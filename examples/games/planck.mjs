// A wrecking ball on a chain, in planck. The chain stretches: choose Explain above createWorld to see why.
import { Box, Circle, RevoluteJoint, World } from "planck";

export const settings = { velocityIterations: 8, positionIterations: 3 };

export function createWorld() {
  const world = new World({ gravity: { x: 0, y: -10 } });
  const addBody = (name, x, shape, density) => {
    const body = world.createDynamicBody({ position: { x, y: 0 }, linearDamping: 0.3, userData: name });
    body.createFixture(shape, { density, filterGroupIndex: -1 });
    return body;
  };

  const bodies = [world.createBody({ userData: "hook" })];
  for (let i = 0; i < 10; i++) {
    bodies.push(addBody("link", 0.4 * i + 0.2, new Box(0.2, 0.05), 10));
  }
  bodies.push(addBody("ball", 4.5, new Circle(0.5), 40));

  for (let i = 1; i < bodies.length; i++) {
    world.createJoint(new RevoluteJoint({}, bodies[i - 1], bodies[i], { x: 0.4 * (i - 1), y: 0 }));
  }
  return world;
}
