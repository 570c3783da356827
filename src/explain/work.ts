import type { Kind } from "../constraints/kind";
import { KINDS } from "../constraints/registry";
import type { Model } from "../model/model";
import { Role } from "../solver/cursor";
import { methodOf, settingsOf } from "../solver/methods/registry";
import { standardRules } from "../solver/solver";
import type { Explanation } from "./explanation";

/**
 * Bounds on the work of an analysis. They count operations, never seconds, so that a scene gets the same
 * answer on every machine.
 */
export interface WorkLimits {
  /** Projections for one run from the start, and again for settling it. */
  readonly run: number;
  /** Projections for all the remedies, or all the points of a sweep, together. */
  readonly trials: number;
  /** What is left of those at most, once a remedy has made the scene healthy. */
  readonly afterCure: number;
  /** Multiplications for one factorisation of a sparse matrix. */
  readonly factor: number;
  /** Multiplications for one exact solve. */
  readonly solve: number;
}

export const WORK_LIMITS: WorkLimits = { run: 4e8, trials: 1.5e9, afterCure: 2e8, factor: 1e9, solve: 1e10 };

/** In projections of a rod: what these add to a pass. */
const PASS_COSTS = { body: 25, angle: 12, range: 8, contact: 20 };
/** What a substep costs for each thing that may collide, and under "all" for each contact that it finds. */
const SEARCH_COSTS = { sphere: 5, collider: 30, body: 200, contact: 250 };

const sizes = new WeakMap<Model["constraints"], { pass: number; links: number }>();

function sizeOf({ constraints }: Model): { pass: number; links: number } {
  const costOf = ({ name, gauge }: Kind): number =>
    name === "angle" ? PASS_COSTS.angle : gauge ? PASS_COSTS.range : 0;
  const size = sizes.get(constraints) ?? {
    pass: constraints.kind.reduce((sum, kind) => sum + costOf(KINDS[kind]), constraints.ends.length / 2),
    links: constraints.collides.reduce((sum, flag) => sum + flag, 0),
  };
  sizes.set(constraints, size);
  return size;
}

/** The cost of one pass of projections, in projections of a rod. */
function sweepWork(model: Model, contacts = 0): number {
  const { nodes, world } = model;
  const touching =
    world?.collisions === "all"
      ? PASS_COSTS.contact * contacts
      : world?.collisions || world?.ground
        ? nodes.count
        : 0;
  return 1 + sizeOf(model).pass + touching + PASS_COSTS.body * nodes.bodies.length;
}

const weights = new WeakMap<Model, { pass: number; substep: number }>();

/** How many such passes one of its method's takes as long as, and a substep. */
function weightsOf(model: Model): { pass: number; substep: number } {
  const known = weights.get(model);
  if (known) return known;
  const found = { pass: 1, substep: 0 };
  for (const { role, passes, cost = 1, sweeps } of methodOf(model).stages(
    standardRules(model),
    settingsOf(model),
  )) {
    if (role === Role.solve) found.pass = cost;
    found.substep += cost * (passes ?? Number(sweeps.some(({ over }) => over === "constraints")));
  }
  weights.set(model, found);
  return found;
}

export function passWork(model: Model): number {
  return weightsOf(model).pass * sweepWork(model);
}

/** Under "all" it depends on the `contacts` of a substep, which only a run can tell. */
export function frameWork(model: Model, contacts = 0): number {
  const { solver, nodes, world } = model;
  // Only in space can two links meet between their ends.
  const linkPairs = model.dimension === 3 ? 3 : 1;
  const search =
    world?.collisions === "all"
      ? SEARCH_COSTS.collider * (nodes.count + linkPairs * sizeOf(model).links) +
        SEARCH_COSTS.body * nodes.bodies.length +
        SEARCH_COSTS.contact * contacts
      : nodes.count * (world?.collisions ? SEARCH_COSTS.sphere : 1);
  return (
    solver.substeps * (weightsOf(model).substep * sweepWork(model, contacts) + search) + sweepWork(model)
  );
}

/** What a changed scene will take, if it needs as many frames as the scene did. One that blew up at once tells little. */
export function foreseenWork(model: Model, work: number, changed: Model): number {
  if (!changed.world) return 2 * changed.solver.passes * passWork(changed);
  return Math.max(work / frameWork(model), 100) * frameWork(changed);
}

export interface Progress {
  readonly title: string;
  /** From 0 to 1. */
  readonly share: number;
  /** Once the verdict is known, while the remedies are still being run. */
  readonly found?: Pick<Explanation, "verdict" | "summary">;
}

const SMALLEST_STEP = 0.004;

/** A stretch of the progress bar, which can be divided further. */
export class Meter {
  private shown = -Infinity;

  constructor(
    private readonly report: (progress: Progress) => void = () => {},
    private readonly title = "",
    private readonly from = 0,
    private readonly to = 1,
  ) {}

  part(from: number, to: number, title = this.title): Meter {
    const part = new Meter(this.report, title, this.shareAt(from), this.shareAt(to));
    if (title !== this.title) part.reach(0);
    return part;
  }

  reach(done: number): void {
    const share = this.shareAt(Math.min(1, done));
    if (share < this.shown + SMALLEST_STEP) return;
    this.shown = share;
    this.report({ title: this.title, share });
  }

  private shareAt(done: number): number {
    return this.from + done * (this.to - this.from);
  }
}
