import { drain, inStretches, type Sliced } from "../../base/slices";
import { LENGTH } from "../../constraints/link";
import { COMPLIANCE, PULLS_ONLY, STIFFNESS } from "../../constraints/rod";
import type { System } from "../../constraints/system";
import { findLevels, type Levels } from "./levels";
import { workspaceFor, type Workspace } from "./workspace";

// Where the pose starts and how long a link's record is, in doubles: passes.wat describes both.
const POSE = 192;
const RECORD = 8;
const Flag = { compliant: 1, pullsOnly: 2, uneven: 4 } as const;

/** Sums of two inverse masses that need no division. A link with 0 is skipped. */
const EVEN = [2, 1, 0, 4, 8, 0.5, 0.25];

/** Where each part of the memory starts, in doubles. */
interface Layout {
  readonly multipliers: number;
  readonly links: number;
  readonly table: number;
}

let plansMade = 0;

/** A system's rods and ropes in one order, laid out for the kernel. */
export class Plan {
  private readonly number = ++plansMade;
  private flags = 0;
  /** The substep that the links were written for. A slow frame has another. */
  private h = 0;
  /** Whether z can be left alone. If that turns out wrong, the call is done again. */
  private flat: boolean;
  /** The parts of the memory that are copied back after a call. */
  private readonly pose: Float64Array;
  private readonly multipliers: Float64Array;
  /** The inverse masses that the links were written with. A particle that is carried has none for a while. */
  private readonly weights: Float64Array;

  /** Null where the kernel cannot run. */
  static *create(system: System, order: Int32Array, omega: number): Sliced<Plan | null> {
    const levels = yield* findLevels(system, order);
    yield;
    const multipliers = POSE + system.pose.length;
    const links = RECORD * Math.ceil((multipliers + system.multipliers.length) / RECORD);
    const table = links + RECORD * (order.length + 1);
    const workspace = workspaceFor(8 * table + levels.starts.byteLength);
    if (!workspace) return null;
    const plan = new Plan(system, order, omega, levels, { multipliers, links, table }, workspace);
    // Another plan could move into a shared memory between two stretches.
    if (!workspace.shared) yield* plan.moveIn();
    return plan;
  }

  private constructor(
    private readonly system: System,
    private readonly order: Int32Array,
    private readonly omega: number,
    private readonly levels: Levels,
    private readonly layout: Layout,
    private readonly workspace: Workspace,
  ) {
    this.pose = workspace.doubles.subarray(POSE, layout.multipliers);
    this.multipliers = workspace.doubles.subarray(
      layout.multipliers,
      layout.multipliers + system.multipliers.length,
    );
    this.flat = system.dimension === 2;
    this.weights = new Float64Array(system.inverseMass.length);
  }

  /** How many links run at once, on average, in a call of so many passes. */
  width(passes: number): number {
    const { depth, lag } = this.levels;
    return (passes * this.order.length) / (depth + (passes - 1) * lag);
  }

  /**
   * Yields after about `slice` projections. The system is changed only at the end, so this may be given up, but
   * must be if the system changes meanwhile.
   */
  *run(passes: number, slice = Infinity): Sliced {
    const { system, workspace, layout, order } = this;
    const { lag, rows } = this.levels;
    if (
      workspace.tenant !== this.number ||
      system.h !== this.h ||
      !areSameWeights(system.inverseMass, this.weights)
    )
      drain(this.moveIn());
    this.pose.set(system.pose);
    this.multipliers.set(system.multipliers);
    const turns = rows + passes - 1;
    const stride = workspace.shared ? turns : Math.ceil(turns * Math.min(1, slice / (passes * order.length)));
    for (let front = 0; front < turns; front += stride) {
      if (front > 0) yield;
      workspace.run(
        passes,
        lag,
        rows,
        8 * layout.table,
        this.flags,
        this.flat ? 0 : 1,
        front,
        Math.min(turns, front + stride),
      );
    }
    if (this.flat && !workspace.isFlat(24 * system.nodeCount)) {
      this.flat = false;
      return yield* this.run(passes, slice);
    }
    system.pose.set(this.pose);
    system.multipliers.set(this.multipliers);
  }

  private *moveIn(): Sliced {
    this.weights.set(this.system.inverseMass);
    this.h = this.system.h;
    yield* inStretches(this.order.length, (first, end) => this.writeLinks(first, end));
    this.writeTable();
    this.workspace.tenant = this.number;
  }

  private writeLinks(first: number, end: number): void {
    const { order, omega } = this;
    const { ends, endStart, params, paramStart, multiplierStart, inverseMass, h } = this.system;
    const { doubles, integers } = this.workspace;
    const { links, multipliers } = this.layout;
    const { slots } = this.levels;
    for (let place = first; place < end; place++) {
      const c = order[place];
      const p = paramStart[c];
      const compliant = params[p + COMPLIANCE] !== 0;
      const flags = (compliant ? Flag.compliant : 0) | (params[p + PULLS_ONLY] === 1 ? Flag.pullsOnly : 0);
      const at = links + RECORD * slots[place];
      const A = ends[endStart[c]];
      const B = ends[endStart[c] + 1];
      integers[2 * at] = 24 * A;
      integers[2 * at + 1] = 24 * B;
      integers[2 * at + 2] = 8 * (multipliers + multiplierStart[c]);
      integers[2 * at + 3] = flags;
      doubles[at + 2] = params[p + LENGTH];
      doubles[at + 3] = compliant ? omega : omega * params[p + STIFFNESS];
      doubles[at + 4] = compliant ? params[p + COMPLIANCE] / (h * h) : 0;
      doubles[at + 5] = inverseMass[A] + inverseMass[B];
      doubles[at + 6] = inverseMass[A];
      doubles[at + 7] = inverseMass[B];
      this.flags |= flags | (EVEN.includes(doubles[at + 5]) ? 0 : Flag.uneven);
    }
  }

  private writeTable(): void {
    const { integers, doubles } = this.workspace;
    const { links, table } = this.layout;
    // The spare record's addresses are read too, and another plan may have left anything there.
    doubles.fill(0, table - RECORD, table);
    const { starts } = this.levels;
    for (let cell = 0; cell < starts.length; cell++) {
      integers[2 * table + cell] = 8 * (links + RECORD * starts[cell]);
    }
  }
}

function areSameWeights(a: Float64Array, b: Float64Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
