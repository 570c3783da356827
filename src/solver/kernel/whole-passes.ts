import { drain, type Sliced } from "../../base/slices";
import type { Kind } from "../../constraints/kind";
import { rod } from "../../constraints/rod";
import type { Schedule } from "../schedule";
import type { Stage } from "../stage";
import type { State } from "../state";
import { Plan } from "./plan";

/** With fewer links, or fewer projections in a call, copying to and from the kernel costs more than it saves. */
const LEAST_LINKS = 8;
const LEAST_PROJECTIONS = 48;
/** One pass over a chain is one link after another, which TypeScript does as quickly. */
const LEAST_WIDTH = 1.5;
/** A plan costs about two passes, so it waits for this much work: a short run or a single step never pays for one. */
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

/** What is known of one schedule. */
interface Progress {
  passesWithoutPlan: number;
  /** Null if it can have none. */
  plan?: Plan | null;
  planning?: Sliced<Plan | null>;
  /** A batch that is under way. It holds only while the state's `version` is this one. */
  batch?: { readonly work: Sliced; readonly passes: number; readonly version: number };
}

const progressOf = new WeakMap<Schedule, Progress>();

/** Gauss-Seidel passes over rods and ropes, in WebAssembly. */
export function wholePasses(kinds: readonly Kind[]): Stage["wholePasses"] {
  const isLink = kinds.map((kind) => kind.project === rod.project);
  return (state, wanted, budget) => runPasses(state, isLink, wanted, budget);
}

function runPasses(
  state: State,
  isLink: readonly boolean[],
  wanted: number,
  budget: number,
): number | "busy" {
  const { schedule, system, version } = state;
  const links = schedule.positional.length;
  if (links < LEAST_LINKS) return 0;
  const slice = budget < LOOSE_BUDGET ? budget : BUDGETS_PER_SLICE * budget;
  const allowed = budget < LOOSE_BUDGET ? budget : Math.max(slice, PASSES_PER_BATCH * links);
  const passes = Math.min(wanted, Math.floor(Math.min(allowed, MOST_PROJECTIONS) / links));
  if (passes * links < Math.max(LEAST_PROJECTIONS, system.nodeCount / 2)) return 0;

  let progress = progressOf.get(schedule);
  if (!progress) progressOf.set(schedule, (progress = { passesWithoutPlan: 0 }));
  if (progress.plan === undefined) {
    const work = progress.passesWithoutPlan++ + passes;
    if (work < PASSES_BEFORE_PLAN || work * links < PROJECTIONS_BEFORE_PLAN) return 0;
    progress.planning ??= makePlan(state, isLink);
    const stage = links > budget ? progress.planning.next() : { done: true, value: drain(progress.planning) };
    if (!stage.done) return "busy";
    progress.plan = stage.value as Plan | null;
  }
  if (!progress.plan || progress.plan.width(passes) < LEAST_WIDTH) return 0;

  if (progress.batch?.version !== version || progress.batch.passes !== passes)
    progress.batch = { work: progress.plan.run(passes, slice), passes, version };
  return progress.batch.work.next().done ? passes : "busy";
}

/** Null unless every pass is the rod's own projection, in one order, with nothing wrapped around it. */
function* makePlan({ system, schedule, model }: State, isLink: readonly boolean[]): Sliced<Plan | null> {
  const { positional, isFixed } = schedule;
  for (let place = 0; place < positional.length; place++)
    if (!isLink[system.kind[positional[place]]]) return null;
  return isFixed ? yield* Plan.create(system, schedule.orderOf(0), model.solver.omega) : null;
}
