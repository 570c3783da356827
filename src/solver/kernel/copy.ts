import { angularAt, orientationAt } from "../../constraints/system";
import { bufferOf, type ItemSweep } from "../stage";
import type { State } from "../state";
import type { Buffer } from "./kernel";

interface Part {
  readonly original: Float64Array;
  copy: Float64Array;
  /** In the memory, in doubles. */
  start: number;
}

const NOTHING = new Float64Array(0);

/** What a sweep works on of a state, in a kernel's memory. A buffer that it does not need is empty. */
export class Copy {
  readonly parts: Readonly<Record<Buffer, Part>>;
  /** The one that the sweep changes. */
  readonly changed: Part;
  readonly bytes: number;
  private readonly needed: readonly Part[];

  constructor(
    private readonly state: State,
    private readonly sweep: ItemSweep,
  ) {
    const { changes } = sweep;
    const part = (name: Buffer, isNeeded = name === changes): Part => ({
      original: isNeeded ? bufferOf(state, name) : NOTHING,
      copy: NOTHING,
      start: 0,
    });
    this.parts = {
      pose: part("pose", true),
      multipliers: part("multipliers", true),
      pending: part("pending"),
      velocity: part("velocity"),
      kept: part("kept", changes === "velocity"),
    };
    this.changed = this.parts[changes as Buffer];
    this.needed = Object.values(this.parts).filter(({ original }) => original !== NOTHING);
    this.bytes = this.needed.reduce((sum, { original }) => sum + original.byteLength, 0);
  }

  place(memory: Float64Array, start: number): void {
    for (const part of this.needed) {
      part.start = start;
      part.copy = memory.subarray(start, (start += part.original.length));
    }
  }

  load(): void {
    for (const { original, copy } of this.needed) copy.set(original);
  }

  store(): void {
    for (const { original, copy } of this.needed) original.set(copy);
  }

  /** Solves constraint c in TypeScript. Its numbers change places with the state's for that long, so the state is left as it was. */
  solve(c: number): void {
    this.exchange(c);
    this.sweep.solve(this.state, c, this.changed.original);
    this.exchange(c);
  }

  /** No constraint has a node twice. */
  private exchange(c: number): void {
    const { system, keptStart } = this.state;
    const { ends, endStart, multiplierStart } = system;
    const { pose, multipliers, velocity, kept } = this.parts;
    const { changed } = this;
    swap(multipliers, multiplierStart[c], multiplierStart[c + 1]);
    if (changed === velocity) swap(kept, keptStart[c], keptStart[c + 1]);
    for (let e = endStart[c]; e < endStart[c + 1]; e++) {
      const node = ends[e];
      swap(pose, 3 * node, 3 * node + 3);
      if (changed !== pose) swap(changed, 3 * node, 3 * node + 3);
      if (node < system.particleCount) continue;
      const at = orientationAt(system, node);
      swap(pose, at, at + 4);
      if (changed === velocity) swap(changed, angularAt(system, node), angularAt(system, node) + 3);
      else if (changed !== pose) swap(changed, at, at + 4);
    }
  }
}

function swap({ original, copy }: Part, first: number, end: number): void {
  for (let i = first; i < end; i++) {
    const kept = original[i];
    original[i] = copy[i];
    copy[i] = kept;
  }
}
