import type { System } from "../../constraints/system";
import { norm } from "../../math/vec3";
import type { Model } from "../../model/model";
import { divergenceBound } from "../outcome";
import type { Schedule } from "../schedule";
import { GROUND, NO_CORNER, ContactPoint } from "./contact-point";
import { SpatialHash } from "./spatial-hash";

// A contact must be known before the passes push its two sides together, so each is looked for with a margin.
/** The ground's: this share of the scene's size, and this many substeps of the fastest node's travel. */
const GROUND_MARGIN = 0.01;
const GROUND_SUBSTEPS = 2;
/** A sphere's: this share of its radius, and its own travel in a substep up to another share. */
const SPHERE_MARGIN = 0.1;
const SPHERE_TRAVEL = 0.5;

/** A normal, and up to two directions of friction. */
const ROWS_PER_CONTACT = 3;
/** As `corner` holds 16 bits. */
const MOST_CORNERS = 32768;

/** The contacts of one substep, as columns: those with the ground first, then the pairs, each by node. */
export class Contacts {
  count = 0;
  node = new Int32Array(0);
  /** The higher node of a pair, or `GROUND`. */
  other = new Int32Array(0);
  /** Which of a box's or a polygon's corners, or `NO_CORNER`. */
  corner = new Int16Array(0);
  /** λ, summed over this substep's passes. Never below 0. */
  lambda = new Float64Array(0);
  /** How fast the two sides were closing when the contact was found. */
  approach = new Float64Array(0);
  /** What the method keeps for their rows: `stride` numbers for each contact. */
  kept = new Float64Array(0);
  readonly stride: number;
  /** For each contact that kept something when the last substep ended, its id and those numbers. Never changed in place. */
  memory?: Float64Array;

  readonly point: ContactPoint;
  private hash?: SpatialHash;

  constructor(
    readonly model: Model,
    readonly system: System,
    perRow = 0,
  ) {
    this.stride = ROWS_PER_CONTACT * perRow;
    this.point = new ContactPoint(model, system);
  }

  clear(): void {
    this.count = 0;
  }

  /** Lists what touches or nearly does in the system's pose. `extra` widens every margin. */
  find(schedule: Schedule, extra = 0): void {
    this.clear();
    if (this.model.world?.ground) this.findOnGround(extra);
    if (this.model.world?.collisions) this.findPairs(schedule, extra);
    if (this.memory) this.recall(this.memory);
  }

  /** The same for the same two sides, in every substep. */
  idOf(contact: number): number {
    const side =
      this.other[contact] === GROUND ? this.corner[contact] + 1 : MOST_CORNERS + 1 + this.other[contact];
    return this.node[contact] * (MOST_CORNERS + 1 + this.system.nodeCount) + side;
  }

  keptFor(contact: number): Float64Array {
    return this.kept.subarray(contact * this.stride, (contact + 1) * this.stride);
  }

  /** At the end of a substep. A contact that the next one finds again starts with what it keeps now. */
  remember(): void {
    if (this.stride === 0) return;
    const memory = new Float64Array(this.count * (1 + this.stride));
    let length = 0;
    for (let contact = 0; contact < this.count; contact++) {
      const kept = this.keptFor(contact);
      if (kept.every((number) => number === 0)) continue;
      memory[length] = this.idOf(contact);
      memory.set(kept, length + 1);
      length += 1 + this.stride;
    }
    this.memory = length > 0 ? memory.slice(0, length) : undefined;
  }

  private recall(memory: Float64Array): void {
    const places = new Map<number, number>();
    for (let at = 0; at < memory.length; at += 1 + this.stride) places.set(memory[at], at + 1);
    for (let contact = 0; contact < this.count; contact++) {
      const at = places.get(this.idOf(contact));
      if (at !== undefined) this.kept.set(memory.subarray(at, at + this.stride), contact * this.stride);
    }
  }

  /** How a contact stands in the system's pose. The object is reused. */
  pointOf(contact: number): ContactPoint {
    return this.point.load(this.node[contact], this.other[contact], this.corner[contact]);
  }

  nodesOf(contact: number): number[] {
    return this.other[contact] === GROUND ? [this.node[contact]] : [this.node[contact], this.other[contact]];
  }

  titleOf(contact: number): string {
    const [name, other] = this.nodesOf(contact).map((node) => this.model.nodes.names.at(node));
    if (other !== undefined) return `${name} against ${other}`;
    const corner = this.corner[contact];
    return `${name}${corner === NO_CORNER ? "" : `'s corner ${corner}`} on the ground`;
  }

  private add(node: number, other: number, corner: number): void {
    if (this.count === this.node.length) this.grow();
    const contact = this.count++;
    this.node[contact] = node;
    this.other[contact] = other;
    this.corner[contact] = corner;
    this.lambda[contact] = 0;
    if (this.stride > 0) this.kept.fill(0, contact * this.stride, this.count * this.stride);
    const point = this.pointOf(contact);
    this.approach[contact] = -point.velocity().dot(point.normal);
  }

  /** Typed columns lie outside the heap, which millions of contacts would exhaust. */
  private grow(): void {
    const length = Math.max(64, 2 * this.count);
    const moved = <Column extends Int16Array | Int32Array | Float64Array>(
      from: Column,
      to: Column,
    ): Column => {
      to.set(from);
      return to;
    };
    this.node = moved(this.node, new Int32Array(length));
    this.other = moved(this.other, new Int32Array(length));
    this.corner = moved(this.corner, new Int16Array(length));
    this.lambda = moved(this.lambda, new Float64Array(length));
    this.approach = moved(this.approach, new Float64Array(length));
    this.kept = moved(this.kept, new Float64Array(length * this.stride));
  }

  private speedOf(node: number): number {
    const { velocity } = this.system;
    return norm(velocity[3 * node], velocity[3 * node + 1], velocity[3 * node + 2]);
  }

  private findOnGround(extra: number): void {
    const { model, system, point } = this;
    const { nodeCount, inverseMass } = system;
    let fastest = 0;
    for (let node = 0; node < nodeCount; node++) fastest = Math.max(fastest, this.speedOf(node));
    const margin = extra + GROUND_MARGIN * model.size + GROUND_SUBSTEPS * system.h * fastest;

    for (let node = 0; node < nodeCount; node++) {
      if (inverseMass[node] === 0) continue;
      if (!point.boxOf(node)) {
        if (point.sphereDepth(node) >= -margin) this.add(node, GROUND, NO_CORNER);
        continue;
      }
      for (let corner = 0; corner < point.cornerCount(node); corner++) {
        if (point.load(node, GROUND, corner).depth >= -margin) this.add(node, GROUND, corner);
      }
    }
  }

  private findPairs(schedule: Schedule, extra: number): void {
    const { pose, particleCount, inverseMass, dimension, h } = this.system;
    const { radius } = this.model.nodes;
    const bound = divergenceBound(this.model);
    const hash = (this.hash ??= new SpatialHash(particleCount, dimension));
    for (let node = 0; node < particleCount; node++) {
      const travel = Math.min(h * this.speedOf(node), SPHERE_TRAVEL * radius[node]);
      // Particles that have diverged would all share one cell, where every pair is tried.
      const collides =
        radius[node] > 0 && norm(pose[3 * node], pose[3 * node + 1], pose[3 * node + 2]) < bound;
      hash.reach[node] = collides ? (1 + SPHERE_MARGIN) * radius[node] + travel + extra / 2 : 0;
    }
    hash.forEachOverlap(pose, (a, b) => {
      if (inverseMass[a] + inverseMass[b] > 0 && !schedule.areTied(a, b)) this.add(a, b, NO_CORNER);
    });
  }
}
