// A wrecking ball on a chain, in matter-js. The chain stretches: choose Explain above createWorld to see why.
import Matter from "matter-js";

const { Bodies, Body, Composite, Constraint, Engine } = Matter;

export function createWorld() {
  const engine = Engine.create();
  const collisionFilter = { group: Body.nextGroup(true) };
  const hook = { x: 400, y: 50 };

  const links = [];
  for (let i = 1; i <= 10; i++) {
    links.push(Bodies.circle(hook.x + 18 * i, hook.y + 24 * i, 7, { label: "link", collisionFilter }));
  }
  const ball = Bodies.circle(616, 338, 36, { label: "ball", density: 0.002, collisionFilter });
  const bodies = [...links, ball];
  Composite.add(engine.world, bodies);

  Composite.add(engine.world, Constraint.create({ pointA: hook, bodyB: links[0] }));
  for (let i = 1; i < bodies.length; i++) {
    Composite.add(engine.world, Constraint.create({ bodyA: bodies[i - 1], bodyB: bodies[i] }));
  }
  return engine;
}
