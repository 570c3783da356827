import { endsOf, type System } from "../../constraints/system";
import { norm } from "../../math/vec3";
import { Vector } from "../../math/vector";
import { GROUND, ONLY_POINT, contactId, contactName } from "../../model/contact-ids";
import type { Model } from "../../model/model";
import { displace } from "../displace";
import { divergenceBound } from "../outcome";
import type { Schedule } from "../schedule";
import { ContactPoint, newTouch, type Touch } from "./contact-point";
import { Pairs } from "./pairs";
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
/** Under "all", the last of what is kept for a contact: a projection's λ of friction, and the slide that is carried over. */
const [FRICTION, SLIDE] = [-6, -3];
/** The most slide that is carried over, as a share of the scene's size. */
const MOST_SLIDE = 1e-3;

/** What is remembered of a contact starts with its id and its λ. */
const HEAD = 2;
/** Side, other side, and the piece of each. */
const PARTS = 4;

/** The contacts of one substep, as columns: those with the ground first, then the pairs, each by node and then by link. */
export class Contacts {
  count = 0;
  /** The same for the same point of the same two sides, in every substep. */
  id = new Float64Array(0);
  /** λ, summed over this substep's passes. Never below 0. */
  lambda = new Float64Array(0);
  /** How fast the two sides were closing when the contact was found. */
  approach = new Float64Array(0);
  /** What the method keeps for their rows: `stride` numbers for each contact. */
  kept = new Float64Array(0);
  readonly stride: number;
  /** Whether friction is solved in the passes of every method, and holds without creep. */
  readonly grips: boolean;
  /** For each contact that pushed or kept something when the last substep ended: its id, λ, and what it kept. Never changed in place. */
  memory?: Float64Array;

  readonly point: ContactPoint;
  private parts = new Int32Array(0);
  /** As they were found. */
  private depth = new Float64Array(0);
  private notes = new Float64Array(0);
  private hints = new Float64Array(0);
  /** The pose at the start of the substep. */
  private start: Float64Array;
  private readonly touch = newTouch();
  private hash?: SpatialHash;
  private pairs?: Pairs;
  private ahead?: Float64Array;

  constructor(
    readonly model: Model,
    readonly system: System,
    private readonly perRow = 0,
  ) {
    this.grips = model.world?.collisions === "all";
    this.stride = ROWS_PER_CONTACT * perRow - (this.grips ? FRICTION : 0);
    this.point = new ContactPoint(model, system);
    this.start = system.pose;
  }

  clear(): void {
    this.count = 0;
  }

  /** Lists what touches or nearly does in the system's pose. `extra` widens every margin. */
  find(schedule: Schedule, extra = 0): void {
    this.findBetween(schedule, this.system.pose, this.system.pose, extra);
  }

  /** For a method that has not moved anything yet. */
  findAhead(schedule: Schedule): void {
    const { system } = this;
    if (!this.grips) return this.find(schedule);
    const pose = (this.ahead ??= new Float64Array(system.pose.length));
    pose.set(system.pose);
    displace({ ...system, pose }, system.velocity, system.h);
    this.findBetween(schedule, system.pose, pose);
  }

  /** One of the two poses is the system's. */
  findBetween(schedule: Schedule, start: Float64Array, ahead: Float64Array, extra = 0): void {
    const { model, system } = this;
    this.clear();
    this.start = start;
    if (model.world?.ground) this.findOnGround(extra);
    if (this.grips) {
      if (this.pairs?.schedule !== schedule)
        this.pairs = new Pairs(model, system, schedule, this.point, (touch, point) => this.add(touch, point));
      this.pairs.find(start, ahead, extra);
    } else if (model.world?.collisions) this.findSpheres(schedule, extra);
    if (this.memory && this.stride > 0) this.recall(this.memory);
  }

  keptFor(contact: number): Float64Array {
    return this.kept.subarray(contact * this.stride, (contact + 1) * this.stride);
  }

  /** Where in `kept` a projection has its λ of friction, a vector. */
  frictionAt(contact: number): number {
    return (contact + 1) * this.stride + FRICTION;
  }

  /** How far A has slid over B, right after `pointOf`. The vector is reused. */
  slideOf(contact: number): Vector {
    if (this.start === this.system.pose) return slide.set(0, 0, 0);
    const { normal } = this.point;
    const travel = this.point.travelSince(this.start);
    if (!this.grips) return travel;
    slide.read(this.kept, (contact + 1) * this.stride + SLIDE).add(travel);
    return slide.add(normal, -slide.dot(normal));
  }

  /** At the end of a substep. A contact that the next one finds again starts with what it keeps now. */
  remember(): void {
    const { stride, kept, count } = this;
    if (count === 0) return void (this.memory = undefined);
    if (this.notes.length < count * (HEAD + stride))
      this.notes = new Float64Array(2 * count * (HEAD + stride));
    const { notes } = this;
    let length = 0;
    for (let contact = 0; contact < count; contact++) {
      if (this.grips) this.carrySlide(contact);
      notes[length] = this.id[contact];
      let isEmpty = (notes[length + 1] = this.lambda[contact]) === 0;
      for (let i = 0; i < stride; i++)
        if ((notes[length + HEAD + i] = kept[contact * stride + i]) !== 0) isEmpty = false;
      if (!isEmpty) length += HEAD + stride;
    }
    this.memory = length > 0 ? notes.slice(0, length) : undefined;
  }

  /** By id, the λ of each contact that pushed when the last substep ended. */
  lastPushes(): Map<number, number> {
    const { memory = [], stride } = this;
    const pushes = new Map<number, number>();
    for (let at = 0; at < memory.length; at += HEAD + stride)
      if (memory[at + 1] > 0) pushes.set(memory[at], memory[at + 1]);
    return pushes;
  }

  /** Multiplies each λ that is remembered. */
  scaleMemory(factor: number): void {
    const { stride, perRow } = this;
    const isLambda = (slot: number): boolean =>
      slot === -1 || (slot >= 0 && slot < ROWS_PER_CONTACT * perRow && slot % perRow === 0);
    this.memory = this.memory?.map((number, at) =>
      isLambda((at % (HEAD + stride)) - HEAD) ? factor * number : number,
    );
  }

  /** What was found of a contact. The object is reused. */
  touchOf(contact: number, touch = this.touch): Touch {
    const { parts } = this;
    touch.side = parts[PARTS * contact];
    touch.other = parts[PARTS * contact + 1];
    touch.piece = parts[PARTS * contact + 2];
    touch.otherPiece = parts[PARTS * contact + 3];
    touch.hint.read(this.hints, 3 * contact);
    return touch;
  }

  /** How a contact stands in the system's pose. The object is reused. */
  pointOf(contact: number): ContactPoint {
    return this.point.load(this.touchOf(contact));
  }

  /** A, and then B or the ground. */
  sideOf(contact: number, which: 0 | 1): number {
    return this.parts[PARTS * contact + which];
  }

  /** A's, and then B's. */
  nodesOf(contact: number): number[] {
    return [
      ...nodesOfSide(this.system, this.sideOf(contact, 0)),
      ...nodesOfSide(this.system, this.sideOf(contact, 1)),
    ];
  }

  titleOf(contact: number): string {
    return contactName(this.model, this.id[contact]);
  }

  /**
   * The passes leave a little of a slide that friction should have stopped, and that would add up to a creep. So the next
   * substep mends it, but no more of it than one projection could: the rest is real sliding.
   */
  private carrySlide(contact: number): void {
    const { kept, lambda, model } = this;
    const at = this.frictionAt(contact);
    const point = lambda[contact] > 0 ? this.pointOf(contact) : null;
    const most = point ? point.friction * lambda[contact] * point.effectiveInverseMass(point.normal) : 0;
    const left = most > 0 ? this.slideOf(contact) : slide.set(0, 0, 0);
    kept.fill(0, at, at - FRICTION);
    if (left.length() > 0)
      left.addTo(
        kept,
        at + SLIDE - FRICTION,
        Math.min(1, Math.min(most, MOST_SLIDE * model.size) / left.length()),
      );
  }

  private recall(memory: Float64Array): void {
    const { stride, kept } = this;
    const places = new Map<number, number>();
    for (let at = 0; at < memory.length; at += HEAD + stride) places.set(memory[at], at + HEAD);
    for (let contact = 0; contact < this.count; contact++) {
      const at = places.get(this.id[contact]);
      for (let i = 0; at !== undefined && i < stride; i++) kept[contact * stride + i] = memory[at + i];
    }
  }

  private add(touch: Touch, number: number): void {
    const point = this.point.load(touch);
    // A link that is touched at its pin cannot give way.
    if (point.effectiveInverseMass(point.normal) === 0) return;
    if (this.count === this.id.length) this.grow();
    const [contact, { parts }] = [
      this.grips && point.friction === 0 ? this.placeByDepth(touch, point.depth) : this.count,
      this,
    ];
    this.count++;
    this.depth[contact] = point.depth;
    parts[PARTS * contact] = touch.side;
    parts[PARTS * contact + 1] = touch.other;
    parts[PARTS * contact + 2] = touch.piece;
    parts[PARTS * contact + 3] = touch.otherPiece;
    touch.hint.write(this.hints, 3 * contact);
    this.id[contact] = contactId(this.model, touch.side, touch.other, number);
    this.lambda[this.count - 1] = 0;
    if (this.stride > 0) this.kept.fill(0, (this.count - 1) * this.stride, this.count * this.stride);
    this.approach[contact] = -point.velocity().dot(point.normal);
  }

  /**
   * Makes room for a point among those of the same two sides, with the deepest last. The last to be solved ends highest,
   * so a fixed order would keep a box tilted, and what lies on it without friction would slide off.
   */
  private placeByDepth({ side, other }: Touch, depth: number): number {
    let place = this.count;
    const isDeeper = (contact: number): boolean =>
      this.sideOf(contact, 0) === side && this.sideOf(contact, 1) === other && this.depth[contact] > depth;
    while (place > 0 && isDeeper(place - 1)) place--;
    for (const column of place < this.count
      ? [this.parts, this.hints, this.id, this.approach, this.depth]
      : []) {
      const width = column.length / this.id.length;
      column.copyWithin(width * (place + 1), width * place, width * this.count);
    }
    return place;
  }

  /** Typed columns lie outside the heap, which millions of contacts would exhaust. */
  private grow(): void {
    const length = Math.max(64, 2 * this.count);
    const moved = <Column extends Int32Array | Float64Array>(from: Column, to: Column): Column => {
      to.set(from);
      return to;
    };
    this.parts = moved(this.parts, new Int32Array(PARTS * length));
    this.hints = moved(this.hints, new Float64Array(3 * length));
    this.id = moved(this.id, new Float64Array(length));
    this.lambda = moved(this.lambda, new Float64Array(length));
    this.depth = moved(this.depth, new Float64Array(length));
    this.approach = moved(this.approach, new Float64Array(length));
    this.kept = moved(this.kept, new Float64Array(length * this.stride));
  }

  private addPlain(side: number, other: number, piece = ONLY_POINT): void {
    const { touch } = this;
    touch.side = side;
    touch.other = other;
    touch.piece = Math.max(piece, 0);
    touch.otherPiece = 0;
    touch.hint.set(0, 0, 0);
    this.add(touch, piece);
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
      if (inverseMass[node] === 0 || model.nodes.ghosts.has(node)) continue;
      if (!point.boxOf(node)) {
        if (point.sphereDepth(node) >= -margin) this.addPlain(node, GROUND);
        continue;
      }
      for (let corner = 0; corner < point.shapeOf(node).corners.length; corner++) {
        if (point.loadOnGround(node, corner).depth >= -margin) this.addPlain(node, GROUND, corner);
      }
    }
  }

  private findSpheres(schedule: Schedule, extra: number): void {
    const { pose, particleCount, inverseMass, dimension, h } = this.system;
    const { radius, group, ghosts } = this.model.nodes;
    const bound = divergenceBound(this.model);
    const hash = (this.hash ??= new SpatialHash(particleCount, dimension));
    for (let node = 0; node < particleCount; node++) {
      const travel = Math.min(h * this.speedOf(node), SPHERE_TRAVEL * radius[node]);
      // Particles that have diverged would all share one cell, where every pair is tried.
      const collides =
        radius[node] > 0 &&
        !ghosts.has(node) &&
        norm(pose[3 * node], pose[3 * node + 1], pose[3 * node + 2]) < bound;
      hash.reach[node] = collides ? (1 + SPHERE_MARGIN) * radius[node] + travel + extra / 2 : 0;
    }
    hash.forEachOverlap(
      pose,
      (a, b) => this.addPlain(a, b),
      (a, b) =>
        inverseMass[a] + inverseMass[b] > 0 &&
        (group[a] === 0 || group[a] !== group[b]) &&
        !schedule.areTied(a, b),
    );
  }
}

const slide = new Vector();

/** None for the ground, and a link's two ends. */
export function nodesOfSide(system: System, side: number): number[] {
  return side === GROUND
    ? []
    : side < system.nodeCount
      ? [side]
      : [...endsOf(system, side - system.nodeCount)];
}
