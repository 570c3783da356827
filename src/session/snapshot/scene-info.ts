import { inStretches, type Sliced } from "../../base/slices";
import { KINDS } from "../../constraints/registry";
import type { SceneInfo, Topology } from "../../protocol";
import type { Solver } from "../../solver/solver";
import type { Revision } from "../revision";
import type { Session } from "../session";

export function* describeScene(session: Session, { number, scene, runs }: Revision): Sliced<SceneInfo> {
  const topologies = [yield* describeTopology(runs.main.solver, scene.model.title)];
  for (const { run, title } of runs.compared) topologies.push(yield* describeTopology(run.solver, title));
  return {
    revision: number,
    fileName: session.fileName,
    description: scene.model.description,
    format: scene.format,
    editable: session.host.applyEdit !== undefined,
    compare: scene.compare,
    runs: topologies,
  };
}

function* describeTopology({ model, system }: Solver, title: string): Sliced<Topology> {
  const { nodes, constraints, world } = model;
  const restLength = new Float64Array(constraints.count);
  yield* inStretches(constraints.count, (first, end) => {
    for (let c = first; c < end; c++)
      restLength[c] = KINDS[constraints.kind[c]].traits(system, c).length ?? NaN;
  });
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
