import Matter from "matter-js";
import { DT, GRAVITY, PASSES } from "../lib/scenes.mjs";

const { Body, Composite, Constraint, Detector, Engine } = Matter;

/** Its tolerances are made for pixels. */
const PIXELS = 100;

/** It has no particles. A triangle that cannot turn is the cheapest body. */
function particle({ x, y, w }) {
  return Body.create({
    position: { x: PIXELS * x, y: PIXELS * y },
    vertices: [
      { x: 0, y: 0 },
      { x: 1, y: 0 },
      { x: 0, y: 1 },
    ],
    isStatic: w === 0,
    inertia: Infinity,
    frictionAir: 0,
    collisionFilter: { group: -1, category: 1, mask: 0 },
  });
}

const engine = (name, { broadPhase }) => ({
  name,
  build({ particles, rods }) {
    // An update solves the constraints twice, before and after the collisions.
    const world = Engine.create({
      constraintIterations: PASSES / 2,
      gravity: { x: 0, y: GRAVITY, scale: PIXELS / 1e6 },
    });
    const bodies = particles.map(particle);
    Composite.add(world.world, bodies);
    Composite.add(
      world.world,
      rods.map(({ a, b, length }) =>
        Constraint.create({ bodyA: bodies[a], bodyB: bodies[b], length: PIXELS * length, stiffness: 1 }),
      ),
    );
    const frame = () => Engine.update(world, 1000 * DT);
    return {
      frame,
      countProjections() {
        const { solve } = Constraint;
        let projections = 0;
        Constraint.solve = (...args) => {
          projections++;
          solve(...args);
        };
        frame();
        Constraint.solve = solve;
        // The first update has filled the detector.
        if (!broadPhase) Detector.clear(world.detector);
        return projections;
      },
      position: (node) => [bodies[node].position.x / PIXELS, bodies[node].position.y / PIXELS],
    };
  },
});

export const matter = engine("matter-js", { broadPhase: true });

/** No setting turns off the search for collisions, but it can be given nothing to search. */
export const matterBare = engine("matter-js, collision detector emptied", { broadPhase: false });
