import type { Model } from "../model/model";
import { Role } from "../solver/cursor";
import { methodOf, settingsOf } from "../solver/methods/registry";
import { standardRules } from "../solver/solver";

/**
 * Bounds on the work of an analysis. They count operations, never seconds, so that a scene gets the same
 * answer on every machine.
 */
export interface WorkLimits {
  /** Projections for one run from the start, and again for settling it. */
  readonly run: number;
  /** Projections for all the remedies, or all the points of a sweep, together. */
  readonly trials: number;
  /** Multiplications for one factorisation of a sparse matrix. */
  readonly factor: number;
  /** Multiplications for one exact solve. */
  readonly solve: number;
}

export const WORK_LIMITS: WorkLimits = { run: 4e8, trials: 1.5e9, factor: 1e9, solve: 1e10 };

/** What a body, and the search for a particle's contacts, cost in projections of a rod. */
const BODY_COST = 25;
const COLLISION_COST = 5;

/** The cost of one pass of projections, in projections of a rod. */
function sweepWork({ constraints, nodes, world }: Model): number {
  const contacts = world?.collisions || world?.ground ? nodes.count : 0;
  return 1 + constraints.ends.length / 2 + contacts + BODY_COST * nodes.bodies.length;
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

export function frameWork(model: Model): number {
  const { solver, nodes, world } = model;
  const perSubstep = nodes.count * (world?.collisions ? COLLISION_COST : 1);
  return solver.substeps * (weightsOf(model).substep * sweepWork(model) + perSubstep) + sweepWork(model);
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
