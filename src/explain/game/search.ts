// Which remedies to run in a game's engine, which of them to offer, and in what order.
import type { Family, Lever, Remedy } from "../../engines/tuning";
import { formatWhole } from "../../math/format";
import { describeChange } from "../remedies/objection";
import { MOST_TARGET_COST } from "../remedies/target";
import { isPastLimit, sameIn, valueText } from "../symptoms";
import { titleOf } from "./fix-module";
import { excessOf, firstDifference, strainIn, type Outcome } from "./outcome";

/** The share of the largest gap that a first fix may leave. */
export const ENOUGH = 1 / 3;
/** The most of the error that a remedy may leave to be offered. One run of a game that does not repeat itself proves less. */
const HELPS = { repeats: 0.8, varies: 0.5 };
/** Without a target, more work than this is tried only until the gap is small enough. */
const MODEST_COST = 16;
/** A figure under this share of its limit is too small to count as worse. */
const NEGLIGIBLE = 0.02;

export interface Attempt {
  readonly families: readonly Family[];
  readonly remedies: readonly Remedy[];
  readonly cost: number | null;
  /** Null if the game could not be run with it. */
  readonly outcome: Outcome | null;
  /** Why it is not offered. */
  objection: string | null;
}
export type Cure = Attempt & { readonly outcome: Outcome };

export interface Bench {
  readonly base: Outcome;
  readonly repeats: boolean;
  readonly maxStrain?: number;
  /** What the game threw, or null if the bound on work does not allow the run. */
  run(remedies: readonly Remedy[], cost: number): Promise<Outcome | string | null>;
}

export class Search {
  readonly attempts: Attempt[] = [];
  readonly untried: string[] = [];
  /** What came of each lever, and of each combination: its best attempt, and a milder one that is enough. */
  private readonly kept = new Set<Attempt>();

  private levers: readonly Lever[] = [];

  constructor(private readonly bench: Bench) {}

  async run(levers: readonly Lever[]): Promise<void> {
    this.levers = levers;
    const open = this.levers.filter(({ steps, refusal }) => steps.length > 0 && !refusal);
    const isEffort = ({ family }: Lever): boolean => family === "effort";
    const helpful: [Lever, Attempt][] = [];
    // The cheap ones go first, as the work is bounded.
    for (const lever of [...open.filter((each) => !isEffort(each)), ...open.filter(isEffort).reverse()]) {
      const best = await this.climb(lever, []);
      if (best && !best.objection) helpful.push([lever, best]);
    }
    helpful.sort(([, a], [, b]) => excessOf(a.outcome) - excessOf(b.outcome));
    if (this.bench.maxStrain === undefined && this.cures.some((cure) => this.isDone(cure))) return;
    // Each change that helps alone goes under the best way to spend more work, and then all of them do.
    const top = helpful.find(([lever]) => isEffort(lever))?.[0] ?? open.find(isEffort);
    const others = helpful.filter(([lever]) => lever !== top && lever.family !== "order");
    const under = others.filter(([lever]) => !isEffort(lever)).map(([, attempt]) => attempt);
    if (under.length > 1) this.keep(await this.attempt(under));
    if (!top) return;
    const sets = [...under.slice(0, 2).map((one) => [one]), ...(under.length > 1 ? [under] : [])];
    // A game's own knobs may each be too short a ladder.
    const efforts = others.filter(([lever]) => isEffort(lever)).map(([, attempt]) => attempt);
    for (const set of [...sets, ...(efforts.length > 0 ? [[...under, ...efforts]] : [])]) {
      if (this.bench.maxStrain === undefined && this.cures.some((cure) => this.isDone(cure))) return;
      await this.climb(top, set);
    }
  }

  /** Those that leave a third of the gap come first, by least error. With a target, the cheapest that meets it. */
  get cures(): Cure[] {
    const rank = (cure: Cure): number[] => {
      const meets = this.meetsTarget(cure.outcome);
      const price = meets ? [cure.cost ?? 1, cure.remedies.length] : [0, 0];
      const flags = [!meets, slows(this.bench.base, cure), !this.isEnough(cure.outcome)].map(Number);
      return [...flags, ...price, Math.max(NEGLIGIBLE, excessOf(cure.outcome)), cure.cost ?? 1];
    };
    return [...this.kept]
      .filter((attempt): attempt is Cure => !attempt.objection)
      .map((cure) => ({ cure, keys: rank(cure) }))
      .sort((a, b) => a.keys.map((key, i) => key - b.keys[i]).find(Boolean) ?? 0)
      .map(({ cure }) => cure);
  }

  get rejected(): { title: string; reason: string }[] {
    return [
      ...[...this.kept].flatMap(({ remedies, objection }) =>
        objection ? { title: titleOf(remedies), reason: objection } : [],
      ),
      ...this.levers.flatMap(({ steps, refusal }) =>
        refusal && steps.length > 0 ? { title: steps[0].title, reason: refusal } : [],
      ),
    ];
  }

  meetsTarget(outcome: Outcome): boolean {
    const { rest, peak } = strainIn(outcome);
    return Math.max(rest ?? 0, peak ?? Infinity) <= (this.bench.maxStrain ?? -1);
  }

  /** By the gap, unless only angles are wrong. */
  isEnough(outcome: Outcome): boolean {
    const { base } = this.bench;
    const [lead] = base.symptoms;
    const isOfAngles = lead && !base.symptoms.some((one) => one.sort === "strain" && isPastLimit(one));
    return isOfAngles && isPastLimit(lead)
      ? excessOf(outcome) <= ENOUGH * excessOf(base)
      : outcome.gap.peak <= ENOUGH * base.gap.peak;
  }

  private isDone(cure: Cure): boolean {
    if (slows(this.bench.base, cure)) return false;
    return this.bench.maxStrain === undefined
      ? excessOf(cure.outcome) < 1 && this.isEnough(cure.outcome)
      : this.meetsTarget(cure.outcome);
  }

  /** Tries a lever's steps on top of other attempts, until one does all that is asked. Returns the best. */
  private async climb({ family, steps }: Lever, under: readonly Attempt[]): Promise<Attempt | undefined> {
    const tried: Attempt[] = [];
    for (const step of steps) {
      const parts = [...under, { families: [family], remedies: [step], cost: step.cost }];
      if ((costOf(parts) ?? 1) > this.mostCost(tried)) break;
      const attempt = await this.attempt(parts);
      if (!attempt) break;
      tried.push(attempt);
      if (!attempt.objection && this.isDone(attempt as Cure)) break;
    }
    const offered = tried.filter((attempt): attempt is Cure => !attempt.objection);
    const best = (offered.length > 0 ? offered : tried).toSorted(
      (a, b) => excessOf(a.outcome) - excessOf(b.outcome) || 0,
    )[0];
    // A third of a gap may still be a chain in pieces.
    const holds = ({ outcome }: Cure): boolean => this.isEnough(outcome) && (strainIn(outcome).peak ?? 1) < 1;
    if (under.length === 0) this.keep(offered.find(holds));
    return this.keep(best);
  }

  private mostCost(tried: readonly Attempt[]): number {
    const { maxStrain } = this.bench;
    const cures = [...this.cures, ...tried.filter((attempt): attempt is Cure => !attempt.objection)];
    if (maxStrain === undefined)
      return cures.some(({ outcome }) => this.isEnough(outcome)) ? MODEST_COST : MOST_TARGET_COST;
    const met = cures.filter(({ outcome }) => this.meetsTarget(outcome)).map(({ cost }) => cost ?? 1);
    return Math.min(MOST_TARGET_COST, Math.max(4, Math.min(...met)));
  }

  private keep(attempt: Attempt | undefined): Attempt | undefined {
    if (attempt) this.kept.add(attempt);
    return attempt;
  }

  private async attempt(
    parts: readonly Omit<Attempt, "outcome" | "objection">[],
  ): Promise<Attempt | undefined> {
    const place = (remedy: Remedy): number => this.levers.findIndex(({ steps }) => steps.includes(remedy));
    const remedies = parts.flatMap((part) => part.remedies).sort((a, b) => place(a) - place(b));
    const cost = costOf(parts);
    const result = await this.bench.run(remedies, cost ?? 1);
    if (result === null) return void this.untried.push(titleOf(remedies));
    const attempt = {
      families: parts.flatMap((part) => part.families),
      remedies,
      cost,
      ...(typeof result === "string"
        ? { outcome: null, objection: `could not be run: ${result}` }
        : { outcome: result, objection: this.objectionTo(result, remedies) }),
    };
    this.attempts.push(attempt);
    return attempt;
  }

  private objectionTo(outcome: Outcome, remedies: readonly Remedy[]): string | null {
    const { base, repeats } = this.bench;
    if (firstDifference(base, outcome) === null)
      return remedies.some(({ lines }) => lines)
        ? "changes nothing in the run"
        : "changes nothing in the run, so the game may not be reading the settings that it is passed";
    if (outcome.blowsUp) return `blows up in frame ${formatWhole(outcome.blowsUp)}`;
    // What has gone has no gap.
    if (outcome.jointsLeft < base.jointsLeft && repeats) return "loses joints that the game keeps without it";
    if (base.blowsUp) return null;
    for (const after of outcome.symptoms) {
      const before = sameIn(base.symptoms, after)?.excess;
      if (after.sort !== "strain") {
        if (isPastLimit(after) && after.excess > 1.5 * (before ?? 0))
          return `raises the ${after.label} to ${valueText(after)}`;
      } else if (before !== undefined && after.excess > Math.max(NEGLIGIBLE, 1.005 * before))
        return describeChange(after.label, after.excess / before);
    }
    if (outcome.gap.peak > 1.005 * base.gap.peak)
      return describeChange("largest gap", outcome.gap.peak / base.gap.peak);
    const [lead] = base.symptoms;
    const left = (sameIn(outcome.symptoms, lead)?.excess ?? excessOf(outcome)) / lead.excess;
    return left <= HELPS[repeats ? "repeats" : "varies"] || this.meetsTarget(outcome)
      ? null
      : describeChange(lead.label, left);
  }
}

/** A knob such as gravity can hide the error by taking the motion away. */
export function slows(base: Outcome, { families, outcome }: Cure): boolean {
  return families.includes("knob") && outcome.travel < base.travel / 2;
}

function costOf(parts: readonly Pick<Attempt, "cost">[]): number | null {
  return parts.reduce<number | null>(
    (all, { cost }) => (all === null || cost === null ? null : all * cost),
    1,
  );
}
