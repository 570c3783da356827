import { angularAt } from "../../constraints/system";
import { Vector } from "../../math/vector";
import { turnSince } from "../../solver/bodies";
import type { Solver } from "../../solver/solver";
import { derivesVelocities } from "../../solver/stage";

const turn = new Vector();

/**
 * Gives a function to call after each frame, for how fast things really move. A method that solves velocities can
 * keep one that its position passes cancel, or move things with none.
 */
export function watchMotion({ system, stages, model }: Solver): () => Float64Array {
  const { pose, velocity, nodeCount, particleCount } = system;
  if (derivesVelocities(stages)) return () => velocity;
  const dt = system.h * model.solver.substeps;
  const [last, motion] = [pose.slice(), new Float64Array(velocity.length)];
  return () => {
    motion.fill(0);
    for (let i = 0; i < 3 * nodeCount; i++) motion[i] = (pose[i] - last[i]) / dt;
    for (let node = particleCount; node < nodeCount; node++)
      turnSince(system, node, last, turn).addTo(motion, angularAt(system, node), 1 / dt);
    last.set(pose);
    return motion;
  };
}
