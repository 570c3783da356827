import assert from "node:assert/strict";
import { product } from "../lib/scenes.mjs";

const { Solver, startOfFrame } = product;

/** Takes one frame a piece of work at a time, as F11 does, and counts the projections. */
function stepFrame(solver) {
  let projections = 0;
  const count = () => {
    if (solver.nextConstraint >= 0) projections++;
    return false;
  };
  solver.advance(startOfFrame(solver.at.frame + 1), Infinity, count);
  return projections;
}

const engine = (name, create) => ({
  name,
  build(_scene, model) {
    const solver = create(model);
    return {
      frame: () => solver.advance(startOfFrame(solver.at.frame + 1)),
      countProjections: () => stepFrame(solver),
      position: (node) => solver.system.pose.subarray(3 * node, 3 * node + 3),
      verify() {
        const stepped = new Solver(model);
        while (stepped.at.frame < solver.at.frame) stepFrame(stepped);
        assert(Buffer.compare(stepped.arena, solver.arena) === 0, "Stepping gives other bits.");
      },
    };
  },
});

export const tautline = engine("Tautline", (model) => new Solver(model));

export const withoutKernel = engine(
  "Tautline without WebAssembly",
  (model) => new Solver(model, { ...new Solver(model).rules, kernel: false }),
);
