// Causes that lie in the scene's lengths and springs, which no solver would change.
import { ConstraintState, endsOf } from "../../constraints/system";
import { formatNumber } from "../../math/format";
import { toDegrees } from "../../math/trig";
import { measure } from "../../solver/measure";
import { onlyProjects } from "../../solver/methods/registry";
import { Solver } from "../../solver/solver";
import { gaugesOf, strainOf } from "../../solver/strain";
import type { Facts } from "../facts";
import { entryOf } from "../remedies/changes";
import { shareLeft } from "../remedies/objection";
import type { Trials } from "../remedies/try-remedies";
import { tightestSpan } from "../span";
import { canHold, freeEndsOf, isAngle, isStuck, traitsOf } from "../structure";
import { isPastLimit, isResidual } from "../symptoms";
import { agreeing, figure, itemsOf, percent } from "../words";
import { constraintNames, resistsEffort, standingOut, WEIGHTS, type Finding } from "./finding";

/** A share of the sag as a weight: its size against the solver's share, which counts as 1. */
function weightOfDepth({ sag, tolerance }: Facts, depth: number): number {
  return Math.min(
    WEIGHTS.leading / 2,
    Math.abs(depth) / Math.max(Math.abs(sag?.solver ?? 0), 1e-3 * tolerance),
  );
}

export function slack(facts: Facts): Finding | null {
  const { rigid, sag, tolerance, scene, hanging, judged } = facts;
  const span = rigid?.verdict === "holds" && tightestSpan(facts, rigid);
  if (!rigid || !sag || !span) return null;
  const { apart } = span;
  const depths = hanging.depths(rigid.pose);
  const depth = span.constraints
    .flatMap((c) => [...endsOf(judged.system, c)])
    .reduce((deepest, node) => Math.max(deepest, depths[node]), 0);
  if (span.length < apart * (1 + 1e-4) || depth < tolerance / 10) return null;
  const [a, b] = span.pins.map((pin) => scene.model.nodes.names.at(pin));
  const excess =
    apart > 0
      ? `, ${percent(span.length / apart - 1)} more than the ${formatNumber(apart, 6)} that the pins are apart`
      : "";
  return {
    code: "slack",
    message: `The links from ${a} to ${b} are ${formatNumber(span.length, 6)} long${excess}. Rigid and solved exactly, they hang ${figure(depth)} deep. Only shorter links or pins further apart change that.`,
    items: [...itemsOf("node", span.pins), ...itemsOf("constraint", span.constraints)],
    weight: weightOfDepth(facts, depth),
  };
}

export function elastic(facts: Facts): Finding | null {
  const { sag, solution, tolerance, judged } = facts;
  if (!sag || !solution || Math.abs(sag.elastic) <= tolerance) return null;
  const complianceOf = (c: number): number => traitsOf(judged.system, c).compliance ?? 0;
  const gives = solution.forces.map((force, c) => Math.abs(force && force * complianceOf(c)));
  // An angle counts by how far it moves the end of a link.
  const { meanLink } = gaugesOf(judged.model);
  const soft = standingOut(
    gives.map((give, c) => (isAngle(judged.system, c) ? give * meanLink : give)),
    0.5,
  );
  if (soft.length === 0) return null;
  const [worst] = soft;
  const name = judged.model.constraints.names.at(worst);
  const [load, compliance] = [Math.abs(solution.forces[worst]), complianceOf(worst)];
  const most = isAngle(judged.system, worst)
    ? `bends most: ${figure(toDegrees(gives[worst]))}° under a torque of ${figure(load)}, at a compliance of ${figure(compliance)} rad/(N m)`
    : `gives most: ${figure(gives[worst])} under a force of ${figure(load)}, at a stiffness of ${figure(1 / compliance)} N/m`;
  return {
    code: "elastic",
    message: `Springs and compliance ${sag.elastic > 0 ? "add" : "take"} ${figure(Math.abs(sag.elastic))} ${sag.elastic > 0 ? "to" : "off"} the sag, as they are set to. ${name} ${most}. More passes will not change that; stiffer constraints will.`,
    items: itemsOf("constraint", soft),
    weight: weightOfDepth(facts, sag.elastic),
  };
}

export function taut(facts: Facts): Finding | null {
  const { solution, depth, error, lead, beam, trouble } = facts;
  const shows = facts.symptoms.some(
    (symptom) => isPastLimit(symptom) && symptom.when !== "peak" && isResidual(symptom),
  );
  if (solution?.verdict !== "taut" || !lead || !(shows || trouble) || beam) return null;
  const consequence = depth
    ? `No finite tension holds a straight line level, so it droops by ${figure(error)}${onlyProjects(facts.scene.model) ? ", and eight times the passes would only about halve that" : ""}`
    : "The straighter it gets, the less a projection moves it sideways, so the passes slow to a crawl";
  return {
    code: "taut",
    message: `${constraintNames(facts, solution.culprits)} run straight between two pins, with no length to spare. ${consequence}. Give it some slack, or some compliance.`,
    items: itemsOf("constraint", solution.culprits),
    weight: trouble ? WEIGHTS.aside : 2,
  };
}

/** The exact solve cannot tell where a link has no direction. But an error that no effort touches is a conflict all the same. */
function stalemate(facts: Facts, trials: Trials): Finding | null {
  const { residual, still, judged, hanging, solution } = facts;
  const [item] = residual?.items ?? [];
  if (!residual || residual.when !== "rest" || item?.sort !== "constraint" || solution?.jammed.length)
    return null;
  const isUntouched = resistsEffort(facts, trials, 0.98);
  if (!(still ? still.ending === "stalled" : isUntouched) || isStuck(new Solver(judged.model), item.index))
    return null;
  const isCured = trials.stable.some(({ result }) => shareLeft(residual, result) < 0.1);
  const ends = freeEndsOf(judged.system, item.index);
  const rivals = [...hanging.constraints].filter(
    (c) => c !== item.index && endsOf(judged.system, c).some((node) => ends.includes(node)),
  );
  if (isCured || rivals.length === 0 || !canHold(judged.system, item.index)) return null;
  return {
    code: "impossible",
    message: `More passes leave this error as it is, so ${constraintNames(facts, [item.index])} cannot hold together with ${constraintNames(facts, rivals)}. Change a length, or remove one of them.`,
    items: itemsOf("constraint", [item.index, ...rivals]),
    weight: WEIGHTS.decisive / 2,
    leaves: 0,
  };
}

export function impossible(facts: Facts, trials: Trials): Finding | null {
  const { solution } = facts;
  if (solution?.verdict !== "impossible" && solution?.verdict !== "taut") return stalemate(facts, trials);
  if (solution?.verdict !== "impossible" || !facts.lead || solution.culprits.length === 0) return null;
  const culprits = solution.culprits;
  const sum = culprits.reduce((total, c) => total + Math.abs(solution.errors[c]), 0);
  const short = culprits.every((c) => solution.errors[c] > 0);
  return {
    code: "impossible",
    message: `${constraintNames(facts, culprits)} cannot ${agreeing(culprits, "", "all ")}hold: the best that an exact solve finds leaves them ${figure(sum)} ${short ? "too short" : "off"} in all. More passes only move that error from one to another. Change a length, move a pin, or let one of them give.`,
    items: itemsOf("constraint", culprits),
    weight: facts.trouble ? 1 : WEIGHTS.decisive / 2,
  };
}

export function degenerate(facts: Facts): Finding | null {
  const { scene, judged, solution } = facts;
  const start = new Solver(scene.model);
  const living = [...judged.schedule.positional, ...judged.schedule.springs];
  const errorOf = (c: number): number => Math.abs(measure(start, c).error);
  const stuck = living.filter((c) => isStuck(start, c) || isStuck(judged, c));
  // A cloth pinned along its top has such links by design: they hold, and so do their pins.
  const { system } = start;
  const holding = new Set(living.filter((c) => !isStuck(start, c)).flatMap((c) => [...endsOf(system, c)]));
  const byDesign = (c: number): boolean =>
    strainOf(start, c) < 1e-4 &&
    (endsOf(system, c).some((node) => holding.has(node)) ||
      entryOf(scene, { sort: "constraint", index: c }).constraintCount > 1);
  const isPinned = (c: number): boolean => measure(start, c).state === ConstraintState.pinned;
  const pinned = stuck.filter((c) => isPinned(c) && !byDesign(c));
  // Ends that meet only later were pushed together by something that has a cause of its own.
  const coincident = stuck.filter((c) => !isPinned(c) && isStuck(start, c));
  const jammed = solution?.jammed ?? [];

  const worst = pinned.reduce((most, c) => Math.max(most, errorOf(c)), 0);
  const sentences = [
    pinned.length > 0 &&
      `Both ends of ${constraintNames(facts, pinned)} are pinned, so nothing can move${worst > 0 ? `, and an error of ${figure(worst)} stays in the residual for good` : ""}.`,
    coincident.length > 0 &&
      `The ends of ${constraintNames(facts, coincident)} are at one point, so there is no direction to push them apart in. Move one a little.`,
    jammed.length > 0 &&
      `${constraintNames(facts, jammed)} are too long for their place but lie in one line, so no correction pushes them sideways, and they cannot buckle. Move a particle off the line.`,
  ].filter((sentence) => sentence !== false);
  if (sentences.length === 0) return null;
  const [item] = facts.residual?.items ?? [];
  const isWorst = jammed.length > 0 || (item?.sort === "constraint" && isStuck(judged, item.index));
  return {
    code: "degenerate",
    message: sentences.join(" "),
    items: itemsOf("constraint", [...jammed, ...coincident, ...pinned]),
    weight: isWorst ? WEIGHTS.decisive / 2 : WEIGHTS.aside,
    leaves: isWorst ? 0 : undefined,
  };
}
