import fc from "fast-check";
import { readScene } from "../../../src/compile/read-scene";
import { ORDERS } from "../../../src/model/choices";
import { METHODS } from "../solver/support";

export function modelFrom(scene) {
  const result = readScene(typeof scene === "string" ? scene : JSON.stringify(scene));
  if (!result.scene) throw new Error(result.diagnostics.map(({ message }) => message).join("\n"));
  return result.scene.model;
}

export const TWO_RODS = {
  solver: { passes: 2 },
  particles: [{ position: [0, 0], pinned: true }, { position: [2, 0] }, { position: [4, 0] }],
  constraints: [
    { a: 0, b: 1, length: 1 },
    { a: 1, b: 2, length: 1 },
  ],
};

/** A straight still chain, each link stretched to twice its length. */
export function stretchedChain(links, solver = {}) {
  return {
    solver,
    builders: [{ type: "chain", id: "chain", from: [0, 0], to: [2 * links, 0], links, length: links }],
  };
}

export function swingingChain(links, solver = {}) {
  return { solver, world: {}, builders: [{ type: "chain", id: "chain", from: [0, 0], to: [3, 0], links }] };
}

const tenths = (least, most) => fc.integer({ min: 10 * least, max: 10 * most }).map((n) => n / 10);

const link = fc.oneof(
  fc.record({ type: fc.constantFrom("rod", "rope"), length: tenths(0.5, 3), damping: tenths(0, 1) }),
  fc.record({ type: fc.constantFrom("rod", "rope"), length: tenths(0.5, 3), compliance: fc.constant(0.001) }),
  fc.record({ type: fc.constant("rod"), length: tenths(0.5, 3), breakForce: fc.constantFrom(20, 2000) }),
  fc.record({ type: fc.constant("spring"), stiffness: tenths(1, 30), damping: tenths(0, 1) }),
  fc.record({ type: fc.constant("slider"), axis: fc.constant([1, 1]) }),
);

/** Small scenes with every order and method: still or moving, with breaks, events and contacts. */
export const randomScene = fc
  .record({
    particles: fc.array(
      fc.record({
        position: fc.tuple(tenths(-2, 2), tenths(0, 3)),
        mass: fc.constantFrom(0, 1, 1, 2.5),
        radius: fc.constantFrom(0, 0.5),
      }),
      { minLength: 2, maxLength: 6 },
    ),
    links: fc.array(fc.tuple(link, fc.nat(), fc.nat()), { maxLength: 7 }),
    solver: fc.record({
      passes: fc.integer({ min: 1, max: 4 }),
      substeps: fc.integer({ min: 1, max: 3 }),
      order: fc.constantFrom(...ORDERS),
      method: fc.constantFrom(...METHODS),
      omega: fc.constantFrom(1, 0.7),
      seed: fc.nat(99),
    }),
    world: fc.constantFrom(undefined, {}, { drag: 1 }, { ground: { friction: 0.4 }, collisions: true }),
    eventFrame: fc.integer({ min: 1, max: 12 }),
    positionPasses: fc.option(fc.nat(2), { freq: 2, nil: undefined }),
  })
  .map(({ positionPasses, ...scene }) =>
    positionPasses === undefined || !scene.world || "ground" in scene.world
      ? scene
      : {
          ...scene,
          solver: { ...scene.solver, method: "impulses", positionPasses },
          links: scene.links.filter(([{ type }]) => type !== "slider"),
        },
  )
  .map(({ particles, links, solver, world, eventFrame }) => {
    const count = particles.length;
    const constraints = links.map(([keys, a, step]) => ({
      ...keys,
      a: a % count,
      b: (a + 1 + (step % (count - 1))) % count,
    }));
    const events = [
      { frame: eventFrame, impulse: [1, 2], on: "P1" },
      { frame: eventFrame + 1, move: "P0", to: [1, 1], frames: 3 },
      ...(constraints.length > 0
        ? [
            { frame: eventFrame + 2, remove: "c0" },
            { frame: eventFrame + 5, enable: "c0" },
          ]
        : []),
    ];
    return { particles, constraints, solver, world, events: world && events };
  });
