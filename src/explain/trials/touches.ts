import { Attachment } from "../../constraints/attachment";
import { endsOf } from "../../constraints/system";
import { addScaled, dot, subtract, vectorAt, type Vec3 } from "../../math/vec3";
import { Vector } from "../../math/vector";
import { GROUND } from "../../solver/contacts/contact-point";
import type { Solver } from "../../solver/solver";
import { Hanging } from "../hanging";
import { isLink } from "../structure";
import { frameWork } from "../work";

/** Something loose went through something fixed: a node, or the link between two. */
export interface Crossing {
  readonly nodes: readonly number[];
  readonly obstacle: number;
  readonly frame: number;
}

/** A link between two beads cuts a little into the sphere that they lie on. It is through when it reaches this core. */
const CORE = 0.8;

/** What touched what in a run, and what went through something that it should have touched. */
export class Touches {
  readonly possible: boolean;
  /** For each node, the last frame in which a contact pushed it, or 0, and what that was with. */
  readonly lastFrame: Int32Array;
  readonly lastOther: Int32Array;
  /** The frames in which something was pushed that had been free for a while. */
  readonly landings: number[] = [];
  /** The pairs that pushed each other, as `a * count + b`. */
  readonly pairs = new Set<number>();
  readonly crossings: Crossing[] = [];

  private readonly obstacles: number[] = [];
  private readonly previous: Float64Array;
  /** Each loose node by itself, and the ends of each loose link. Those that have crossed are dropped. */
  private watched: number[][] = [];

  constructor(private readonly solver: Solver) {
    const { model, system } = solver;
    const { count, inverseMass, radius, particleCount } = model.nodes;
    this.possible = Boolean(model.world?.ground ?? model.world?.collisions);
    [this.lastFrame, this.lastOther] = [new Int32Array(count), new Int32Array(count)];
    this.previous = system.pose.slice();
    if (!model.world?.collisions) return;
    const hanging = new Hanging(solver);
    const isLoose = (node: number): boolean => inverseMass[node] > 0 && !hanging.has(node);
    const nodes = [...inverseMass.keys()];
    const links = [...hanging.constraints]
      .filter((c) => isLink(system, c))
      .map((c) => [...endsOf(system, c)]);
    const obstacles = nodes.filter(
      (node) => inverseMass[node] === 0 && (radius[node] > 0 || node >= particleCount),
    );
    const loose = [...nodes.map((node) => [node]), ...links].filter((ends) => ends.every(isLoose));
    if (obstacles.length * loose.length > 4 * frameWork(model) + 1000) return;
    this.obstacles = obstacles;
    this.watched = loose.filter((ends) => this.obstacleAt(ends) === undefined);
  }

  /** While a substep's contacts are still there. */
  takeContacts(frame: number): void {
    const { node, other, lambda, count } = this.solver.contacts;
    for (let contact = 0; contact < count; contact++) {
      if (!(lambda[contact] > 0)) continue;
      this.note(node[contact], other[contact], frame);
      if (other[contact] === GROUND) continue;
      this.note(other[contact], node[contact], frame);
      this.pairs.add(node[contact] * this.lastFrame.length + other[contact]);
    }
  }

  /** At the end of a frame. */
  takeCrossings(frame: number): void {
    if (this.obstacles.length === 0) return;
    this.watched = this.watched.filter((nodes) => {
      const obstacle = this.obstacleAt(nodes);
      if (obstacle !== undefined) this.crossings.push({ nodes, obstacle, frame });
      return obstacle === undefined;
    });
    this.previous.set(this.solver.system.pose);
  }

  private note(node: number, other: number, frame: number): void {
    const wasFree = this.lastFrame[node] === 0 || this.lastFrame[node] < frame - 5;
    if (wasFree && frame > 1 && this.landings.at(-1) !== frame) this.landings.push(frame);
    this.lastFrame[node] = frame;
    this.lastOther[node] = other;
  }

  /** What a link lies in, or a node went through in this frame. */
  private obstacleAt([a, b]: readonly number[]): number | undefined {
    const { pose } = this.solver.system;
    const from = vectorAt(pose, a);
    const along = subtract(b === undefined ? vectorAt(this.previous, a) : vectorAt(pose, b), from);
    return this.obstacles.find((obstacle) => {
      const share = dot(subtract(vectorAt(pose, obstacle), from), along) / dot(along, along) || 0;
      return this.contains(obstacle, addScaled(from, along, Math.min(1, Math.max(0, share))));
    });
  }

  private contains(obstacle: number, point: Vec3): boolean {
    const { system, model, contacts } = this.solver;
    const { centre, orientation } = attachment.load(system, obstacle, system.pose);
    offset.read(point).subtract(centre);
    const box = contacts.point.boxOf(obstacle);
    if (!box) return offset.length() < CORE * model.nodes.radius[obstacle];
    return offset
      .unrotate(orientation)
      .toVec3()
      .every((part, axis) => 2 * Math.abs(part) < box[axis]);
  }
}

const attachment = new Attachment();
const offset = new Vector();
