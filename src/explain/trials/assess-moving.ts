import { difference, largest } from "../../math/dense";
import { magnitude, ZERO } from "../../math/vec3";
import { measureResidual } from "../../solver/measure";
import { onlyProjects } from "../../solver/methods/registry";
import { Solver } from "../../solver/solver";
import { gaugesOf } from "../../solver/strain";
import { standingAt, type AssessOptions, type Depth, type Measured } from "../assessment";
import { isDriven } from "../drives";
import { exactPose, type Exact } from "../exact/exact-pose";
import type { Failure } from "../exact/solve";
import { Hanging } from "../hanging";
import { Misfits } from "../misfits";
import { isStuck, pathsToPins, sizeOf } from "../structure";
import type { Subject } from "../subject";
import { STRAIN_LIMITS } from "../symptoms";
import { frameWork, type Meter } from "../work";
import { withBlocks } from "./blocks";
import { findSnap } from "./breaks";
import { findCollapse } from "./collapse";
import { findLoss } from "./energy";
import { findFall, isInFreeFlight, settleHeld } from "./fall";
import { tryOppositeOrder } from "./opposite-order";
import { runFromStart, runOn } from "./real-run";
import { trySolvedStart } from "./solved-start";
import { findTopple } from "./topple";

/** A share of the way from the pin for a scene that hangs, else of a link. */
const TOLERANCE = 0.01;
/** Of nodes that lie equally low or droop equally, the lowest in the exact pose counts. */
const TIE = 1e-4;
/** An exact solve of fewer multiplications is done again rather than borrowed. */
const CHEAP_SOLVE = 1e8;

export function assessMoving(scene: Subject, options: AssessOptions): Measured {
  const { meter, isTrial, before, sameStatics } = options;
  const { model } = scene;
  const titled = (from: number, to: number, title: string): Meter =>
    meter.part(from, to, isTrial ? undefined : title);
  const start = new Solver(model);
  const touches = Boolean(model.world?.ground ?? model.world?.collisions);
  // With nothing to bear at rest, only its motion can strain a scene.
  const weightless = !touches && !new Hanging(start).sags;
  const hopeless = before?.run && !before.trouble ? 1 + 10 * before.run.misfits.shareOf("strain") : Infinity;
  const watching = { watchStretch: !isTrial, watchResidual: weightless, hopeless };
  const first = runFromStart(model, { ...options, meter: titled(0, 0.25, "Running the scene"), ...watching });
  // The other experiments count their frames, and those will have about as many contacts as the run's.
  const dearer = first.work / (first.frames * frameWork(model)) || 1;
  const limits = { ...options.limits, run: options.limits.run / dearer };
  const seemsSound = !isTrial && first.misfits.largestShare < STRAIN_LIMITS.peak && first.energy.isLively;
  const run =
    (seemsSound && runOn(first, options.limits, titled(0.25, 0.4, "Checking that it stays stable")).failed) ||
    withBlocks(first, options.limits);
  const unstable = run.ending === "diverges" || run.ending === "gains-energy" ? run.ending : null;

  // Under drag from the start, a scene sinks into its plain resting shape. But what its run did, or its method learnt, must stand.
  const hasHistory = touches || model.events.length > 0 || run.broken.length > 0 || start.carried.length > 0;
  let from = !unstable && (hasHistory || run.ending === "at-rest") ? run.solver : start;
  // A changed scene need not swing all the way down again: it rests near where the exact solve had the scene.
  const near =
    from === start && !unstable && onlyProjects(model) && !sameStatics?.trouble && sameStatics?.exact;
  if (near && typeof near === "object" && near.verdict === "holds")
    from = standingAt(start, start, near.pose);
  const hanging = new Hanging(from);
  const { held, copy, diverges } = settleHeld(
    from,
    hanging,
    (unstable && isTrial) || (run.cutShort && run.misfits.shareOf("strain") > hopeless) ? null : limits,
    titled(0.4, 0.7, "Settling a copy"),
  );
  const flies = isInFreeFlight(model, hanging);
  const hasRest = !flies && !isDriven(model);
  const fall = unstable || flies ? null : findFall(run, hanging, held, copy);
  const rest = (unstable && copy?.ending !== "settled") || fall?.way === "slides" ? null : copy;
  const rests = rest !== null && rest.ending !== "unfinished";
  const judged = standingAt(from, rest?.solver ?? from);

  // A mistake may have moved the pins.
  const guess = model.solver.mistakes.length > 0 ? standingAt(from, start) : judged;
  const question = {
    from: guess,
    hanging,
    supports: rest?.supports,
    unused: rests ? unusedIn(judged) : undefined,
  };
  const exact =
    hanging.sags && hasRest && (rests || (unstable && !isTrial))
      ? (borrowedExact(judged, sameStatics) ??
        exactPose(question, limits, titled(0.7, 0.9, "Solving exactly")))
      : null;
  const solved = typeof exact === "object" ? exact : null;
  const depth = rests && solved ? depthOf(judged, hanging, solved) : null;

  const link = gaugesOf(model).meanLink;
  const tolerance = TOLERANCE * (depth ? Math.max(depth.reach, link / 10) : link);
  const jitters = rest?.ending === "jitters" && rest.jitter > tolerance / 10;
  titled(0.9, 1, "Trying another start and another order");
  const solvedStart = trySolvedStart(model, hanging, limits, sameStatics?.start?.pose);
  const isCalm = rests && !unstable;
  const isUndisturbed = isCalm && !fall && run.broken.length === 0 && !isDriven(model) && !run.cutShort;
  const conserves =
    isUndisturbed && !((solvedStart?.excess ?? 0) > 1) && !run.touches.lastFrame.some(Boolean);
  const hadBias = (before?.bias?.excess ?? 0) >= 1;
  return {
    scene,
    run,
    still: null,
    rest,
    hasRest,
    atRest: rests ? misfitsAt(judged) : null,
    trouble: unstable ?? (diverges ? "diverges" : jitters ? "jitters" : null),
    judged,
    hanging,
    exact,
    depth,
    error: depth?.droop ?? (unstable && !rest ? Infinity : Math.max(run.residual, residualAt(judged))),
    tolerance,
    work: run.work + dearer * (copy?.work ?? 0),
    snap: unstable || run.broken.length === 0 ? null : before ? before.snap : findSnap(run, limits),
    fall,
    start: solvedStart,
    topple: unstable || fall ? null : findTopple(run, options.limits, before),
    collapse:
      isCalm && hasRest && magnitude(model.world?.gravity ?? ZERO) > 0
        ? findCollapse(scene, judged, hanging, solvedStart?.pose ?? model.nodes.pose)
        : null,
    bias:
      isCalm && hasRest && !jitters && (!isTrial || hadBias)
        ? tryOppositeOrder(model, rest, hanging, limits, hadBias)
        : null,
    loss: conserves
      ? findLoss(run.energy, judged, solved?.pose ?? judged.system.pose, limits, before?.loss)
      : null,
  };
}

/** Whether a freedom is a position's, across gravity, and has stayed to the bit where it started. */
export function unusedIn({ model, system }: Solver): (freedom: number) => boolean {
  const { nodes, world } = model;
  return (i) => i < 3 * nodes.count && world?.gravity[i % 3] === 0 && system.pose[i] === nodes.pose[i];
}

function misfitsAt(judged: Solver): Misfits {
  const { contacts, schedule, model } = judged;
  contacts.find(schedule);
  const misfits = new Misfits(model).takeConstraints(judged, 0).takeContacts(contacts, 0);
  contacts.clear();
  return misfits;
}

/** Of the constraints that a projection can mend. */
function residualAt(judged: Solver): number {
  const residuals = new Float64Array(judged.system.count);
  measureResidual(judged, residuals);
  return largest(residuals.map((residual, c) => (isStuck(judged, c) ? 0 : residual)));
}

function depthOf({ system, model }: Solver, hanging: Hanging, exact: Exact): Depth {
  const [depths, exactDepths] = [hanging.depths(system.pose), hanging.depths(exact.pose)];
  const node = hanging.lowest(depths.map((own, i) => own + TIE * exactDepths[i]));
  const droops = difference(depths, exactDepths).map(Math.abs);
  const size = sizeOf(model);
  const drooping = hanging.lowest(droops.map((droop, i) => droop * (1 + (TIE * exactDepths[i]) / size)));
  const { length } = pathsToPins(system, hanging.constraints, exact.pose);
  const reach = hanging.nodes
    .filter((other) => hanging.group[other] === hanging.group[drooping])
    .reduce((most, other) => Math.max(most, length[other], exactDepths[other]), 0);
  return { node, total: depths[node], exact: exactDepths[node], drooping, droop: droops[drooping], reach };
}

function borrowedExact({ life }: Solver, earlier?: Measured): Exact | Failure | null {
  if (!earlier?.exact || earlier.judged.life.some((was, c) => was !== life[c])) return null;
  return typeof earlier.exact === "string" || earlier.exact.work > CHEAP_SOLVE ? earlier.exact : null;
}
