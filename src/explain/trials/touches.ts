import { GROUND } from "../../model/contact-ids";
import type { Solver } from "../../solver/solver";

/** A push after so many frames without one is a landing. */
const FREE_FRAMES = 5;

/** What touched what in a run. */
export class Touches {
  readonly possible: boolean;
  /** For each node, the last frame in which a contact pushed it, or 0, and what that was with. */
  readonly lastFrame: Int32Array;
  readonly lastOther: Int32Array;
  /** The frames in which something landed. */
  readonly landings: number[] = [];
  private readonly pairKeys = new Set<number>();

  constructor(private readonly solver: Solver) {
    const { world, nodes } = solver.model;
    this.possible = Boolean(world?.ground ?? world?.collisions);
    [this.lastFrame, this.lastOther] = [new Int32Array(nodes.count), new Int32Array(nodes.count)];
  }

  /** The spheres that pushed each other. */
  get pairs(): [number, number][] {
    const { length } = this.lastFrame;
    return Array.from(this.pairKeys, (key) => [Math.floor(key / length), key % length]);
  }

  /** While a substep's contacts are still there. */
  take(frame: number): void {
    const { contacts } = this.solver;
    for (let contact = 0; contact < contacts.count; contact++) {
      if (!(contacts.lambda[contact] > 0)) continue;
      const [node, ...rest] = contacts.nodesOf(contact);
      const other = rest.at(-1) ?? GROUND;
      this.note(node, other, frame);
      if (other === GROUND) continue;
      this.note(other, node, frame);
      this.pairKeys.add(node * this.lastFrame.length + other);
    }
  }

  private note(node: number, other: number, frame: number): void {
    const wasFree = this.lastFrame[node] === 0 || this.lastFrame[node] < frame - FREE_FRAMES;
    if (wasFree && frame > 1 && this.landings.at(-1) !== frame) this.landings.push(frame);
    this.lastFrame[node] = frame;
    this.lastOther[node] = other;
  }
}
