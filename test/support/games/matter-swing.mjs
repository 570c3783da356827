// A heavy lamp on a chain of five links. It swings into a crate, and a spring holds a flag.
import Matter from "matter-js";

const { Bodies, Body, Composite, Constraint, Engine } = Matter;

export function createWorld() {
  const engine = Engine.create();
  const collisionFilter = { group: Body.nextGroup(true) };
  const links = [0, 1, 2, 3, 4].map((i) =>
    Bodies.rectangle(320 + 40 * i, 100, 30, 8, { label: "link", collisionFilter }),
  );
  const lamp = Bodies.circle(520, 100, 18, { label: "lamp", density: 0.02, collisionFilter });
  const flag = Bodies.polygon(100, 160, 3, 15, { label: "flag" });
  const chain = [...links, lamp].map((bodyB, i) => {
    const from = i > 0 ? { bodyA: links[i - 1], pointA: { x: 15, y: 0 } } : { pointA: { x: 295, y: 100 } };
    return Constraint.create({ ...from, bodyB, pointB: { x: -15, y: 0 } });
  });
  const spring = Constraint.create({ pointA: { x: 100, y: 100 }, bodyB: flag, stiffness: 0.02 });
  const floor = Bodies.rectangle(300, 420, 700, 20, { label: "floor", isStatic: true });
  const crate = Bodies.rectangle(280, 360, 50, 100, { label: "crate" });
  Composite.add(engine.world, [...links, lamp, flag, floor, crate, ...chain.reverse(), spring]);
  return engine;
}
