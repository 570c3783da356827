// A game's world as a model of our own kinds, so that it is measured and drawn as any scene is.
import { drain } from "../base/slices";
import { ConstraintColumns } from "../compile/constraint-columns";
import { sizeOf } from "../compile/nodes";
import type { InitialState } from "../constraints/kind";
import { KINDS, findKind } from "../constraints/registry";
import { angularAt, orientationAt, type System } from "../constraints/system";
import { FLAT, SPATIAL, type NodeSpec, type WorldInfo } from "../engines/engine";
import { ZERO, rotated, type Vec3 } from "../math/vec3";
import type { Body, Model, Nodes, Outline } from "../model/model";
import { Names } from "../model/names";
import { Role } from "../solver/cursor";
import type { Newcomers, Opening } from "./messages";

export interface GameModel {
  readonly model: Model;
  readonly about: WorldInfo;
  /** By a node's or a joint's number, its index in the model. -1 for a joint that is not measured. */
  readonly nodeOf: Int32Array;
  readonly constraintOf: Int32Array;
  /** By a node's index, its centre of mass. Null where that is its origin. */
  readonly centres: readonly (Vec3 | null)[];
}

/** `things` are all that have been seen so far. `about` may have more passes than the game began with. */
export function modelOf(
  { settings, start }: Opening,
  things: Newcomers,
  about: WorldInfo,
  title = "",
): GameModel {
  const numbers = things.nodes.map((_, number) => number);
  const order = [
    ...numbers.filter((n) => !things.nodes[n].body),
    ...numbers.filter((n) => things.nodes[n].body),
  ];
  const nodeOf = new Int32Array(order.length);
  order.forEach((number, node) => (nodeOf[number] = node));
  const specs = order.map((number) => things.nodes[number]);
  const centres = specs.map(({ body }) => (body?.centre.some((part) => part !== 0) ? body.centre : null));

  const taken = new Set<string>();
  const nodeIds = idsOf(things.nodes, start.nodes.length, taken, ({ body }) => (body ? "B" : "P"));
  const jointIds = idsOf(things.joints, start.joints.length, taken, () => "c");
  const nodes = nodesOf(specs, new Names([{ ids: order.map((number) => nodeIds[number]) }]), about.dimension);
  const system = { ...nodes, nodeCount: nodes.count };
  specs.forEach(({ first }, node) => placeNode(system, node, about.layout, centres[node], first, 0));

  const measured = things.joints.flatMap(({ keys }, number) => (keys ? [number] : []));
  const constraintOf = new Int32Array(things.joints.length).fill(-1);
  const columns = new ConstraintColumns(measured.length);
  const spans = new Map<number, number>();
  const { dimension, substeps, yDown, gravity, engine, stages } = about;
  const initial = { ...system, dimension, moving: true, h: settings.dt / substeps, omega: 1, report() {} };
  measured.forEach((number, c) => {
    const joint = things.joints[number];
    const ends = joint.ends.map((end) => nodeOf[end]);
    const { kind, params } = joint.compiled ?? compile(joint.keys ?? {}, { ...initial, ends });
    columns.add({ kind, keys: {}, sound: true }, ends, params);
    constraintOf[number] = c;
    const span = spanOf(joint, things);
    if (span !== undefined) spans.set(c, span);
  });

  const passes = stages.find(({ role }) => role === Role.solve)?.passes ?? 1;
  const model: Model = {
    title,
    description: "",
    dimension,
    yDown,
    size: drain(sizeOf(nodes)),
    solver: {
      passes,
      substeps,
      order: "input",
      method: "gauss-seidel",
      settings: {},
      omega: 1,
      seed: 0,
      mistakes: [],
    },
    world: { gravity, dt: settings.dt, drag: 0, ground: null, collisions: false },
    nodes,
    constraints: columns.named(new Names([{ ids: measured.map((number) => jointIds[number]) }])),
    events: [],
    engine,
    spans,
  };
  return { model, about, nodeOf, constraintOf, centres };
}

/**
 * For a joint on a body that it cannot move, the way from its anchor to the other body's centre. Games hang things from
 * one ground body, whose own centre may be anywhere.
 */
function spanOf({ ends, keys }: Newcomers["joints"][number], { nodes }: Newcomers): number | undefined {
  const isHeld = ends.map((end) => (nodes[end].body?.motion ?? "dynamic") !== "dynamic");
  const anchor = keys?.[isHeld[0] ? "anchorB" : "anchorA"];
  return isHeld[0] !== isHeld[1] && Array.isArray(anchor) ? Math.hypot(...(anchor as number[])) : undefined;
}

type Placed = Pick<System, "particleCount" | "nodeCount" | "pose" | "velocity" | "inverseMass">;

/** Takes an engine's numbers for a node. Ours stands at its centre of mass. */
export function placeNode(
  system: Placed,
  node: number,
  layout: WorldInfo["layout"],
  centre: Vec3 | null,
  numbers: Float64Array,
  at: number,
): void {
  const { pose, velocity } = system;
  const isFlat = layout === "flat";
  const own = isFlat ? FLAT : SPATIAL;
  for (let axis = 0; axis < (isFlat ? 2 : 3); axis++) {
    pose[3 * node + axis] = numbers[at + own.position + axis];
    velocity[3 * node + axis] = numbers[at + own.velocity + axis];
  }
  system.inverseMass[node] = numbers[at + own.inverseMass];
  if (node < system.particleCount) return;
  const turn = orientationAt(system, node);
  const spin = angularAt(system, node);
  if (isFlat) {
    pose[turn + 2] = Math.sin(numbers[at + FLAT.angle] / 2);
    pose[turn + 3] = Math.cos(numbers[at + FLAT.angle] / 2);
    velocity[spin + 2] = numbers[at + FLAT.spin];
  } else {
    for (let part = 0; part < 4; part++) pose[turn + part] = numbers[at + SPATIAL.rotation + part];
    for (let axis = 0; axis < 3; axis++) velocity[spin + axis] = numbers[at + SPATIAL.spin + axis];
  }
  if (!centre) return;
  const offset = rotated(centre, pose, turn);
  for (let axis = 0; axis < (isFlat ? 2 : 3); axis++) pose[3 * node + axis] += offset[axis];
}

/** With no poses or velocities yet. */
function nodesOf(specs: readonly NodeSpec[], names: Names, dimension: 2 | 3): Nodes {
  const bodies = specs.flatMap(({ body }) => body ?? []);
  const { length: count } = specs;
  return {
    count,
    particleCount: count - bodies.length,
    names,
    pose: new Float64Array(3 * count + 4 * bodies.length),
    velocity: new Float64Array(3 * count + 3 * bodies.length),
    mass: Float64Array.from(specs, ({ mass }) => mass),
    inverseMass: new Float64Array(count),
    // A flat body has one inertia, about whichever axis.
    inverseInertia: Float64Array.from(
      bodies.flatMap(({ inertia }) => inertia.map((part) => 1 / (dimension === 2 ? inertia[2] : part))),
    ),
    radius: Float64Array.from(specs, ({ radius = 0, body }) =>
      body?.shape && "sphere" in body.shape ? body.shape.sphere : radius,
    ),
    // The engine does its own collisions.
    friction: new Float64Array(count),
    restitution: new Float64Array(count),
    group: new Float64Array(count),
    ghosts: new Set(),
    colors: new Map(specs.flatMap(({ color }, node) => (color ? [[node, color]] : []))),
    bodies: bodies.map(({ shape, outlines, motion, angularDrag }): Body =>
      shape
        ? { shape, motion, angularDrag }
        : { shape: { box: boundsOf(outlines) }, outlines, motion, angularDrag },
    ),
  };
}

/** The edges of the least box about the centre that holds them. */
function boundsOf(outlines: readonly Outline[]): Vec3 {
  let half = ZERO;
  for (const outline of outlines) {
    const [points, radius] =
      "ball" in outline
        ? [[outline.at], outline.ball]
        : "line" in outline
          ? [outline.line, outline.radius]
          : ["polygon" in outline ? outline.polygon : outline.corners, 0];
    for (const point of points) {
      const reach = (axis: number): number => Math.max(half[axis], Math.abs(point[axis]) + radius);
      half = [reach(0), reach(1), reach(2)];
    }
  }
  return [2 * half[0], 2 * half[1], 2 * half[2]];
}

function compile(
  { type, ...keys }: Readonly<Record<string, unknown>>,
  start: InitialState,
): { kind: number; params: readonly number[] } {
  const kind = findKind(String(type), "bodies");
  // An engine runs on with values that a scene would be refused for, so they are not checked.
  const defaults = { axis: [0, 0, 1], damping: type === "spring" ? 0 : undefined };
  return { kind, params: KINDS[kind].compile({ ...defaults, ...keys }, start) };
}

/**
 * A thing's label, or a prefix and its place among those with that prefix. Things that share a label are `label[0]`,
 * `label[1]` and so on. No id changes when more things come.
 */
function idsOf<Thing extends { readonly label?: string }>(
  things: readonly Thing[],
  atStart: number,
  taken: Set<string>,
  prefixOf: (thing: Thing) => string,
): string[] {
  const [uses, places] = [new Map<string, number>(), new Map<string, number>()];
  const next = (counts: Map<string, number>, key: string): number =>
    counts.set(key, (counts.get(key) ?? -1) + 1).get(key) ?? 0;
  const labels = things.slice(0, atStart).flatMap(({ label }) => label ?? []);
  const shared = new Set(labels.filter((label) => next(uses, label) > 0));
  uses.clear();
  return things.map((thing) => {
    const { label } = thing;
    const stem = label ?? prefixOf(thing) + next(places, prefixOf(thing));
    if (label !== undefined) next(places, prefixOf(thing));
    let id = stem;
    if (!shared.has(stem) && !taken.has(stem)) next(uses, stem);
    else
      do id = `${stem}[${next(uses, stem)}]`;
      while (taken.has(id));
    taken.add(id);
    return id;
  });
}
