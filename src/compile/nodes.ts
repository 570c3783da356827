import { forEachSliced, type Sliced } from "../base/slices";
import { checkAngle, checkBody } from "./bodies";
import type { CompileContext } from "./context";
import { particle } from "./definitions/entries";
import type { SceneKeys } from "./definitions/scene";
import { NodeColumns, particleKeys, type BodyKeys, type ParticleKeys } from "./node-columns";
import { overridden } from "./overrides";
import { removeFix } from "./reporter";
import type { Built } from "./run-builders";

/** The builders' particles, then the written ones, then the bodies, which wait for `addBodies`. */
export function* readNodes(
  context: CompileContext,
  top: Partial<SceneKeys>,
  builders: readonly Built[],
): Sliced<{ nodes: NodeColumns; bodies: BodyKeys[] }> {
  const { ids, overrides, report } = context;
  const { particles = [], bodies = [] } = top;
  const firstWritten = ids.counts.node;
  const nodes = new NodeColumns(firstWritten + particles.length, bodies.length);
  for (const built of builders) {
    nodes.setProduct(built.firstNode, built.product, built.keys);
    yield;
  }
  for (const [id, keys] of overrides.byId) {
    const node = ids.findNode(id);
    const built = builders.findLast(({ firstNode }) => firstNode <= node);
    if (built)
      readParticle(context, nodes, node, overridden(particleKeys(nodes, node, built.dimension), keys), [
        "builders",
        built.place,
      ]);
  }

  const particleIds: (string | undefined)[] = [];
  yield* forEachSliced(particles, (_, place) => {
    const written = overrides.applyTo(particles, "particles", place);
    particleIds.push(readParticle(context, nodes, firstWritten + place, written, ["particles", place]));
  });
  yield* ids.addSection("particles", particleIds);

  const checked: BodyKeys[] = [];
  yield* forEachSliced(bodies, (_, place) => {
    const errors = report.errorCount;
    checked.push(checkBody(context, overrides.applyTo(bodies, "bodies", place), ["bodies", place]));
    if (report.errorCount > errors) context.unsoundNodes.add(nodes.particleCount + place);
  });
  yield* ids.addSection(
    "bodies",
    checked.map(({ id }) => id),
  );
  return { nodes, bodies: checked };
}

/** Returns its written id. */
function readParticle(
  context: CompileContext,
  nodes: NodeColumns,
  node: number,
  written: unknown,
  path: (string | number)[],
): string | undefined {
  const { report } = context;
  const errors = report.errorCount;
  const keys: ParticleKeys = context.checker.keys(particle, written, path) ?? {};
  if (keys.mass !== undefined && keys.inverseMass !== undefined) {
    const message = '"mass" and "inverseMass" set the same thing; write only one of them';
    report.error(
      [...path, "inverseMass"],
      message,
      removeFix([...path, "inverseMass"]),
      removeFix([...path, "mass"]),
    );
  }
  nodes.setParticle(node, keys);
  if (nodes.inverseMass[node] === Infinity)
    report.error([...path, "mass"], "this mass is too small to divide by");
  if (report.errorCount > errors) context.unsoundNodes.add(node);
  return keys.id;
}

/** Once the scene's dimension is known. */
export function addBodies(
  { report }: CompileContext,
  nodes: NodeColumns,
  bodies: readonly BodyKeys[],
  dimension: 2 | 3,
): void {
  bodies.forEach((keys, place) => {
    if (keys.inertia && 1 / keys.inertia === Infinity) {
      report.warning(["bodies", place, "inertia"], "this is ignored: it is too small to divide by");
      delete keys.inertia;
    }
    nodes.addBody(keys, dimension);
    if (dimension === 2) checkAngle(report, keys, ["bodies", place]);
  });
}

/** The larger of 1 and the longest side of the box around all nodes. */
export function* sizeOf({ pose, count }: Pick<NodeColumns, "pose" | "count">): Sliced<number> {
  let size = 1;
  for (let axis = 0; axis < 3 && count > 0; axis++) {
    size = Math.max(size, extent(pose, axis, count));
    yield;
  }
  return size;
}

function extent(pose: Float64Array, axis: number, count: number): number {
  let [low, high] = [Infinity, -Infinity];
  for (let at = axis; at < 3 * count; at += 3) {
    if (pose[at] < low) low = pose[at];
    if (pose[at] > high) high = pose[at];
  }
  return high - low;
}
