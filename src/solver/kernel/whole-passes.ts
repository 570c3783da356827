import { drain, type Sliced } from "../../base/slices";
import type { Rules } from "../method";
import type { Schedule } from "../schedule";
import type { ItemSweep } from "../stage";
import type { State } from "../state";
import type { Offer } from "./kernel";
import { Plan } from "./plan";

/** With fewer constraints, or fewer projections in a call, copying to and from the kernel costs more than it saves. */
const LEAST_CONSTRAINTS = 8;
const LEAST_PROJECTIONS = 48;
/** A plan costs a few passes, so it waits for this much work: a short run or a single step never pays for one. */
const PASSES_BEFORE_PLAN = 8;
const PROJECTIONS_BEFORE_PLAN = 10_000;
/**
 * A budget this large stands for a slice of time, in which the kernel does many times what TypeScript would.
 * Passes go in batches: a chain has no width unless they run together, and a huge scene would come from main
 * memory once for each. A batch that is too much for one slice is spread over several.
 */
const LOOSE_BUDGET = 10_000;
const BUDGETS_PER_SLICE = 16;
const PASSES_PER_BATCH = 10;
const MOST_PROJECTIONS = 2 ** 30;

/** What is known of one sweep over one schedule. */
interface Progress {
  passesWithoutPlan: number;
  /** Null if it can have none. */
  plan?: Plan | null;
  planning?: Sliced<Plan | null>;
  /** A batch that is under way. It holds only while the state's `version` is this one. */
  batch?: { readonly work: Sliced; readonly passes: number; readonly version: number };
}

/** A sweep over the constraints that does its whole passes in WebAssembly, where the rules allow that and it pays. */
export function inKernel(rules: Rules, offer: Offer): ItemSweep {
  if (!rules.kernel || offer.sweep.before) return offer.sweep;
  const progressOf = new WeakMap<Schedule, Progress>();
  return {
    ...offer.sweep,
    wholePasses(state, wanted, budget) {
      const { schedule } = state;
      if (schedule.positional.length < LEAST_CONSTRAINTS) return 0;
      let progress = progressOf.get(schedule);
      if (!progress) progressOf.set(schedule, (progress = { passesWithoutPlan: 0 }));
      return runPasses(state, offer, progress, wanted, budget);
    },
  };
}

/** For a pass of `count` constraints that has this cost. */
function passesWithin(budget: number, wanted: number, count: number, cost: number): number {
  const allowed =
    budget < LOOSE_BUDGET ? budget / count : Math.max((BUDGETS_PER_SLICE * budget) / cost, PASSES_PER_BATCH);
  return Math.floor(Math.min(wanted, allowed, MOST_PROJECTIONS / count));
}

function runPasses(
  state: State,
  offer: Offer,
  progress: Progress,
  wanted: number,
  budget: number,
): number | "busy" {
  const { schedule, system, version } = state;
  const count = schedule.positional.length;
  const most = passesWithin(budget, wanted, count, count);
  if (most * count < Math.max(LEAST_PROJECTIONS, system.nodeCount / 2)) return 0;

  if (progress.plan === undefined) {
    const work = progress.passesWithoutPlan++ + most;
    if (work < PASSES_BEFORE_PLAN || work * count < PROJECTIONS_BEFORE_PLAN) return 0;
    progress.planning ??= Plan.create(state, offer);
    const isLong = count > budget || (count > LOOSE_BUDGET && PASSES_BEFORE_PLAN * count > budget);
    const stage = isLong ? progress.planning.next() : { done: true, value: drain(progress.planning) };
    if (!stage.done) return "busy";
    progress.plan = stage.value as Plan | null;
  }
  if (!progress.plan) return 0;

  const passes = passesWithin(budget, wanted, count, progress.plan.cost);
  if (!progress.plan.pays(passes)) return 0;
  if (progress.batch?.version !== version || progress.batch.passes !== passes)
    progress.batch = {
      work: progress.plan.run(passes, BUDGETS_PER_SLICE * Math.max(budget, LOOSE_BUDGET)),
      passes,
      version,
    };
  return progress.batch.work.next().done ? passes : "busy";
}
