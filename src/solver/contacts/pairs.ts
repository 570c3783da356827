/**
 * Finds what collides under "all". Two things meet if they are within a margin of each other at the start of the substep,
 * or where they are headed. So what is clear at both has passed through, as in an engine with no continuous collisions.
 */
import { orientationAt, type System } from "../../constraints/system";
import { magnitude, norm, subtract, type Vec3 } from "../../math/vec3";
import { Vector } from "../../math/vector";
import { ONLY_POINT } from "../../model/contact-ids";
import type { Model } from "../../model/model";
import { divergenceBound } from "../outcome";
import type { Schedule } from "../schedule";
import { ContactPoint, WHOLE, newTouch, type Touch } from "./contact-point";
import { Placed, meetHulls, meetSegment } from "./hulls";
import { Neighbours } from "./neighbours";
import type { Shape } from "./shapes";
import { Side } from "./side";

/** A pair's margin is this share of the smaller one's size: a radius, or half of a hull's thickness or a link's length. */
const MARGIN = 0.2;
/** What goes further in a substep than this many times its reach is looked for only where it is headed. */
const MOST_SWEPT = 2;
/** Two that start within this share of the margin rest on each other. */
const RESTING = 0.1;

const LINK: Shape = {
  pieces: [{ from: [0, 0, 0], to: [0, 0, 0] }],
  corners: [],
  faces: [],
  radius: 0,
  reach: 0,
  thickness: 0,
};

export class Pairs {
  /** Of each collider, nodes first: its side, its two nodes, which may be one, and its size. */
  private readonly sides: Int32Array;
  private readonly nodes: Int32Array;
  private readonly size: Float64Array;
  private readonly neighbours: Neighbours;
  private readonly touch = newTouch();
  private readonly link = new Side();
  private readonly firstNormal = new Vector();
  /** The start of the substep, and where it is headed. */
  private poses: readonly Float64Array[] = [];
  private readonly placed = new Map<number, Placed[]>();
  private extra = 0;
  /** The most that the pair at hand can come nearer in the substep. */
  private closing = 0;

  constructor(
    private readonly model: Model,
    private readonly system: System,
    readonly schedule: Schedule,
    private readonly point: ContactPoint,
    private readonly found: (touch: Touch, point: number) => void,
  ) {
    const { nodeCount, ends, endStart } = system;
    const links = schedule.positional.filter((c) => model.constraints.collides[c] === 1);
    const count = nodeCount + links.length;
    this.sides = Int32Array.from({ length: count }, (_, i) =>
      i < nodeCount ? i : nodeCount + links[i - nodeCount],
    );
    this.nodes = Int32Array.from({ length: 2 * count }, (_, at) =>
      at < 2 * nodeCount ? at >> 1 : ends[endStart[links[(at >> 1) - nodeCount]] + (at % 2)],
    );
    this.size = new Float64Array(count);
    this.neighbours = new Neighbours(count, system.dimension, (a, b) => this.mayCollide(a, b));
  }

  /** `extra` widens every margin. */
  find(start: Float64Array, ahead: Float64Array, extra: number): void {
    [this.poses, this.extra] = [[start, ahead], extra];
    this.placed.clear();
    this.bound(start, ahead);
    let done = 0;
    this.neighbours.forEachOverlap((a, b) => {
      // Those before a will not come again, and a crowd of them would outlive the cheap collections of garbage.
      for (; done < a && this.placed.size > 0; done++) this.placed.delete(done);
      this.meet(a, b);
    });
  }

  /** Puts a sphere round each collider. */
  private bound(start: Float64Array, ahead: Float64Array): void {
    const { model, system, size } = this;
    const { centres, reach, travel } = this.neighbours;
    let least = Infinity;
    for (let i = 0; i < reach.length; i++) {
      if (i < system.nodeCount) this.boundNode(i, start, ahead);
      else this.boundLink(i, start, ahead);
      if (reach[i] > 0) least = Math.min(least, reach[i]);
      const way = from.subtract(to).length();
      const isSwept = way <= MOST_SWEPT * reach[i];
      to.add(from, isSwept ? 1 / 2 : 0).write(centres, 3 * i);
      reach[i] += MARGIN * size[i] + (isSwept ? way / 2 : 0) + this.extra / 2;
      travel[i] += way;
    }
    const bound = divergenceBound(model);
    for (let i = 0; i < reach.length; i++) {
      // What has diverged would all share one cell, where every pair is tried.
      const isSound = norm(centres[3 * i], centres[3 * i + 1], centres[3 * i + 2]) + reach[i] + least < bound;
      // A reach of 0 is left out, and each size has a grid of its own.
      reach[i] = isSound && !model.nodes.ghosts.has(i) ? Math.max(reach[i], least / 4) : 0;
    }
  }

  /** These two leave its middle at both times in `from` and `to`, and in `travel` how much further any point of it goes. */
  private boundNode(node: number, start: Float64Array, ahead: Float64Array): void {
    const { reach, travel } = this.neighbours;
    const [shape, radius] = [this.point.shapeOf(node), this.model.nodes.radius[node]];
    this.size[node] = radius + shape.thickness;
    reach[node] = radius + shape.radius + shape.reach;
    from.read(start, 3 * node);
    to.read(ahead, 3 * node);
    // A unit quaternion changes by at least half of what it does to a unit vector.
    let change = 0;
    for (let part = 0, at = orientationAt(this.system, node); shape.reach > 0 && part < 4; part++)
      change += Math.abs(ahead[at + part] - start[at + part]);
    travel[node] = 2 * change * shape.reach;
  }

  private boundLink(i: number, start: Float64Array, ahead: Float64Array): void {
    const { system, link } = this;
    const { reach, travel } = this.neighbours;
    const [c, radii] = [this.sides[i] - system.nodeCount, this.model.nodes.radius];
    link.loadLink(system, c, radii, start);
    from
      .copy(link.from)
      .add(link.to)
      .scale(1 / 2);
    span.copy(link.to).subtract(link.from);
    link.loadLink(system, c, radii, ahead);
    const half = to.copy(link.to).subtract(link.from).length() / 2;
    travel[i] = span.subtract(to).length() / 2;
    reach[i] = half + link.largestRadius;
    this.size[i] = Math.max(half, link.largestRadius);
    to.copy(link.from)
      .add(link.to)
      .scale(1 / 2);
  }

  /** Not if nothing can move, nor if a node of one is a node of the other, is tied to one, or is in its group. */
  private mayCollide(a: number, b: number): boolean {
    const { nodes, schedule } = this;
    const { nodeCount, dimension } = this.system;
    const { group, inverseMass } = this.model.nodes;
    // Two links in a plane meet only where one's end does.
    if (dimension === 2 && a >= nodeCount && b >= nodeCount) return false;
    let moves = false;
    for (let i = 2 * a; i < 2 * a + (a < nodeCount ? 1 : 2); i++) {
      for (let j = 2 * b; j < 2 * b + (b < nodeCount ? 1 : 2); j++) {
        if (nodes[i] === nodes[j] || (group[nodes[i]] !== 0 && group[nodes[i]] === group[nodes[j]]))
          return false;
        if (schedule.areTied(Math.min(nodes[i], nodes[j]), Math.max(nodes[i], nodes[j]))) return false;
        moves ||= inverseMass[nodes[i]] + inverseMass[nodes[j]] > 0;
      }
    }
    return moves;
  }

  private shapeOf(i: number): Shape {
    return i < this.system.nodeCount ? this.point.shapeOf(i) : LINK;
  }

  /** A is the round one, or the smaller hull. */
  private meet(a: number, b: number): void {
    const { touch, size, sides } = this;
    const [shapeA, shapeB] = [this.shapeOf(a), this.shapeOf(b)];
    const isHull = shapeB.faces.length > 0;
    if (shapeA.faces.length > 0 && (!isHull || shapeB.reach < shapeA.reach)) return this.meet(b, a);
    const margin = this.extra + MARGIN * Math.min(size[a] || size[b], size[b] || size[a]);
    this.closing = this.neighbours.travel[a] + this.neighbours.travel[b];
    touch.side = sides[a];
    touch.other = sides[b];
    if (shapeA.faces.length > 0) return this.meetHulls(a, b, margin);

    const count = shapeA.pieces.length * (isHull ? 1 : shapeB.pieces.length);
    shapeA.pieces.forEach(({ to: isSegment }, piece) => {
      touch.piece = piece;
      if (isHull && isSegment) return this.meetSegment(a, b, margin);
      if (isHull) return this.meetRound(WHOLE, count > 1 ? piece : ONLY_POINT, margin);
      shapeB.pieces.forEach(({ to }, other) => {
        if (!(isSegment && to && this.system.dimension === 2))
          this.meetRound(other, count > 1 ? piece * shapeB.pieces.length + other : ONLY_POINT, margin);
      });
    });
  }

  /** A segment counts only between its ends, where it has balls of its own. */
  private meetRound(otherPiece: number, number: number, margin: number): void {
    const { touch, point, firstNormal } = this;
    touch.otherPiece = otherPiece;
    touch.hint.set(0, 0, 0);
    const { a, b, normal, depth: before } = point.load(touch, this.poses[0]);
    const wasNear = a.isInside && b.isInside && before >= -margin;
    if (before < -margin - this.closing) return;
    // Two with no thickness have no side to be on once they touch.
    if (otherPiece !== WHOLE && a.radius + b.radius === 0) return;
    const hint = to.copy(firstNormal.copy(normal));
    if (otherPiece === WHOLE) hint.unrotate(b.first.orientation);
    const { depth } = point.load(touch, this.poses[1]);
    if (!wasNear && !(a.isInside && b.isInside && depth >= -margin)) return;
    const hasPassed = depth <= 0 && before < -RESTING * margin && normal.dot(firstNormal) <= 0;
    if (hasPassed) return;
    // A wide search is for a solve that goes far, and round things.
    if (this.extra === 0 || a.radius === 0) touch.hint.copy(hint);
    this.found(touch, number);
  }

  private meetSegment(a: number, b: number, margin: number): void {
    const { touch, point, poses } = this;
    const hull = this.place(b);
    const meetIn = (time: 0 | 1, within: number): ReturnType<typeof meetSegment> => {
      touch.otherPiece = 0;
      const side = point.load(touch, poses[time]).a;
      return meetSegment(side.from.toVec3(), side.to.toVec3(), side.largestRadius, hull[time], within);
    };
    // The start knows best from which side they meet.
    const later = meetIn(1, margin);
    const earlier = meetIn(0, margin + (later.length > 0 ? this.closing : 0));
    const others = later.filter(({ piece, normal }) =>
      earlier.every((one) => one.piece !== piece && magnitude(subtract(one.normal, normal)) < Math.SQRT2),
    );
    for (const { piece, normal } of [...earlier, ...others]) {
      touch.otherPiece = piece;
      touch.hint.read(normal);
      if (this.isNear(margin)) this.found(touch, this.shapeOf(a).corners.length + piece);
    }
  }

  /** A point has the number of A's nearest corner, so it lasts whichever hull's face it is found on. */
  private meetHulls(a: number, b: number, margin: number): void {
    const { touch } = this;
    const { corners } = this.place(a)[1];
    const taken = new Set<number>();
    for (const { piece, otherPiece, hint, point } of meetHulls(this.place(a), this.place(b), margin)) {
      Object.assign(touch, { piece, otherPiece }).hint.read(hint);
      if (!this.isNear(margin)) continue;
      const distances = corners.map((corner: Vec3) => magnitude(subtract(corner, point)));
      let number = distances.indexOf(Math.min(...distances));
      while (taken.has(number)) number += corners.length;
      taken.add(number);
      this.found(touch, number);
    }
  }

  private isNear(margin: number): boolean {
    return this.poses.some((pose) => this.point.load(this.touch, pose).depth >= -margin);
  }

  private place(node: number): Placed[] {
    const placed =
      this.placed.get(node) ??
      this.poses.map((pose) => new Placed(this.shapeOf(node), node, pose, orientationAt(this.system, node)));
    this.placed.set(node, placed);
    return placed;
  }
}

const [from, to, span] = [new Vector(), new Vector(), new Vector()];
