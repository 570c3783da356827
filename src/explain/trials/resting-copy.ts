import { ConstraintState } from "../../constraints/system";
import { ZERO } from "../../math/vec3";
import type { Model } from "../../model/model";
import type { Solver } from "../../solver/solver";

/** The scene as `from` has left it, with nothing more to happen and nothing more to break. */
export function restingCopy({ model, system, life }: Solver, held: Uint8Array): Model {
  const { nodes, constraints, world } = model;
  const weightless = !held.some((flag, node) => flag && nodes.inverseMass[node] > 0);
  const stays = (node: number): boolean => !weightless && !held[node];
  return {
    ...model,
    events: [],
    world: world && { ...world, drag: 0, gravity: weightless ? ZERO : world.gravity },
    nodes: {
      ...nodes,
      pose: system.pose.slice(),
      velocity: new Float64Array(nodes.velocity.length),
      inverseMass: nodes.inverseMass.map((w, node) => (stays(node) ? 0 : w)),
      inverseInertia: nodes.inverseInertia.map((w, i) =>
        stays(nodes.particleCount + Math.floor(i / 3)) ? 0 : w,
      ),
    },
    constraints: {
      ...constraints,
      enabled: life.map((state) => (state === ConstraintState.active ? 1 : 0)),
      breakForce: constraints.breakForce.map(() => Infinity),
    },
  };
}
