import { Attachment } from "../constraints/attachment";
import { endsOf } from "../constraints/system";
import { vectorAt, ZERO, dot, magnitude, normalised, type Vec3 } from "../math/vec3";
import type { Solver } from "../solver/solver";
import { freeEndsOf, groupsOf, holdingConstraints, keepsTogether } from "./structure";

/** Which nodes hang from which pins. */
export class Hanging {
  /** The free nodes that constraints tie to a pin. */
  readonly nodes: number[] = [];
  readonly constraints: Int32Array;
  readonly group: Int32Array;
  private readonly pinsOf = new Map<number, Set<number>>();
  private readonly down: Vec3;

  constructor(solver: Solver) {
    const { system, model } = solver;
    this.down = normalised(model.world?.gravity ?? ZERO);
    this.constraints = holdingConstraints(solver);
    const tying = this.constraints.filter((c) => keepsTogether(system, c));
    const ties = Array.from(tying, (c) => endsOf(system, c));
    this.group = groupsOf(
      system.nodeCount,
      Array.from(tying, (c) => freeEndsOf(system, c)),
    );
    for (const ends of ties) {
      const free = ends.find((node) => system.inverseMass[node] > 0);
      for (const pin of ends) {
        if (free === undefined || system.inverseMass[pin] > 0) continue;
        this.pinsOf.set(this.group[free], (this.pinsOf.get(this.group[free]) ?? new Set<number>()).add(pin));
      }
    }
    this.group.forEach((group, node) => this.pinsOf.has(group) && this.nodes.push(node));
  }

  /** Whether there is a sag to speak of. */
  get sags(): boolean {
    return this.nodes.length > 0 && magnitude(this.down) > 0;
  }

  has(node: number): boolean {
    return this.pinsOf.has(this.group[node]);
  }

  /** For each node, its depth under the highest pin that it hangs from. 0 for those that do not hang. */
  depths(pose: Float64Array): Float64Array {
    const level = (node: number): number => dot(vectorAt(pose, node), this.down);
    const top = new Map<number, number>();
    for (const [group, pins] of this.pinsOf)
      top.set(
        group,
        [...pins].reduce((highest, pin) => Math.min(highest, level(pin)), Infinity),
      );
    return Float64Array.from(this.group, (group, node) => level(node) - (top.get(group) ?? level(node)));
  }

  /** The nodes that are tied to this one, with their pins. */
  partOf(node: number): number[] {
    const tied = [...this.group.keys()].filter((other) => this.group[other] === this.group[node]);
    return [...tied, ...(this.pinsOf.get(this.group[node]) ?? [])];
  }

  /** Marks the nodes that will not fall for ever. With collisions, any that has not yet fallen past the rest. */
  heldUp({ model, system, contacts }: Solver): Uint8Array {
    const { world, yDown, nodes } = model;
    const lands = world?.ground && this.down[1] * (yDown ? 1 : -1) > 0;
    const levels = Float64Array.from(this.group, (_, node) => dot(vectorAt(system.pose, node), this.down));
    const isFixture = (node: number): boolean => nodes.inverseMass[node] === 0 || this.has(node);
    const undersideOf = (node: number): number => {
      const { corners, radius } = contacts.point.shapeOf(node);
      const body = new Attachment().load(system, node, system.pose);
      const ends = corners.map((corner) => dot(body.attach(corner).point.toVec3(), this.down));
      return Math.max(...ends) + radius + nodes.radius[node];
    };
    const bottom = levels.reduce(
      (most, _, node) => (world?.collisions && isFixture(node) ? Math.max(most, undersideOf(node)) : most),
      -Infinity,
    );
    const held = new Set<number>();
    levels.forEach((level, node) => {
      const isCaught = (lands || level < bottom) && !nodes.ghosts.has(node);
      if (isCaught || isFixture(node) || magnitude(this.down) === 0) held.add(this.group[node]);
    });
    return Uint8Array.from(this.group, (group) => (held.has(group) ? 1 : 0));
  }

  lowest(depths: Float64Array): number {
    return this.nodes.reduce((lowest, node) => (depths[node] > depths[lowest] ? node : lowest));
  }
}
