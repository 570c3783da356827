// 210 boxes in a pyramid.
import Matter from "matter-js";

const { Bodies, Composite, Engine } = Matter;

export function createWorld() {
  const engine = Engine.create();
  Composite.add(engine.world, Bodies.rectangle(0, 20, 2000, 40, { isStatic: true }));
  for (let row = 0; row < 20; row++) {
    for (let place = 0; place < 20 - row; place++)
      Composite.add(engine.world, Bodies.rectangle(30 * place + 15 * row - 300, -15 - 30 * row, 30, 30));
  }
  return engine;
}
