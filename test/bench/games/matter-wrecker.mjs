// A heavy ball on a chain of 14 light links, let go from level.
import Matter from "matter-js";

const { Bodies, Body, Composite, Composites, Constraint, Engine } = Matter;
export function createWorld() {
  const engine = Engine.create();
  const group = Body.nextGroup(true);
  const rope = Composites.stack(100, 50, 14, 1, 6, 0, (x, y) =>
    Bodies.rectangle(x, y, 24, 8, { collisionFilter: { group } }),
  );
  Composites.chain(rope, 0.5, 0, -0.5, 0, { stiffness: 0.8, length: 6 });
  const last = rope.bodies.at(-1);
  const ball = Bodies.circle(last.position.x + 48, 54, 30, {
    label: "ball",
    density: 0.005,
    collisionFilter: { group },
  });
  Composite.add(engine.world, [
    rope,
    ball,
    Constraint.create({ pointA: { x: 94, y: 54 }, bodyB: rope.bodies[0], pointB: { x: -12, y: 0 } }),
    Constraint.create({ bodyA: last, pointA: { x: 12, y: 0 }, bodyB: ball, pointB: { x: -30, y: 0 } }),
  ]);
  return engine;
}
