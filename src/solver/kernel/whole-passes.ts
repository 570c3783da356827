import { rod } from "../../constraints/rod";
import { drain, type Sliced } from "../../scene/slices";
import type { Schedule } from "../schedule";
import type { Solver } from "../solver";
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
 * A budget this large stands for a slice of time, which a call may overrun: a chain has no width unless its
 * passes run together, and a huge scene would come from main memory once for every call.
 */
const LOOSE_BUDGET = 10_000;
const BUDGETS_PER_CALL = 16;
const PASSES_PER_CALL = 5;
const MOST_PROJECTIONS = 2 ** 30;

interface Planning {
  passesWithout: number;
  readonly work: Sliced<Plan | null>;
  /** Null if there can be none. */
  plan?: Plan | null;
}

const plannings = new WeakMap<Schedule, Planning>();

/** `Rules.wholePasses`, in WebAssembly. */
export function wholePasses(solver: Solver, wanted: number, budget: number): number {
  const { schedule, system } = solver;
  const links = schedule.positional.length;
  if (links < LEAST_LINKS) return 0;
  const allowed =
    budget < LOOSE_BUDGET ? budget : Math.max(BUDGETS_PER_CALL * budget, PASSES_PER_CALL * links);
  const passes = Math.min(wanted, Math.floor(Math.min(allowed, MOST_PROJECTIONS) / links));
  if (passes * links < Math.max(LEAST_PROJECTIONS, system.nodeCount / 2)) return 0;

  const plan = planFor(solver, passes, budget);
  if (!plan || plan.width(passes) < LEAST_WIDTH) return 0;
  plan.run(passes);
  return passes;
}

function planFor(solver: Solver, passes: number, budget: number): Plan | null {
  const { schedule } = solver;
  let planning = plannings.get(schedule);
  if (!planning) plannings.set(schedule, (planning = { passesWithout: 0, work: makePlan(solver) }));
  if (planning.plan !== undefined) return planning.plan;

  const links = schedule.positional.length;
  const work = planning.passesWithout++ + passes;
  if (work < PASSES_BEFORE_PLAN || work * links < PROJECTIONS_BEFORE_PLAN) return null;
  if (links <= budget) return (planning.plan = drain(planning.work));
  // It would hold the thread for too long, so one stage is done before each of the next few passes.
  const stage = planning.work.next();
  return stage.done ? (planning.plan = stage.value) : null;
}

function* makePlan(solver: Solver): Sliced<Plan | null> {
  const { system, schedule, model } = solver;
  return isPlain(solver) ? yield* Plan.create(system, schedule.orderOf(0), model.solver.omega) : null;
}

/** Whether every pass is the rod's own projection, in one order, with nothing wrapped around it. */
function isPlain({ rules, schedule, system }: Solver): boolean {
  if (rules.method !== "gauss-seidel" || rules.beforePass || rules.afterPass || !schedule.isFixed)
    return false;
  const isLink = rules.kinds.map((kind) => kind.project === rod.project);
  const { positional } = schedule;
  for (let place = 0; place < positional.length; place++) {
    if (!isLink[system.kind[positional[place]]]) return false;
  }
  return true;
}
