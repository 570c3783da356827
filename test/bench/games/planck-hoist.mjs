// A crane's hook swings a weight on a rope of 20 beads.
import { World, Circle, DistanceJoint } from "planck";

let hook;
export function createWorld() {
  const world = new World({ gravity: { x: 0, y: -10 } });
  let prev = (hook = world.createKinematicBody({ position: { x: 0, y: 0 } }));
  for (let i = 1; i <= 20; i++) {
    const body = world.createDynamicBody({ position: { x: 0, y: -0.3 * i } });
    body.createFixture(new Circle(i === 20 ? 0.4 : 0.05), { density: 10, filterGroupIndex: -1 });
    world.createJoint(new DistanceJoint({}, prev, body, prev.getPosition(), body.getPosition()));
    prev = body;
  }
  return world;
}
export function beforeFrame(world, frame) {
  hook.setLinearVelocity({ x: 4 * Math.cos(frame / 25), y: 0 });
}
