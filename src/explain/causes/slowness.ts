// Causes of an error that more passes would remove. Each is weighed by running the scene without it.
import { endsOf } from "../../constraints/system";
import { formatCount, formatNumber } from "../../math/format";
import { convergenceOf } from "../convergence";
import type { Facts } from "../facts";
import { passesText } from "../remedies/effort";
import { massSpread } from "../remedies/masses";
import { effectiveStiffness, softConstraints } from "../remedies/softness";
import type { Trials } from "../remedies/try-remedies";
import { traitsOf } from "../structure";
import { blowsUp, describeTrouble } from "../trouble";
import {
  bestCure,
  constraintItems,
  DECISIVE,
  figure,
  gainOf,
  namesOf,
  nodeItem,
  outcomeOf,
  percent,
  standingOut,
  type Finding,
} from "./finding";

/** The share of the error that a cure must take away for its cause to be blamed. */
const BLAMED = { masses: 0.25, movingOrder: 0.1, stillOrder: 0.5 };

export function massRatio(facts: Facts, trials: Trials): Finding | null {
  const spread = massSpread(facts);
  const cure = bestCure(trials, "masses");
  if (!spread || !cure || !(facts.trouble || gainOf(facts, cure) >= BLAMED.masses * facts.error)) return null;
  const { system, model } = facts.judged;
  const [heavy, light] = [spread.heaviest, spread.lightest].map((node) => model.nodes.names.at(node));
  const holding = [...facts.hanging.constraints].filter((c) => endsOf(system, c).includes(spread.heaviest));
  return {
    code: "mass-ratio",
    message: `${heavy} is ${figure(spread.ratio)} times as heavy as ${light}. A projection between such masses moves the heavy one by only ${percent(1 / (1 + spread.ratio))} of the error, and the light one takes the rest. With even masses ${outcomeOf(facts, cure)}.`,
    items: [nodeItem(spread.heaviest), nodeItem(spread.lightest), ...constraintItems(holding)],
    weight: facts.trouble ? 2 * facts.tolerance : gainOf(facts, cure),
    leaves: cure.result.error,
  };
}

export function order(facts: Facts, trials: Trials): Finding | null {
  const cure = bestCure(trials, "order");
  const least = facts.still ? BLAMED.stillOrder : BLAMED.movingOrder;
  if (!cure || !(facts.trouble || gainOf(facts, cure) >= least * facts.error)) return null;
  const own = facts.scene.model.solver.order;
  const varies = own === "random" || own === "alternating";
  const better = `With the order "${String(cure.result.scene.model.solver.order)}" ${outcomeOf(facts, cure)}.`;
  const message = varies
    ? `The order "${own}" leaves the error in a different place on each pass${facts.trouble ? `, and the scene ${describeTrouble(facts)}` : ""}. ${better}`
    : `With so few passes it matters which constraint goes last. ${better} A fixed order changes the first passes and where the error sits; along a chain it does not change the rate.`;
  return {
    code: "order",
    message,
    items: constraintItems(standingOut(facts.residuals, 0.8)),
    weight: facts.trouble ? facts.tolerance * (varies ? 3 : 1) : gainOf(facts, cure),
    leaves: cure.result.error,
  };
}

export function lowStiffness(facts: Facts, trials: Trials): Finding | null {
  const { system, rules } = facts.judged;
  const stiffnessOf = (c: number): number => traitsOf(system, c).stiffness ?? 1;
  const soft = softConstraints(facts).sort((a, b) => stiffnessOf(a) - stiffnessOf(b));
  if (soft.length === 0) return null;
  const least = stiffnessOf(soft[0]);
  const cure = facts.trouble ? null : bestCure(trials, "stiffness");
  const share = (passes: number): string => percent(effectiveStiffness(least, passes));
  const effect =
    least === 0
      ? "so it holds nothing"
      : `which is a share per pass and no property of a material: on its own such a link loses ${share(rules.passes)} of its error in ${passesText(rules.passes)}, and ${share(2 * rules.passes)} in ${2 * rules.passes}`;
  return {
    code: "low-stiffness",
    message: `The stiffness of ${namesOf(facts, soft)} is ${soft.some((c) => stiffnessOf(c) > least) ? "as low as " : ""}${figure(least)}, ${effect}.${cure ? ` At stiffness 1 ${outcomeOf(facts, cure)}.` : ""}`,
    items: constraintItems(soft),
    weight: cure ? gainOf(facts, cure) : 0,
    leaves: cure?.result.error,
  };
}

/** Gets what the `others` leave unexplained. */
export function tooFewPasses(facts: Facts, others: readonly Finding[]): Finding | null {
  const { judged, trouble, residuals, error, tolerance, verdict } = facts;
  const { model, rules, schedule } = judged;
  const hopeless = trouble ? trouble === "falls" : verdict === "impossible";
  const unexplained = others.reduce((least, { leaves = Infinity }) => Math.min(least, leaves), error);
  const accounted = trouble && others.some(({ weight }) => weight === DECISIVE);
  const unsteady = blowsUp(facts) || (trouble !== null && others.every(({ code }) => code !== "order"));
  if (hopeless || accounted || schedule.positional.length === 0 || (!unsteady && unexplained <= tolerance))
    return null;
  const { substeps } = model.solver;
  const effort =
    passesText(rules.passes) + (model.world && substeps > 1 ? ` in each of ${substeps} substeps` : "");
  const worst = standingOut(residuals, 0.9);
  const items = constraintItems(worst);
  if (unsteady) {
    const message = `With ${effort} the links keep large errors. Correcting those gives the particles too much speed, and the scene ${describeTrouble(facts)}.`;
    return { code: "too-few-passes", message, items, weight: 0 };
  }

  const [c] = worst;
  const length = c === undefined ? 0 : (traitsOf(judged.system, c).length ?? 0);
  const where =
    c === undefined
      ? ""
      : ` ${model.constraints.names.at(c)} is worst: ${length > 0 ? `${percent(Math.abs(residuals[c]) / length)} too ${residuals[c] > 0 ? "long" : "short"}` : `off by ${figure(Math.abs(residuals[c]))}`}.`;
  const left = facts.depth
    ? `${model.nodes.names.at(facts.depth.drooping)} hangs ${figure(error)} off its exact place. The passes start afresh each substep, and only stretched links can carry the weight.`
    : `a residual of ${figure(error)} is left${facts.run?.strain ? ` in frame ${facts.run.strain.frame}` : ""}.`;
  const { omega } = model.solver;
  const timid = omega < 1 ? ` An omega of ${figure(omega)} makes every correction fall short.` : "";
  const message = `With ${effort} ${left}${where}${timid}${slowness(facts)}`;
  return { code: "too-few-passes", message, items, weight: trouble ? 0 : unexplained };
}

function slowness(facts: Facts): string {
  const rate = facts.rate?.value ?? 1;
  if (rate >= 1 || rate <= 0) return "";
  if (rate > 1 - 1e-9)
    return " A part of the residual hardly falls at all, as some links all but repeat others.";
  const more = convergenceOf(facts)?.morePasses;
  const outlook = more
    ? `1e-6 takes ${formatCount(more, "more pass", "more passes")}`
    : `a tenth takes ${passesText(Math.ceil(Math.log(0.1) / Math.log(rate)))}`;
  const share =
    rate < 0.999
      ? `${formatNumber(100 * (1 - rate), 2)}%`
      : `1 part in ${formatCount(Math.round(1 / (1 - rate)), "", "").trim()}`;
  const bound = facts.rate?.exact ? "" : "at most ";
  return ` In the long run a pass removes ${bound}${share} of the residual, so getting to ${outlook}.`;
}
