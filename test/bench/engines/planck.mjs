import { DistanceJoint, World } from "planck";
import { DT, GRAVITY } from "../lib/scenes.mjs";

/** Point masses on distance joints, with 8 velocity and 3 position iterations. They have no fixtures, so nothing is sought that could collide. */
export function planckChain({ particles, rods }) {
  const world = new World({ gravity: { x: 0, y: GRAVITY }, allowSleep: false });
  world.setContinuousPhysics(false);
  const bodies = particles.map(({ x, y, w }) =>
    world.createBody({ type: w > 0 ? "dynamic" : "static", position: { x, y }, fixedRotation: true }),
  );
  for (const { a, b } of rods) {
    const [A, B] = [bodies[a], bodies[b]];
    world.createJoint(new DistanceJoint({}, A, B, A.getPosition(), B.getPosition()));
  }
  return {
    frame: () => world.step(DT, 8, 3),
    position(node) {
      const { x, y } = bodies[node].getPosition();
      return [x, y];
    },
  };
}
