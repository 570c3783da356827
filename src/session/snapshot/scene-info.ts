import { inStretches, type Sliced } from "../../base/slices";
import { KINDS } from "../../constraints/registry";
import type { System } from "../../constraints/system";
import { slowFramesOf } from "../../model/clock";
import type { SceneInfo, Topology } from "../../protocol";
import { lackedBy } from "../../solver/method";
import { METHODS } from "../../solver/methods/registry";
import type { RunState } from "../../solver/run-source";
import type { SessionHost } from "../host";
import type { Revision } from "../revision";

export function* describeScene(
  { number, scene, runs }: Revision,
  fileName: string,
  host: Pick<SessionHost, "applyEdit" | "revealSite">,
): Sliced<SceneInfo> {
  const topologies = [yield* describeTopology(runs.main.source, runs.leader?.title ?? scene.model.title, 0)];
  for (const { run, title, key } of runs.compared)
    topologies.push(yield* describeTopology(run.source, title, typeof key === "number" ? key + 1 : null));
  return {
    revision: number,
    fileName,
    description: scene.model.description,
    question: scene.model.question ?? "",
    format: scene.format,
    inEditor: (host.applyEdit ?? host.revealSite) !== undefined,
    editable: host.applyEdit !== undefined && !scene.game,
    caveats: scene.game?.caveats ?? [],
    compare: scene.compare,
    plots: scene.plots,
    methods: METHODS.filter((method) =>
      lackedBy(method, scene.model).every((feature) => feature === "contacts first"),
    ).map(({ name, title, settings, lacks }) => ({ name, title, settings, lacks })),
    runs: topologies,
  };
}

function* describeTopology(
  { model, system, stages }: RunState,
  title: string,
  variant: number | null,
): Sliced<Topology> {
  const { nodes, constraints, world, events } = model;
  const { friction, restitution, group } = nodes;
  const compliant = new Uint8Array(system.count);
  return {
    title,
    variant,
    dimension: model.dimension,
    yDown: model.yDown,
    size: model.size,
    solver: model.solver,
    engine: model.engine ?? null,
    stages: stages.map(({ role, name, passes }) => ({ role, name, passes })),
    world,
    slowFrames: slowFramesOf(events),
    oscillations: events
      .filter((event) => event.type === "oscillate")
      // Infinity would arrive as null.
      .map((event) => ({ ...event, frames: Math.min(event.frames, Number.MAX_VALUE) })),
    nodeNames: nodes.names.groups,
    nodeCount: nodes.count,
    particleCount: nodes.particleCount,
    startPose: nodes.pose,
    mass: nodes.mass,
    inverseMass: nodes.inverseMass,
    radius: nodes.radius,
    surfaces: (world?.ground ?? world?.collisions) ? { friction, restitution, group } : null,
    colors: [...nodes.colors],
    bodies: nodes.bodies,
    constraintNames: constraints.names.groups,
    constraintCount: constraints.count,
    kinds: KINDS.map(({ name, mark, project, motor }) => ({
      name,
      mark,
      positional: project !== undefined,
      hasMotor: motor !== undefined,
    })),
    kind: constraints.kind,
    endStart: constraints.endStart,
    ends: constraints.ends,
    restLength: yield* restLengthsOf(system, compliant),
    compliant,
    collides: world?.collisions === "all" ? constraints.collides : null,
  };
}

/** On the way it marks those that are `compliant`. */
export function* restLengthsOf(system: System, compliant?: Uint8Array): Sliced<Float64Array> {
  const lengths = new Float64Array(system.count);
  yield* inStretches(system.count, (first, end) => {
    for (let c = first; c < end; c++) {
      const { length = NaN, compliance = 0 } = KINDS[system.kind[c]].traits(system, c);
      lengths[c] = length;
      if (compliant && compliance > 0) compliant[c] = 1;
    }
  });
  return lengths;
}
