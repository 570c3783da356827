import { KINDS } from "../../constraints/registry";
import type { SceneInfo, Topology } from "../../protocol";
import type { Solver } from "../../solver/solver";
import type { Revision } from "../revision";
import type { Session } from "../session";

export function describeScene(session: Session, { number, scene, runs }: Revision): SceneInfo {
  return {
    revision: number,
    fileName: session.fileName,
    description: scene.model.description,
    format: scene.format,
    editable: session.host.applyEdit !== undefined,
    compare: scene.compare,
    runs: [
      describeTopology(runs.main.solver, scene.model.title),
      ...runs.compared.map(({ run, title }) => describeTopology(run.solver, title)),
    ],
  };
}

export function describeTopology({ model, system }: Solver, title: string): Topology {
  const { nodes, constraints, world } = model;
  const restLength = new Float64Array(constraints.count);
  for (let c = 0; c < constraints.count; c++)
    restLength[c] = KINDS[constraints.kind[c]].traits(system, c).length ?? NaN;
  return {
    title,
    dimension: model.dimension,
    yDown: model.yDown,
    size: model.size,
    solver: model.solver,
    world: world && { gravity: world.gravity, dt: world.dt, ground: world.ground },
    nodeNames: nodes.names.groups,
    nodeCount: nodes.count,
    particleCount: nodes.particleCount,
    startPose: nodes.pose,
    mass: nodes.mass,
    inverseMass: nodes.inverseMass,
    radius: nodes.radius,
    colors: [...nodes.colors],
    bodies: nodes.bodies,
    constraintNames: constraints.names.groups,
    constraintCount: constraints.count,
    kinds: KINDS.map(({ name, mark, project }) => ({ name, mark, positional: project !== undefined })),
    kind: constraints.kind,
    endStart: constraints.endStart,
    ends: constraints.ends,
    restLength,
  };
}
