import Rapier from "@dimforge/rapier2d-compat";
import { DT, GRAVITY, PASSES } from "../lib/scenes.mjs";
import { substepsOf } from "./free-fall.mjs";

await Rapier.init();

/** Each of its solver iterations is a substep. Every sweep that it would add to their one pass is turned off. */
export const rapier = {
  name: "rapier2d-compat, soft body, 32-bit",
  build({ particles, rods }) {
    const world = new Rapier.World({ x: 0, y: GRAVITY });
    Object.assign(world.integrationParameters, {
      dt: DT,
      numSolverIterations: PASSES,
      numInternalPgsIterations: 1,
      softBodiesMaxExtraSubsteps: 0,
      softBodiesResweepStrain: 1e30,
    });
    const body = world.createSoftBody(
      new Rapier.SoftBodyDesc(particles.flatMap(({ x, y }) => [x, y]))
        .setEdges(rods.flatMap(({ a, b }) => [a, b]))
        .setPinnedParticles(particles.flatMap(({ w }, node) => (w === 0 ? [node] : [])))
        .setParticleMass(1)
        .setSoftness(1e6, 1)
        .setAdditionalPgsIterations(0)
        .setNoSurfaceCollider()
        .setCanSleep(false),
    );
    const frame = () => world.step();
    return {
      frame,
      countProjections() {
        frame();
        return body.numEdges() * SUBSTEPS;
      },
      position(node) {
        const { x, y } = body.particlePosition(node);
        return [x, y];
      },
      free: () => world.free(),
    };
  },
};

const SUBSTEPS = substepsOf(rapier);
