// The scenes that the methods' figures are quoted for.
import { measureResidual } from "../../../../src/solver/measure";
import { measurementOf, pin, runTo, solverOf } from "../support";

export const [G, H] = [9.81, 1 / 60];

/** 20 rods, let go from level with a load on the end. `metre` and `kilogram` are in the scene's units. */
export const heavyChain = (solver, load = 100, { metre = 1, kilogram = 1, type = "rod" } = {}) => ({
  solver: { passes: 10, ...solver },
  world: { drag: 0.5, gravity: [0, -G * metre] },
  particles: Array.from({ length: 21 }, (_, place) => ({
    position: [0.5 * metre * place, 0],
    mass: kilogram * (place === 20 ? load : 1),
    pinned: place === 0,
  })),
  constraints: Array.from({ length: 20 }, (_, a) => ({ type, a, b: a + 1 })),
});

/** The whole chain's stretch, at its worst and at the end. */
export function swing(scene, frames: number) {
  const solver = solverOf(scene);
  let [peak, rest] = [0, 0];
  for (let frame = 1; frame <= frames; frame++) {
    runTo(solver, frame);
    rest =
      scene.constraints.reduce((sum, _, c) => sum + measurementOf(solver, c).error, 0) /
      scene.particles[20].position[0];
    peak = Math.max(peak, Math.abs(rest));
  }
  return { solver, peak, rest };
}

/** A still chain of 20 rods, stretched to twice its length. */
export const stretchedChain = (solver) => ({
  solver,
  builders: [{ type: "chain", id: "it", from: [0, 0], to: [40, 0], links: 20, length: 20 }],
});

export function passesTo(residual: number, scene, most = 10_000): number {
  const solver = solverOf(scene);
  let passes = 0;
  while (passes < most && !(measureResidual(solver).max < residual)) runTo(solver, ++passes);
  return passes;
}

/** A weight of 2 on one link of length 1. */
export const weight = (solver, keys = {}, position = [0, -1]) => ({
  solver,
  world: { drag: 2 },
  particles: [pin([0, 0]), { position, mass: 2 }],
  constraints: [{ a: 0, b: 1, length: 1, ...keys }],
});

/** Boxes of length 1 in a row from a pin, joined end to end. */
export function boxes(solver, dimension: number, masses: number[], keys) {
  const inSpace = (x, y, z = 0) => [x, y, z].slice(0, dimension);
  return {
    solver,
    dimension,
    world: { drag: 3 },
    particles: [pin(inSpace(0, 0))],
    bodies: masses.map((mass, place) => ({
      id: `b${place}`,
      position: inSpace(place + 0.5, 0),
      shape: { box: inSpace(1, 0.2, 0.3) },
      mass,
      angularDrag: 3,
    })),
    constraints: masses.map((_, place) => ({
      a: `b${place}`,
      b: place ? `b${place - 1}` : "P0",
      anchorA: inSpace(-0.5, 0),
      ...keys,
    })),
  };
}
