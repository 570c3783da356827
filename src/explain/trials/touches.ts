import { GROUND } from "../../model/contact-ids";
import { nodesOfSide } from "../../solver/contacts/contacts";
import type { Solver } from "../../solver/solver";

/** A push after so many frames without one is a landing. */
const FREE_FRAMES = 5;

/** What touched what in a run. */
export class Touches {
  readonly possible: boolean;
  /** For each node, the last frame in which a contact pushed it, or 0, and the side that did. */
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

  /** The sides that pushed each other, but for the ground. */
  get sides(): [number, number][] {
    return Array.from(this.pairKeys, (key) => [Math.floor(key / this.sideCount), key % this.sideCount]);
  }

  /** The same as nodes. A link stands for both its ends. */
  get pairs(): [number, number][] {
    const { system } = this.solver;
    return this.sides.flatMap(([side, other]) =>
      nodesOfSide(system, side).flatMap((a) =>
        nodesOfSide(system, other).map((b): [number, number] => [a, b]),
      ),
    );
  }

  /** While a substep's contacts are still there. */
  take(frame: number): void {
    const { contacts, system } = this.solver;
    for (let contact = 0; contact < contacts.count; contact++) {
      if (!(contacts.lambda[contact] > 0)) continue;
      const [side, other] = [contacts.sideOf(contact, 0), contacts.sideOf(contact, 1)];
      for (const node of nodesOfSide(system, side)) this.note(node, other, frame);
      for (const node of nodesOfSide(system, other)) this.note(node, side, frame);
      if (other !== GROUND) this.pairKeys.add(side * this.sideCount + other);
    }
  }

  private get sideCount(): number {
    return this.lastFrame.length + this.solver.system.count;
  }

  private note(node: number, other: number, frame: number): void {
    const wasFree = this.lastFrame[node] === 0 || this.lastFrame[node] < frame - FREE_FRAMES;
    if (wasFree && frame > 1 && this.landings.at(-1) !== frame) this.landings.push(frame);
    this.lastFrame[node] = frame;
    this.lastOther[node] = other;
  }
}
