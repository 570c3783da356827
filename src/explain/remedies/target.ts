/**
 * The cheapest way to a given strain. The repairs that the scene needs are always in. Each set of the changes that
 * cost next to nothing (evener masses, a rope, tethers) then gets the least effort that meets the target with it.
 * If none does, other methods get a turn.
 */
import { LIMITS } from "../../model/limits";
import { isUnfinished, strainOfRun, type Assessment } from "../assessment";
import type { Facts } from "../facts";
import { rankOf } from "../symptoms";
import { figure } from "../words";
import type { Meter, WorkLimits } from "../work";
import { Bench, type Trial } from "./bench";
import { changedScene } from "./changes";
import { passing, stepping } from "./effort";
import { evenerMasses } from "./masses";
import { flaw, sideEffect } from "./objection";
import { otherMethods } from "./other-methods";
import { costOf } from "./rank";
import { combined, type Family, type Remedy } from "./remedy";
import { tethers } from "./tethers";

/** The most that the work of a moving scene is multiplied by. */
export const MOST_TARGET_COST = 64;
const REPAIRS: readonly Family[] = [
  "mistakes",
  "springs",
  "calm",
  "setting",
  "stiffness",
  "steps",
  "motors",
  "stronger",
  "hold",
  "start",
  "anchor",
  "brace",
  "lengths",
  "radii",
  "method",
  "order",
];
const MOST_TRIES = 8;
/** The search ends when it has the least effort to within this factor. */
const CLOSE = 1.05;

/** The larger of its two strains. Infinity if one could not be measured. */
export function strainToMeet(result: Assessment): number {
  const { rest, peak } = strainOfRun(result);
  return peak === null || result.trouble || isUnfinished(result) || result.run?.cutShort
    ? Infinity
    : Math.max(rest ?? 0, peak);
}

/** The cures and their combinations: those that meet the target by cost, then the others by strain. */
export function meetTarget(
  facts: Facts,
  cures: readonly Trial[],
  maxStrain: number,
  limits: WorkLimits,
  meter: Meter,
): { cures: Trial[]; untried: readonly string[] } {
  const bench = new Bench(facts, limits);
  const meets = ({ result, family }: Trial): boolean =>
    family !== "compliance" && strainToMeet(result) <= maxStrain;
  const cost = ({ result }: Trial): number => costOf(facts, result.scene.model);
  const isMet = strainToMeet(facts) <= maxStrain;
  // What is wrong is then not its strain, and less work would not mend it.
  if (isMet && facts.lead && cures.slice(0, 1).every(meets)) return { cures: [...cures], untried: [] };
  const isSaving = isMet && !facts.lead;

  const repairs = REPAIRS.flatMap((family) => cures.find((cure) => cure.family === family)?.remedy ?? []);
  const [masses] = evenerMasses(facts).flatMap(({ remedies }) => remedies);
  const ropes = tethers(facts).flatMap(({ remedies }) => remedies);
  const sets = [[], ...ropes.map((rope) => [rope])].flatMap((set) =>
    masses ? [set, [...set, masses]] : [set],
  );
  const found: Trial[] = [];
  const stillFalls = (result: Assessment): boolean => facts.lead?.sort === "fall" && result.fall !== null;
  // What is wrong already need not be mended, but nothing else may go wrong.
  const worst = isSaving ? Infinity : rankOf({ sort: "collapse" });
  const searched = isSaving ? sets.slice(0, 1) : sets.toSorted((a, b) => a.length - b.length);
  searched.forEach((set, place) => {
    const part = meter.part(place / searched.length, (place + 1) / searched.length);
    const overshoot = (result: Assessment): number => {
      const over = strainToMeet(result) / maxStrain;
      const lasting = over <= 1 ? bench.endured(result, part) : result;
      return stillFalls(result) || (flaw(facts, lasting) ?? sideEffect(facts, result, worst))
        ? Infinity
        : over;
    };
    for (const effort of effortsFor(facts)) {
      const ceiling = Math.min(
        isSaving ? 0.8 : effort.mostCost,
        ...found.filter(meets).map((cure) => 0.99 * cost(cure)),
      );
      const unit = changedScene(facts.scene, combined([...repairs, ...set, effort.remedy(1)]).changes);
      const most = unit ? Math.min(effort.most, Math.floor(ceiling / costOf(facts, unit.model) + 1e-9)) : 0;
      const attempt = (count: number): [Trial, number] | null => {
        const remedy = combined([...repairs, ...set, effort.remedy(count)]);
        const result = bench.run(remedy, part);
        return result && [{ family: "combination", remedy, result }, overshoot(result)];
      };
      const { best, wasStable } = search(attempt, effort, most);
      if (best && (meets(best) || strainToMeet(best.result) < 0.95 * strainToMeet(facts))) found.push(best);
      if (best && wasStable) break;
    }
  });

  const isOutOfReach = !isMet && ![...found, ...cures].some(meets);
  for (const remedy of isOutOfReach ? otherMethods(facts, facts.still ? Infinity : MOST_TARGET_COST) : []) {
    const result = bench.run(remedy, meter);
    if (!result || stillFalls(result) || strainToMeet(result) > maxStrain) continue;
    if (flaw(facts, result) ?? sideEffect(facts, result, worst)) continue;
    found.push({ family: "another-method", remedy, result });
    break;
  }

  const all = [...new Map([...found, ...cures].map((cure) => [cure.result.scene.text, cure])).values()];
  const byStrain = (a: Trial, b: Trial): number => strainToMeet(a.result) - strainToMeet(b.result) || 0;
  const meeting = all.filter(meets).sort((a, b) => cost(a) - cost(b) || byStrain(a, b));
  while (meeting.length > 0 && flaw(facts, bench.endured(meeting[0].result, meter))) meeting.shift();
  const isAside = ({ family }: Trial): number => Number(family === "compliance");
  const missing = all
    .filter((cure) => !meets(cure) && (meeting.length === 0 || cure.family !== "combination"))
    .sort((a, b) => isAside(a) - isAside(b) || byStrain(a, b));
  return { cures: [...meeting, ...missing], untried: bench.untried };
}

/** A count that can be raised. The strain falls with about that `power` of it. */
interface Effort {
  readonly first: number;
  readonly most: number;
  readonly mostCost: number;
  readonly power: number;
  remedy(count: number): Remedy;
}

/** From bold to careful. */
function effortsFor({ scene: { model } }: Facts): Effort[] {
  const { passes, substeps } = model.solver;
  const dt = model.world?.dt ?? 0;
  const mostCost = model.world ? MOST_TARGET_COST : Infinity;
  const steps = [1, 2, 4].map((each) => ({
    first: Math.ceil((passes * substeps) / each),
    most: LIMITS.substeps,
    mostCost,
    power: 2,
    remedy: (count: number) => stepping(model, count, each, `A step then lasts ${figure(dt / count)} s.`),
  }));
  const more = {
    first: passes,
    most: LIMITS.passes,
    mostCost,
    power: 1,
    remedy: (count: number) => passing(model, count, ""),
  };
  return model.world ? [...steps, more] : [more];
}

/** The least count that meets the target, or else the trial that comes closest. `attempt` also gives strain over target. */
function search(
  attempt: (count: number) => [Trial, number] | null,
  { first, power }: Effort,
  most: number,
): { best: Trial | null; wasStable: boolean } {
  let [fails, meets, count] = [0, Infinity, Math.min(first, most)];
  let [best, least, wasStable] = [null as Trial | null, Infinity, true];
  for (let tries = 0; tries < MOST_TRIES && count > fails; tries++) {
    const [trial, over = Infinity] = attempt(count) ?? [];
    if (trial && (over <= 1 || (meets === Infinity && over < least))) [best, least] = [trial, over];
    if (over <= 1) meets = count;
    else fails = count;
    if (trial && over === Infinity) wasStable = false;
    if (meets <= Math.max(fails + 1, CLOSE * fails)) break;
    const isBracketed = fails > 0 && meets < Infinity;
    const guess =
      over === Infinity ? 3 * count : count * over ** (1 / power) * (meets < Infinity ? 1 : 1.1 ** tries);
    const next = isBracketed && (tries % 2 === 1 || !(guess < meets)) ? Math.sqrt(fails * meets) : guess;
    count = Math.min(most, meets - 1, Math.max(fails + 1, Math.ceil(next)));
  }
  return { best, wasStable };
}
