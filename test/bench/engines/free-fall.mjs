import { DT, GRAVITY } from "../lib/scenes.mjs";

const FALLING_ROD = {
  particles: [
    { x: 0, y: 0, w: 1 },
    { x: 1, y: 0, w: 1 },
  ],
  rods: [{ a: 0, b: 1, length: 1 }],
};

/**
 * How many substeps a compiled engine really takes, as its loop cannot be counted from outside.
 * In n substeps of semi-implicit Euler a body falls g dt² (n + 1) / 2n from rest.
 */
export function substepsOf(engine) {
  const world = engine.build(FALLING_ROD);
  world.frame();
  const share = world.position(0)[1] / (GRAVITY * DT * DT);
  world.free();
  return Math.round(1 / (2 * share - 1));
}
