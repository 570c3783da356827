// Finds what falls through something under it, or flies through what it should hit, by following each frame's motion in a straight line.
import { Attachment } from "../../constraints/attachment";
import { ConstraintState, endsOf } from "../../constraints/system";
import { encloses } from "../../math/polygon";
import {
  addScaled,
  dot,
  magnitude,
  normalised,
  scaled,
  subtract,
  vectorAt,
  ZERO,
  type Vec3,
} from "../../math/vec3";
import { Vector } from "../../math/vector";
import type { Solver } from "../../solver/solver";
import { Hanging } from "../hanging";
import { isLink } from "../structure";
import { frameWork } from "../work";

/** A point or a link went through a sphere or a body of another part. */
export interface Crossing {
  /** One node, or the two ends of a link. */
  readonly nodes: readonly number[];
  readonly solid: number;
  /** The side that was loose and on its way: the solid, or the first of the nodes. */
  readonly faller: number;
  readonly frame: number;
  /** The way that it went: down, or any way if the two should have collided. */
  readonly direction: Vec3;
}

/** A link between two beads cuts a little into the sphere that they lie on. It is through when it reaches this core. */
const CORE = 0.8;
const MOST_SAMPLES = 32;

interface Pair {
  readonly nodes: readonly number[];
  /** -1 for a node by itself. */
  readonly link: number;
  readonly solid: number;
  /** From the solid's centre to its furthest point. */
  readonly reach: number;
}

export class Crossings {
  /** The first of each part. */
  readonly found: Crossing[] = [];
  private readonly pairs: Pair[] = [];
  private readonly previous: Float64Array;
  private readonly down: Vec3;
  private readonly hanging: Hanging;

  constructor(private readonly solver: Solver) {
    const { model, system, contacts } = solver;
    const { radius, particleCount } = model.nodes;
    this.previous = system.pose.slice();
    this.down = normalised(model.world?.gravity ?? ZERO);
    const hanging = (this.hanging = new Hanging(solver));
    const all = [...radius.keys()];
    const solids = all.filter((node) => radius[node] > 0 || node >= particleCount);
    const links = [...hanging.constraints].filter((c) => isLink(system, c));
    const isCheap = solids.length * (all.length + links.length) < 5 * frameWork(model) + 5000;
    if (!isCheap || solids.length === 0) return;
    const things = [
      ...all.map((node) => ({ nodes: [node], link: -1 })),
      ...links.map((link) => ({ nodes: [...endsOf(system, link)], link })),
    ];
    for (const solid of solids) {
      const reach = radius[solid] || magnitude(contacts.point.boxOf(solid) ?? ZERO) / 2;
      for (const { nodes, link } of things) {
        const isApart = nodes.every((node) => hanging.group[node] !== hanging.group[solid]);
        if (isApart && [solid, nodes[0]].some((node) => this.isLoose(node)))
          this.pairs.push({ nodes, link, solid, reach });
      }
    }
  }

  /** At the end of a frame. */
  take(frame: number): void {
    const { system, life, model } = this.solver;
    const { group } = this.hanging;
    for (const pair of this.pairs) {
      const { nodes, link, solid } = pair;
      if (!this.isNear(pair) || (link >= 0 && life[link] !== ConstraintState.active)) continue;
      const travel = subtract(this.offset(nodes[0], solid, 1), this.offset(nodes[0], solid, 0));
      const descent = dot(travel, this.down) / magnitude(travel);
      const falls = Math.abs(descent) > 0.5;
      const shouldCollide =
        model.world?.collisions &&
        [solid, ...nodes].every((node) => node < system.particleCount && model.nodes.radius[node] > 0);
      const faller = (falls ? descent > 0 : this.isLoose(nodes[0])) ? nodes[0] : solid;
      const direction = falls ? this.down : scaled(normalised(travel), faller === solid ? -1 : 1);
      const isKnown = this.found.some((other) => group[other.faller] === group[faller]);
      if (!(falls || shouldCollide) || !this.isLoose(faller) || isKnown || this.isInside(pair, 0)) continue;
      const samples = Math.min(MOST_SAMPLES, Math.ceil((8 * magnitude(travel)) / pair.reach));
      for (let sample = 1; sample <= samples; sample++) {
        if (!this.isInside(pair, sample / samples)) continue;
        this.found.push({ nodes, solid, faller, frame, direction });
        break;
      }
    }
    if (this.pairs.length > 0) this.previous.set(system.pose);
  }

  private isLoose(node: number): boolean {
    return this.solver.model.nodes.inverseMass[node] > 0 && !this.hanging.has(node);
  }

  /** Whether the box around its ends, before and after, meets the solid's. Most pairs end here, so it allocates nothing. */
  private isNear({ nodes, solid, reach }: Pair): boolean {
    const { pose } = this.solver.system;
    const { previous } = this;
    for (let axis = 0; axis < 3; axis++) {
      const a = 3 * nodes[0] + axis;
      const b = 3 * nodes[nodes.length - 1] + axis;
      const now = pose[3 * solid + axis];
      const then = previous[3 * solid + axis];
      if (Math.min(pose[a] - now, pose[b] - now, previous[a] - then, previous[b] - then) > reach)
        return false;
      if (Math.max(pose[a] - now, pose[b] - now, previous[a] - then, previous[b] - then) < -reach)
        return false;
    }
    return true;
  }

  /** From the solid to a node, at this share of the frame. */
  private offset(node: number, solid: number, time: number): Vec3 {
    const [before, after] = [this.previous, this.solver.system.pose].map((pose) =>
      subtract(vectorAt(pose, node), vectorAt(pose, solid)),
    );
    return addScaled(before, subtract(after, before), time);
  }

  /** By its point that is nearest to the solid's centre. */
  private isInside({ nodes, solid, reach }: Pair, time: number): boolean {
    const { system, contacts } = this.solver;
    const [a, b = a] = nodes.map((node) => this.offset(node, solid, time));
    const along = subtract(b, a);
    const nearest = addScaled(a, along, Math.min(1, Math.max(0, -dot(a, along) / dot(along, along) || 0)));
    const box = contacts.point.boxOf(solid);
    if (!box) return magnitude(nearest) < CORE * reach;
    const { orientation } = new Attachment().load(system, solid, system.pose);
    const local = new Vector().read(nearest).unrotate(orientation).toVec3();
    const [part] = this.solver.model.nodes.bodies[solid - system.particleCount].outlines ?? [];
    if (part && "polygon" in part) return encloses(part.polygon, local);
    return local.every((part, axis) => axis >= system.dimension || 2 * Math.abs(part) < box[axis]);
  }
}
