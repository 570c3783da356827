import { drain, inStretches, type Sliced } from "../../base/slices";
import type { System } from "../../constraints/system";
import type { State } from "../state";
import { Copy } from "./copy";
import { FLAT, type Kernel, type Offer } from "./kernel";
import { Queue } from "./queue";
import { Records } from "./records";
import { walkOf, type Walk, type Worker } from "./walks";
import { workspaceFor, type Workspace } from "./workspace";

/** A guest is a constraint that is left to TypeScript. This is in a kernel's `cost`. */
const GUEST_COST = 30;
const LONGEST_QUEUE = 8192;

/** Whole passes over a schedule's constraints, by a kernel that works on a copy of the state. */
export class Plan implements Worker {
  /** Of a pass, in a kernel's `cost`. */
  readonly cost: number;
  private era = -1;
  records!: Records;
  private queue!: Queue;
  private queueAt = 0;
  /** The passes that the queue was last filled for. */
  private queued = 0;
  /** Whether z can be left alone. If that turns out wrong, the call is done again. */
  private flat: boolean;
  /** Whether a guest has been out of the plane in this call. */
  private strayed = false;

  /** Null where no kernel can run, or none would pay. */
  static *create(state: State, offer: Offer): Sliced<Plan | null> {
    const { positional } = state.schedule;
    const taken = new Uint8Array(state.system.count);
    for (const kernel of offer.kernels) {
      let count = 0;
      yield* inStretches(positional.length, (first, end) => {
        for (let i = first; i < end; i++) count += taken[positional[i]] = +kernel.takes(state, positional[i]);
      });
      if (count < kernel.leastShare * positional.length) continue;
      const walk = yield* walkOf(state, offer.sweep.changes === "pending", taken, count);
      yield;
      const copy = new Copy(state, offer.sweep);
      const queue = 8 * Math.min(count + 256, LONGEST_QUEUE);
      const sizes = [copy.bytes, Records.bytes(kernel, count), queue].map(toCacheLines);
      const workspace = workspaceFor(total(sizes));
      if (!workspace) return null;
      const plan = new Plan(state, offer, kernel, walk, copy, workspace, sizes);
      if (!workspace.isShared) yield* plan.moveIn();
      return plan;
    }
    return null;
  }

  private constructor(
    private readonly state: State,
    private readonly offer: Offer,
    private readonly kernel: Kernel,
    private readonly walk: Walk,
    private readonly copy: Copy,
    private readonly workspace: Workspace,
    /** The bytes of the copy, the records and the queue. */
    private readonly sizes: readonly number[],
  ) {
    const { system, schedule } = state;
    const count = walk.records.length;
    this.cost = kernel.cost * count + GUEST_COST * (schedule.positional.length - count);
    this.flat = kernel.flattens === true && isFlat(system, system.pose);
  }

  pays(passes: number): boolean {
    return this.walk.width(this.walk.overlaps ? passes : 1) >= (this.kernel.leastWidth ?? 0);
  }

  /**
   * Does passes from the one that is next. Yields after about `slice` of their cost. The state is changed only at the
   * end, so this may be given up, but must be if the state changes meanwhile.
   */
  *run(passes: number, slice = Infinity): Sliced {
    const { state, workspace, walk, copy, offer } = this;
    if (workspace.era !== this.era || !this.records.holdFor(state)) drain(this.moveIn());
    const { pose, pending } = copy.parts;
    copy.load();
    this.strayed = false;
    const together = walk.overlaps ? passes : 1;
    const turns = walk.turns(together);
    const perSlice = workspace.isShared ? Infinity : Math.ceil((turns * slice) / (together * this.cost));
    let done = 0;
    for (let pass = 0; pass < passes; pass += together) {
      for (let turn = 0; turn < turns; turn += perSlice) {
        const end = Math.min(turns, turn + perSlice);
        if (done + end - turn > perSlice) {
          done = 0;
          yield;
        }
        this.take(state.passNumber(state.at) + pass, together, turn, end);
        done += end - turn;
      }
      offer.commit?.(state.system, pose.copy, pending.copy);
    }
    if (!this.flat || (!this.strayed && isFlat(state.system, pose.copy))) return copy.store();
    this.flat = false;
    this.newQueue();
    yield* this.run(passes, slice);
  }

  private take(passNumber: number, passes: number, first: number, end: number): void {
    const { walk, queue } = this;
    const isAll = end - first === walk.turns(passes);
    if (walk.repeats && isAll && this.queued === passes && queue.isWhole) return queue.runAgain();
    queue.begin();
    walk.take(this, passNumber, passes, first, end);
    queue.flush();
    this.queued = isAll ? passes : 0;
  }

  batch(first: number, end: number): void {
    const { listAt } = this.records;
    this.queue.add(listAt + 4 * first, listAt + 4 * end);
  }

  flush(): void {
    this.queue.flush();
  }

  guest(c: number): void {
    this.queue.flush();
    this.watchDepth(c);
    this.copy.solve(c);
    this.watchDepth(c);
  }

  /** A guest can change z, and could have brought it back to 0 by the end. */
  private watchDepth(c: number): void {
    if (!this.flat) return;
    const { ends, endStart } = this.state.system;
    const to = this.copy.changed.copy;
    for (let e = endStart[c]; e < endStart[c + 1]; e++) this.strayed ||= !isPlusZero(to[3 * ends[e] + 2]);
  }

  private *moveIn(): Sliced {
    const { kernel, walk, copy, workspace, sizes } = this;
    if (workspace.era !== this.era) {
      const start = workspace.allot(total(sizes));
      this.era = workspace.era;
      copy.place(workspace.doubles, start / 8);
      this.records = new Records(kernel, walk.records, copy, workspace, start + sizes[0]);
      this.queueAt = start + sizes[0] + sizes[1];
    }
    yield* this.records.write(this.state);
    this.newQueue();
  }

  private newQueue(): void {
    const { workspace } = this;
    const run = workspace.runnerOf(this.kernel.formula, this.records.traits | (this.flat ? FLAT : 0));
    this.queue = new Queue(new Int32Array(workspace.integers.buffer, this.queueAt, this.sizes[2] / 4), run);
  }
}

const total = (sizes: readonly number[]): number => sizes.reduce((sum, size) => sum + size);
const toCacheLines = (bytes: number): number => 64 * Math.ceil(bytes / 64);

/**
 * Whether every z is exactly +0, and every x is finite. Leaving z alone was right if that holds afterwards: a move that
 * would have made z NaN has made x NaN or infinite for good.
 */
function isFlat({ nodeCount }: System, pose: Float64Array): boolean {
  for (let i = 0; i < 3 * nodeCount; i += 3) if (!isPlusZero(pose[i + 2]) || pose[i] * 0 !== 0) return false;
  return true;
}

const isPlusZero = (z: number): boolean => z === 0 && !Object.is(z, -0);
