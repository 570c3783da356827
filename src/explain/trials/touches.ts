import { GROUND } from "../../model/contact-ids";
import { nodesOfSide } from "../../solver/contacts/contacts";
import type { Solver } from "../../solver/solver";

/** A push after so many frames without one is a landing. */
const FREE_FRAMES = 5;

/** What touched what in a run. */
export class Touches {
  readonly possible: boolean;
  /** For each node, the last frame in which a contact pushed it, or 0. */
  readonly lastFrame: Int32Array;
  /** The frames in which something landed. */
  readonly landings: number[] = [];
  /** The last frame in which each pair of sides pushed. */
  private readonly pairFrames = new Map<number, number>();

  constructor(private readonly solver: Solver) {
    const { world, nodes } = solver.model;
    this.possible = Boolean(world?.ground ?? world?.collisions);
    this.lastFrame = new Int32Array(nodes.count);
  }

  /** The sides that pushed each other, but for the ground. */
  get sides(): [number, number][] {
    return Array.from(this.pairFrames.keys(), (key) => [
      Math.floor(key / this.sideCount),
      key % this.sideCount,
    ]);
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

  /** The last push between these nodes and anything else but the ground. */
  lastOn(part: ReadonlySet<number>): { own: number; other: number; frame: number } | null {
    const isOwn = (side: number): boolean =>
      nodesOfSide(this.solver.system, side).some((node) => part.has(node));
    const frames = [...this.pairFrames.values()];
    return this.sides.reduce<ReturnType<Touches["lastOn"]>>((last, [a, b], place) => {
      const [own, other] = isOwn(a) ? [a, b] : [b, a];
      return isOwn(own) && !isOwn(other) && frames[place] > (last?.frame ?? 0)
        ? { own, other, frame: frames[place] }
        : last;
    }, null);
  }

  /** While a substep's contacts are still there. */
  take(frame: number): void {
    const { contacts, system } = this.solver;
    for (let contact = 0; contact < contacts.count; contact++) {
      if (!(contacts.lambda[contact] > 0)) continue;
      const [side, other] = [contacts.sideOf(contact, 0), contacts.sideOf(contact, 1)];
      for (const node of nodesOfSide(system, side)) this.note(node, frame);
      for (const node of nodesOfSide(system, other)) this.note(node, frame);
      if (other !== GROUND) this.pairFrames.set(side * this.sideCount + other, frame);
    }
  }

  private get sideCount(): number {
    return this.lastFrame.length + this.solver.system.count;
  }

  private note(node: number, frame: number): void {
    const wasFree = this.lastFrame[node] === 0 || this.lastFrame[node] < frame - FREE_FRAMES;
    if (wasFree && frame > 1 && this.landings.at(-1) !== frame) this.landings.push(frame);
    this.lastFrame[node] = frame;
  }
}
