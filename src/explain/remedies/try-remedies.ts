import { blowsUp, isUnfinished } from "../assessment";
import { findCrowding, selfOverlap } from "../crowding";
import type { Explanation } from "../explanation";
import type { Facts } from "../facts";
import { isPastLimit, isResidual } from "../symptoms";
import type { Meter, WorkLimits } from "../work";
import { tunnels } from "../trials/crossings";
import { nearerAnchors } from "./anchors";
import { Bench, type Trial } from "./bench";
import { bending, bracing } from "./brace";
import {
  fixedSteps,
  morePasses,
  moreSubsteps,
  mostSubsteps,
  springSteps,
  standing,
  substepsForPasses,
} from "./effort";
import { holding, unbreaking } from "./hold";
import { evenerMasses } from "./masses";
import { boundedMotors, unstalling } from "./motors";
import { flaw, objection, shareLeft } from "./objection";
import { otherMethods } from "./other-methods";
import { overRelaxation } from "./over-relaxation";
import { costOf, rankCures } from "./rank";
import { firstOf, type Alternatives, type Family, type Proposer } from "./remedy";
import { grouping, longerLinks, smallerRadii } from "./room";
import {
  calm,
  contactOrder,
  evenHanded,
  gaussSeidel,
  noMistakes,
  orders,
  tunings,
  usualSettings,
} from "./settings";
import { stiffening } from "./softness";
import { solvedStart } from "./start";
import { tethers } from "./tethers";

/** For what is wrong with the scene, however hard the solver works. */
const REPAIRS: readonly Proposer[] = [
  noMistakes,
  springSteps,
  calm,
  usualSettings,
  stiffening,
  fixedSteps,
  boundedMotors,
  unstalling,
  unbreaking,
  holding,
  solvedStart,
  nearerAnchors,
  bracing,
  bending,
  longerLinks,
];
/** For an error that is too large. The likeliest come first, in case the work runs out. */
const IMPROVEMENTS: readonly Proposer[] = [
  evenerMasses,
  tethers,
  substepsForPasses,
  overRelaxation,
  tunings,
  gaussSeidel,
  moreSubsteps,
  orders,
  contactOrder,
  morePasses,
];

/** What leaves the scene's own items as they are. */
const OF_THE_SOLVER: readonly Family[] = [
  "substeps",
  "passes",
  "omega",
  "order",
  "method",
  "setting",
  "tuning",
  "calm",
];
/** Another method must be this many times cheaper than a cure that keeps the scene's own. */
const WORTH_A_REWRITE = 2;
/** They run far more slowly here. So a moving scene with more items than this gets them only for a target. */
const SMALL = 100;

export interface Trials {
  /** Those that stayed stable and helped, the best first. */
  readonly cures: readonly Trial[];
  /** All that stayed stable. A cause is weighed by these. */
  readonly stable: readonly Trial[];
  readonly rejected: Explanation["rejected"];
  readonly untried: readonly string[];
}

export function tryRemedies(facts: Facts, limits: WorkLimits, meter: Meter): Trials {
  const bench = new Bench(facts, limits);
  const [cures, stable]: Trial[][] = [[], []];
  const rejected: Explanation["rejected"][number][] = [];
  const isSceneAtFault =
    facts.lead?.sort === "stall" || (facts.lead?.sort === "fall" && !facts.fall?.crossing);
  const tryAll = ({ family, remedies, choose }: Alternatives, part: Meter): Trial | undefined => {
    const helpful: Trial[] = [];
    for (const [place, remedy] of remedies.entries()) {
      const own = part.part(place / remedies.length, (place + 1) / remedies.length);
      const first = bench.run(remedy, own.part(0, 0.5));
      if (choose === "first" && cures.some(({ result }) => result === first)) break;
      if (!first || stable.some(({ result }) => result.scene === first.scene)) continue;
      const result = blowsUp(facts)
        ? bench.endured(first, own.part(0.5, 1, `Checking that it lasts: ${remedy.title}`))
        : first;
      const reason = objection(facts, result, family);
      if (!flaw(facts, result)) stable.push({ family, remedy, result });
      if (!reason) helpful.push({ family, remedy, result });
      else if (rejected.every(({ title }) => title !== remedy.title))
        rejected.push({ title: remedy.title, reason });
      if (!reason && choose === "first") break;
      // A more careful form is for one that was unstable.
      if (isSceneAtFault && OF_THE_SOLVER.includes(family) && choose === "first" && !blowsUp(result)) break;
    }
    return rankCures(facts, helpful)[0];
  };
  const tryEach = (proposers: readonly Proposer[], part: Meter): void => {
    const proposals = proposers
      .flatMap((propose) => propose(facts, limits))
      .filter(({ remedies }) => remedies.length > 0);
    proposals.forEach((proposal, place) => {
      const named = bench.untried.length + 1;
      const cure = tryAll(proposal, part.part(place / proposals.length, (place + 1) / proposals.length));
      // One of a set of alternatives names them all.
      bench.untried.splice(named);
      if (cure) cures.push(cure);
      // Compliance only calls the stretch elastic.
      if (cure && cure.family !== "compliance" && !cure.result.symptoms.some(isPastLimit)) bench.hasCure();
    });
  };
  const { residual, lead, run } = facts;
  const isTooTight = lead !== null && findCrowding(facts) !== null;
  if (!isTooTight) tryEach(REPAIRS, meter.part(0, 0.06));
  // Spheres that more passes cannot settle may have no room.
  const touchesAtRest = residual?.when === "rest" && Boolean(run?.touches.pairs.length);
  if (!isTooTight && touchesAtRest) tryEach([morePasses], meter.part(0.06, 0.08));
  if (isTooTight || (touchesAtRest && stable.every(({ result }) => shareLeft(residual, result) > 0.5)))
    tryEach([smallerRadii], meter.part(0.08, 0.09));
  const overlapsItself = lead !== null && lead.sort !== "fall" && selfOverlap(facts) !== null;
  // An overlap that a solved start ends was no conflict.
  if (isTooTight || (overlapsItself && !cures.some(({ family }) => family === "start")))
    tryEach([grouping], meter.part(0.09, 0.1));
  const isCrowded = isTooTight || cures.some(({ family }) => family === "radii");
  if (!isCrowded && callsForMore(facts, cures)) {
    // With no error to speak of, only the length of a step matters.
    const isOff =
      residual ??
      facts.trouble ??
      facts.topple ??
      (facts.fall && !tunnels(facts.judged, facts.fall.crossing));
    tryEach(isOff ? IMPROVEMENTS : [substepsForPasses, moreSubsteps], meter.part(0.1, 0.75));
    const enough = (families: readonly Family[]): Trial[] =>
      cures.filter(
        ({ family, result }) =>
          families.includes(family) && !result.symptoms.filter(isResidual).some(isPastLimit),
      );
    if (facts.topple && cures.every(({ family, result }) => family !== "substeps" || result.topple))
      tryEach([standing], meter.part(0.75, 0.75));
    if (residual && !blowsUp(facts) && !isSceneAtFault) {
      if (enough(["substeps"]).length === 0) tryEach([mostSubsteps], meter.part(0.75, 0.8));
      const least = Math.min(...enough(OF_THE_SOLVER).map(({ result }) => costOf(facts, result.scene.model)));
      // No method holds up a shape that has nothing to brace it.
      const others = enough(["brace"]).length > 0 ? [] : otherMethods(facts, least / WORTH_A_REWRITE);
      const { nodes, constraints } = facts.scene.model;
      if (nodes.count + constraints.count <= SMALL || facts.still)
        tryEach([() => [firstOf("another-method", ...others)]], meter.part(0.8, 0.85));
      else if (others.length > 0) bench.untried.push("other methods");
    }
  }
  if (!isCrowded) tryEach([evenHanded], meter.part(0.85, 0.9));

  // The fix that the report opens with must last.
  const ranked = rankCures(facts, cures);
  while (ranked.length > 0) {
    const [{ remedy, result }] = ranked;
    const reason = flaw(
      facts,
      bench.endured(result, meter.part(0.9, 1, `Checking that it lasts: ${remedy.title}`)),
    );
    if (!reason) break;
    rejected.push({ title: remedy.title, reason });
    ranked.shift();
  }
  return { cures: ranked, stable, rejected, untried: bench.untried };
}

/** Tuning is no use while the solver has a bug or overshoots, or where no pose satisfies the scene. */
function callsForMore(facts: Facts, repairs: readonly Trial[]): boolean {
  const { judged, verdict, solution, symptoms, fall, run } = facts;
  const hasWork = judged.schedule.positional.length > 0 || run?.touches.pairs.length || facts.loss || fall;
  if (!hasWork || judged.model.solver.mistakes.length > 0 || (facts.still && isUnfinished(facts)))
    return false;
  // No effort ends a jam.
  const onlyStalls = ({ result }: Trial): boolean =>
    result.symptoms.every((one) => one.sort === "stall" || !isPastLimit(one));
  if (repairs.some((repair) => repair.family === "motors" && onlyStalls(repair))) return false;
  if (blowsUp(facts))
    return repairs.every(({ family }) => !["springs", "calm", "setting", "start"].includes(family));
  if (["snap", "throw", "collapse"].includes(facts.lead?.sort ?? "")) return false;
  if (verdict === "impossible" || solution?.jammed.length) return false;
  const isTunable = symptoms.some((symptom) => isPastLimit(symptom) && symptom.sort !== "fall");
  const crossing = fall?.crossing;
  const areBeads = crossing?.exemption === "spheres-only" && crossing.solid < judged.system.particleCount;
  return isTunable || crossing?.exemption === null || (areBeads && !crossing.isThrough);
}
