import { color, max, median, min, range, sum } from "d3";
import { distanceBetween, magnitude, normalised, type Vec3 } from "../../src/math/vec3";
import {
  Names,
  covers,
  findAny,
  nameOfAny,
  partsOfContact,
  sideName,
  type AnyItem,
  type Sided,
  type Topology,
  type KindInfo,
} from "../../src/protocol";

const SAMPLES = 500;
/** How many times as wide as all that moves a static body is before it counts as scenery. */
const VAST = 2.5;
const known = new WeakMap<Topology, TopologyInfo>();

/** What the stage works out once about a topology. */
export class TopologyInfo {
  readonly nodeNames: Names;
  readonly constraintNames: Names;
  private readonly sided: Sided;
  /** A typical distance between neighbours, which sets the size of marks. */
  readonly spacing: number;
  /** True where links run all ways, as in a cloth, and not in chains. */
  readonly mesh: boolean;
  /** True if any node has a size of its own. */
  readonly hasSolids: boolean;
  /** The mass that is drawn at the usual size. */
  readonly typicalMass: number;
  /** True if a particle is so much heavier than that as to be drawn far larger. */
  readonly hasLoad: boolean;
  /** Where slack ropes hang to. */
  readonly down: Vec3;
  /** The user's colours, parsed: whatever else the text says never reaches an attribute. */
  readonly colors = new Map<number, string>();
  /** For each node, which soft body it is in, or -1. A soft body is a constraint with more than two ends, but no angle. */
  readonly softBody: Int16Array;
  /** 1 for each of a builder's tethers, written out or not. They are no part of the scene's shape. */
  readonly tethers: Uint8Array;
  readonly tetherCount: number;
  /** The constraints that have one. */
  readonly motors: number[] = [];
  /** Static bodies that are far larger than all that moves, or have no shape. The camera does not frame them whole. */
  readonly scenery: Set<number>;
  private incidence?: { start: Int32Array; constraints: Int32Array };

  static of(topology: Topology): TopologyInfo {
    let info = known.get(topology);
    if (!info) known.set(topology, (info = new TopologyInfo(topology)));
    return info;
  }

  private constructor(private readonly topology: Topology) {
    const { world, yDown, mass, inverseMass, particleCount } = topology;
    this.nodeNames = new Names(topology.nodeNames);
    this.constraintNames = new Names(topology.constraintNames);
    const [nodes, constraints] = [this.nodeNames, this.constraintNames].map((names) => ({
      count: names.count,
      names,
    }));
    this.sided = { nodes, constraints, world };
    const isAngle = topology.kinds.map(({ mark }) => mark === "angle");
    let angles = 0;
    topology.kind.forEach((kind, c) => {
      if (isAngle[kind]) angles++;
      else if (topology.kinds[kind].hasMotor) this.motors.push(c);
    });
    this.tethers = tethersOf(topology);
    this.tetherCount = sum(this.tethers);
    this.spacing = typicalSpacing(topology, this.tethers);
    this.mesh = topology.constraintCount - this.tetherCount - angles > 1.3 * topology.nodeCount + 4;
    this.hasSolids = topology.bodies.length > 0 || topology.radius.some((radius) => radius > 0);
    this.typicalMass = typical(particleCount, (node) => (inverseMass[node] > 0 ? mass[node] : 0)) ?? 1;
    this.hasLoad = mass.some(
      (own, node) => node < particleCount && inverseMass[node] > 0 && own > 8 * this.typicalMass,
    );
    this.down = world && magnitude(world.gravity) > 0 ? normalised(world.gravity) : [0, yDown ? 1 : -1, 0];
    for (const [node, text] of topology.colors) {
      const parsed = color(text);
      if (parsed) this.colors.set(node, parsed.formatHex());
    }
    this.softBody = softBodies(topology, isAngle);
    this.scenery = sceneryOf(topology);
  }

  /** What was scenery stays so while a game's world grows, or the camera would leap to take it in. */
  keepScenery({ scenery, nodeNames }: TopologyInfo): void {
    for (const node of scenery) {
      const same = this.nodeNames.indexOf(nodeNames.at(node));
      if (this.topology.bodies[same - this.topology.particleCount]?.motion === "static")
        this.scenery.add(same);
    }
  }

  isScenery(node: number): boolean {
    return this.scenery.has(node);
  }

  nameOf(item: AnyItem): string {
    return nameOfAny(this.sided, item);
  }

  find(name: string): AnyItem | null {
    return findAny(this.sided, name);
  }

  /** A contact's sides by name. */
  sidesOf(id: number): string[] {
    const { side, other } = partsOfContact(this.sided, id);
    return [side, other].map((one) => sideName(this.sided, one));
  }

  /** Whether a breakpoint that is on `marked` stops at `item`. It may be on all points of two sides. */
  isCovered(item: AnyItem | null, marked: AnyItem | null): boolean {
    if (!item || item.sort !== marked?.sort) return false;
    return item.sort === "contact"
      ? covers(this.sided, marked.index, item.index)
      : item.index === marked.index;
  }

  endsOf(c: number): Int32Array {
    return this.topology.ends.subarray(this.topology.endStart[c], this.topology.endStart[c + 1]);
  }

  constraintsOn(node: number): Int32Array {
    const { start, constraints } = (this.incidence ??= incidence(this.topology));
    return constraints.subarray(start[node], start[node + 1]);
  }

  /** The nodes that two-ended constraints tie it to. */
  neighboursOf(node: number): number[] {
    return [...this.constraintsOn(node)]
      .filter((c) => !this.tethers[c])
      .map((c) => this.endsOf(c))
      .filter((ends) => ends.length === 2)
      .map(([a, b]) => (a === node ? b : a));
  }
}

/** The median of the positive values in a sample. */
function typical(count: number, valueAt: (index: number) => number): number | undefined {
  const values: number[] = [];
  for (let index = 0; index < count; index += Math.ceil(count / SAMPLES)) values.push(valueAt(index));
  return median(values.filter((value) => value > 0));
}

function tethersOf({ constraintNames, constraintCount }: Topology): Uint8Array {
  const tethers = new Uint8Array(constraintCount);
  let c = 0;
  for (const group of constraintNames) {
    if ("ids" in group) for (const id of group.ids) tethers[c++] = Number(/\.tether\[\d+\]$/.test(id));
    else tethers.fill(Number(group.prefix.endsWith(".tether")), c, (c += group.count));
  }
  return tethers;
}

function typicalSpacing(topology: Topology, tethers: Uint8Array): number {
  const { constraintCount, restLength, startPose, ends, endStart, size, nodeCount, dimension } = topology;
  const linked = typical(constraintCount, (c) =>
    tethers[c] ? 0 : restLength[c] || distanceBetween(startPose, ends[endStart[c]], ends[endStart[c] + 1]),
  );
  return linked ?? size / Math.max(1, nodeCount) ** (1 / dimension);
}

function sceneryOf({ bodies, particleCount, nodeCount, startPose, radius }: Topology): Set<number> {
  const isStatic = (node: number): boolean => bodies[node - particleCount]?.motion === "static";
  const widthOf = (node: number): number => {
    const shape = bodies[node - particleCount]?.shape;
    return shape && "box" in shape ? Math.max(...shape.box) : 2 * radius[node];
  };
  const fixed = range(particleCount, nodeCount).filter(isStatic);
  const others = fixed.length > 0 ? range(nodeCount).filter((node) => !isStatic(node)) : [];
  const sides = [0, 1, 2].map((axis) => {
    const reach = (node: number, sign: number): number =>
      startPose[3 * node + axis] + (sign * widthOf(node)) / 2;
    return (
      (max(others, (node) => reach(node, 1)) ?? Infinity) - (min(others, (node) => reach(node, -1)) ?? 0)
    );
  });
  const isBare = (node: number): boolean => bodies[node - particleCount].outlines?.length === 0;
  return new Set(
    fixed.filter((node) => isBare(node) || widthOf(node) > VAST * (Math.max(...sides) || Infinity)),
  );
}

function softBodies(
  { nodeCount, constraintCount, kind, ends, endStart }: Topology,
  isAngle: boolean[],
): Int16Array {
  const bodyOf = new Int16Array(nodeCount).fill(-1);
  let bodies = 0;
  for (let c = 0; c < constraintCount; c++) {
    if (endStart[c + 1] - endStart[c] <= 2 || isAngle[kind[c]]) continue;
    const members = ends.subarray(endStart[c], endStart[c + 1]);
    const body = bodyOf[members[0]] >= 0 ? bodyOf[members[0]] : bodies++ % 0x7fff;
    for (const node of members) bodyOf[node] = body;
  }
  return bodyOf;
}

function incidence({ nodeCount, constraintCount, ends, endStart }: Topology): {
  start: Int32Array;
  constraints: Int32Array;
} {
  const start = new Int32Array(nodeCount + 1);
  for (const node of ends) start[node + 1]++;
  for (let node = 0; node < nodeCount; node++) start[node + 1] += start[node];
  const next = start.slice();
  const constraints = new Int32Array(ends.length);
  for (let c = 0; c < constraintCount; c++) {
    for (let end = endStart[c]; end < endStart[c + 1]; end++) constraints[next[ends[end]]++] = c;
  }
  return { start, constraints };
}

const knownKinds = new WeakMap<Topology, KindInfo[]>();

export function kindsInUse(topology: Topology): KindInfo[] {
  const used = knownKinds.get(topology) ?? topology.kinds.filter((_, index) => topology.kind.includes(index));
  knownKinds.set(topology, used);
  return used;
}
