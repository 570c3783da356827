// A footbridge in matter-js, with a heavy sign under it.
import Matter from "matter-js";

const { Bodies, Composite, Constraint, Engine } = Matter;

export function createWorld() {
  const engine = Engine.create();
  const add = (thing) => Composite.add(engine.world, thing);
  const tie = (ends) => add(Constraint.create(ends));

  let last = { pointA: { x: 0, y: 0 } };
  const planks = [];
  for (let i = 1; i <= 13; i++) {
    const plank = Bodies.rectangle(44 * i - 17, 0, 34, 10);
    add(plank);
    tie({ ...last, bodyB: plank, pointB: { x: -17, y: 0 } });
    last = { bodyA: plank, pointA: { x: 17, y: 0 } };
    planks.push(plank);
  }
  tie({ ...last, pointB: { x: 582, y: 0 } });

  const options = { label: "sign", density: 0.004 };
  const sign = Bodies.rectangle(291, 60, 110, 44, options);
  add(sign);
  for (const side of [-1, 1]) {
    const pointB = { x: 44 * side, y: -22 };
    tie({ bodyA: planks[6 + side], bodyB: sign, pointB });
  }
  return engine;
}
