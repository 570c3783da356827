import { LENGTH } from "../../constraints/link";
import { COMPLIANCE, PULLS_ONLY, STIFFNESS } from "../../constraints/rod";
import type { System } from "../../constraints/system";
import type { Sliced } from "../../scene/slices";
import { findLevels, type Levels } from "./levels";
import { workspaceFor, type Workspace } from "./workspace";

// Where the pose starts and how long a link's record is, in doubles: passes.wat describes both.
const POSE = 192;
const RECORD = 5;
const Flag = { compliant: 1, pullsOnly: 2 } as const;

/** Where each part of the memory starts, in doubles. */
interface Layout {
  readonly weights: number;
  readonly multipliers: number;
  readonly links: number;
  readonly table: number;
}

let plansMade = 0;

/** A system's rods and ropes in one order, laid out for the kernel. */
export class Plan {
  private readonly number = ++plansMade;
  private flags = 0;
  /** The parts of the memory that are copied back after a call. */
  private readonly pose: Float64Array;
  private readonly multipliers: Float64Array;

  /** Null where the kernel cannot run. */
  static *create(system: System, order: Int32Array, omega: number): Sliced<Plan | null> {
    const levels = yield* findLevels(system, order);
    yield;
    const weights = POSE + system.pose.length;
    const multipliers = weights + system.inverseMass.length;
    const links = multipliers + system.multipliers.length;
    const table = links + RECORD * order.length;
    const workspace = workspaceFor(8 * table + levels.starts.byteLength);
    if (!workspace) return null;
    const plan = new Plan(system, order, omega, levels, { weights, multipliers, links, table }, workspace);
    plan.moveIn();
    yield;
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
    this.pose = workspace.doubles.subarray(POSE, layout.weights);
    this.multipliers = workspace.doubles.subarray(layout.multipliers, layout.links);
  }

  /** How many links run at once, on average, in a call of so many passes. */
  width(passes: number): number {
    const { depth, lag } = this.levels;
    return (passes * this.order.length) / (depth + (passes - 1) * lag);
  }

  run(passes: number): void {
    const { system, workspace, layout, levels } = this;
    if (workspace.tenant !== this.number) this.moveIn();
    this.pose.set(system.pose);
    this.multipliers.set(system.multipliers);
    workspace.doubles.set(system.inverseMass, layout.weights);
    workspace.run(passes, levels.lag, levels.rows, 8 * layout.table, 8 * layout.weights, this.flags);
    system.pose.set(this.pose);
    system.multipliers.set(this.multipliers);
  }

  private moveIn(): void {
    this.writeLinks();
    this.writeTable();
    this.workspace.tenant = this.number;
  }

  private writeLinks(): void {
    const { order, omega } = this;
    const { ends, endStart, params, paramStart, multiplierStart, h } = this.system;
    const { doubles, integers } = this.workspace;
    const { links, multipliers } = this.layout;
    const { slots } = this.levels;
    for (let place = 0; place < order.length; place++) {
      const c = order[place];
      const p = paramStart[c];
      const compliant = params[p + COMPLIANCE] !== 0;
      const flags = (compliant ? Flag.compliant : 0) | (params[p + PULLS_ONLY] === 1 ? Flag.pullsOnly : 0);
      const at = links + RECORD * slots[place];
      integers[2 * at] = 8 * ends[endStart[c]];
      integers[2 * at + 1] = 8 * ends[endStart[c] + 1];
      integers[2 * at + 2] = 8 * (multipliers + multiplierStart[c]);
      integers[2 * at + 3] = flags;
      doubles[at + 2] = params[p + LENGTH];
      doubles[at + 3] = compliant ? omega : omega * params[p + STIFFNESS];
      doubles[at + 4] = compliant ? params[p + COMPLIANCE] / (h * h) : 0;
      this.flags |= flags;
    }
  }

  private writeTable(): void {
    const { integers } = this.workspace;
    const { links, table } = this.layout;
    const { starts } = this.levels;
    for (let cell = 0; cell < starts.length; cell++) {
      integers[2 * table + cell] = 8 * (links + RECORD * starts[cell]);
    }
  }
}
