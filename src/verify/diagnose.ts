// Finds the fewest changes to our solver that give a recording, by running each guess along it.
import { endsOf } from "../constraints/system";
import type { Model } from "../model/model";
import { measure } from "../solver/measure";
import { firstDifference, type Difference } from "./difference";
import type { Evidence } from "./follow";
import { classicMistakes, otherSettings, withSynonym } from "./guesses/classic";
import { Fitter, isDial, type Fit, type Part } from "./guesses/fit";
import { solverFor, type Guess } from "./guesses/guess";
import { motionDials, motionSlips } from "./guesses/motion-slips";
import { everyCorrection, everyForce, oneCorrection, passSlips } from "./guesses/pass-slips";
import { isInDoubles, recordedSprings, type Recording } from "./recording";

export interface Diagnosis {
  readonly guess: Guess;
  /** Others that give the same result. */
  readonly rivals: readonly Guess[];
  /** Where even this guess parts from the recording, or null if it accounts for all of it. */
  readonly remaining: Difference | null;
}

/** What else is known of a module. */
export interface Background {
  /** What it did on the probes. They tell apart guesses that one scene cannot. */
  readonly witnesses?: readonly Evidence[];
  readonly namesOmega?: boolean;
}

/**
 * How many times closer than ours a guess must come. Just inside the tolerance is not enough, as anything that moves
 * little gets there. Doubles leave no doubt, and among many combinations one comes close by chance.
 */
const CLOSER = { doubles: 1000, single: 4, combined: 20 };
const MOST_PARTS = 4;
/** The search goes on from so many fits, if they have brought the cost down to this share. */
const BEAM = 2;
const PROGRESS = 0.7;
/** A step that misses by less than so many tolerances says little, and a free run more. */
const FAINT = 20;
/** Short of doubles, a guess that gives only the start of a recording must give so many passes past the difference. */
const LONG_ENOUGH = 120;
/** Bounds the search among combinations, to a few seconds. */
const MOST_WORK = 1e7;
/** Within this share of the scene's own, a number is the same one written with fewer digits. */
const SAME_NUMBER = 5e-4;

export function diagnose(
  evidence: Evidence,
  first: Difference,
  background: Background = {},
): Diagnosis | null {
  const search = (near: Difference): Diagnosis | null => new Search(evidence, near, background).from([], []);
  const isFaint =
    first.way === "stepwise" &&
    evidence.precision !== "doubles" &&
    !isInDoubles(evidence.recording) &&
    new Fitter(evidence, first).fit([]).worst < FAINT;
  const found = (isFaint && search({ ...first, way: "free" })) || search(first);
  return found && { ...found, guess: withSynonym(evidence.model, found.guess) };
}

class Search {
  private readonly fitter: Fitter;

  constructor(
    private readonly evidence: Evidence,
    private readonly first: Difference,
    private readonly background: Background,
  ) {
    this.fitter = new Fitter(evidence, first);
  }

  /** Adds to what has already been found: one part, or else more, going on from the fits that come closest. */
  from(known: readonly Part[], values: readonly number[]): Diagnosis | null {
    const base = this.fitter.fit(known, values);
    const parts = partsFor(this.evidence, base, this.background);
    let fits = this.extend(base, parts);
    let close = this.closeAmong(fits, base, CLOSER.single);
    let toBeat = base.cost;
    const most = isSecondLook(this.evidence) ? 1 : MOST_PARTS;
    for (let count = known.length + 2; close.length === 0 && count <= most; count++) {
      const best = fits.filter(({ cost }) => cost < PROGRESS * toBeat).sort((a, b) => a.cost - b.cost);
      const pairs = count === known.length + 2 ? this.classicPairs(fits, base) : [];
      fits = [...pairs, ...best.slice(0, BEAM).flatMap((fit) => this.extend(fit, parts, MOST_WORK))];
      close = this.closeAmong(fits, base, CLOSER.combined).map((fit) => this.pruned(fit, known.length));
      toBeat = best.at(0)?.cost ?? 0;
    }
    return this.choose(close.flatMap((fit) => this.reconciled(fit)));
  }

  /** A probe may rule out a guess alone, but not with a second mistake that does not show in this scene. */
  private reconciled(fit: Fit): Fit[] {
    if (this.supportFor(fit.guess) >= 0) return [fit];
    if (fit.values.length > 0) return [];
    const others = classicMistakes(this.evidence.recording).filter(
      ({ title }) => !fit.guess.some((one) => one.title === title),
    );
    return this.extend(fit, others).filter(({ worst }) => worst <= 2 * fit.worst + 1e-6);
  }

  /** Two classic mistakes, or settings, may each be further off alone than ours is. One that changes nothing is no help. */
  private classicPairs(singles: readonly Fit[], base: Fit): Fit[] {
    const active = singles.filter(
      ({ cost, parts, guess }) =>
        Math.abs(cost - base.cost) > 1e-6 * base.cost && !guess.at(-1)?.says && !parts.slice(-1).some(isDial),
    );
    const added = active.flatMap(({ parts }) => parts.slice(-1));
    return active.flatMap((fit, place) => this.extend(fit, added.slice(place + 1), MOST_WORK));
  }

  /** Without the parts that were taken up on the way, and are not needed in the end. */
  private pruned(fit: Fit, kept: number): Fit {
    return fit.parts.slice(kept).reduce((best, part) => {
      const dials = best.parts.filter(isDial);
      const values = best.values.filter((_, place) => dials[place] !== part);
      const without = this.fitter.fit(
        best.parts.filter((other) => other !== part),
        values,
      );
      return without.worst <= 2 * fit.worst + 1e-6 ? this.fitter.rounded(without) : best;
    }, fit);
  }

  private extend({ parts, values }: Fit, others: readonly Part[], mostWork = Infinity): Fit[] {
    const fitsIn = (part: Part): boolean =>
      !parts.some((one) => one === part || (one.of && one.of === part.of));
    return others
      .filter(fitsIn)
      .flatMap((part) => (this.fitter.work > mostWork ? [] : this.fitter.fit([...parts, part], values)));
  }

  private closeAmong(fits: readonly Fit[], base: Fit, closer: number): Fit[] {
    const { recording, precision } = this.evidence;
    const isExact = isInDoubles(recording) && precision !== "doubles";
    const most = isExact ? Math.min(1, base.worst / CLOSER.doubles) : base.worst / closer;
    const least = precision === "doubles" ? SAME_NUMBER : 0;
    const isOther = ({ parts, values }: Fit): boolean =>
      parts
        .filter(isDial)
        .every(
          (dial, place) =>
            Math.abs(values[place] / dial.usual - 1) > least && (dial.allows?.(values[place]) ?? true),
        );
    return fits
      .filter(({ worst }) => worst <= most)
      .map((fit) => this.fitter.rounded(fit))
      .filter(isOther);
  }

  private choose(close: readonly Fit[]): Diagnosis | null {
    const judged = close
      .map((fit) => ({
        ...fit,
        support: this.supportFor(fit.guess),
        remaining: firstDifference(this.evidence, fit.guess),
      }))
      .filter(({ support, remaining }) => support >= 0 && (!remaining || remaining.place > this.first.place));
    const reach = ({ remaining }: { remaining: Difference | null }): number => remaining?.place ?? Infinity;
    const furthest = judged.filter((fit) => judged.every((other) => reach(other) <= reach(fit)));
    const closest = furthest.filter(({ worst }) =>
      furthest.every((other) => worst <= 2 * other.worst + 1e-3),
    );
    const [best, ...others] = closest
      .filter(({ support }) => closest.every((other) => other.support <= support))
      .sort((a, b) => a.parts.length - b.parts.length || digitsOf(a) - digitsOf(b));
    if (!best) return null;
    const { guess, parts, values, remaining } = best;
    const rivals = rivalsOf(
      guess,
      others.map((other) => other.guess),
    );
    if (!remaining) return { guess, rivals, remaining };
    const whole =
      parts.length < MOST_PARTS && new Search(this.evidence, remaining, this.background).from(parts, values);
    const isProven = isInDoubles(this.evidence.recording) || remaining.place > this.first.place + LONG_ENOUGH;
    return whole || (isProven ? { guess, rivals, remaining } : null);
  }

  /** How many probes a guess gives too, or -1 if it would fail one that the module passes. */
  private supportFor(guess: Guess): number {
    const { witnesses = [] } = this.background;
    const against = witnesses.filter((witness) => firstDifference(witness, guess));
    return against.some((witness) => !firstDifference(witness)) ? -1 : witnesses.length - against.length;
  }
}

/** Of two guesses that do as well, the one with the rounder numbers is what somebody wrote. */
function digitsOf({ values }: Fit): number {
  const digits = (value: number): number => Number(value.toPrecision(12)).toExponential().indexOf("e");
  return values.reduce(
    (sum, value) => sum + Math.min(digits(value), digits(1 / value) > 0 ? digits(1 / value) : 99),
    0,
  );
}

/** One for each other thing that may have been changed. */
function rivalsOf(chosen: Guess, others: readonly Guess[]): Guess[] {
  const keyOf = (guess: Guess): string =>
    guess
      .map(({ of, title }) => of ?? title)
      .sort()
      .join();
  const keys = [chosen, ...others].map(keyOf);
  return others.filter(
    (guess, place) =>
      !guess.some(({ lastResort }) => lastResort) && keys.indexOf(keys[place + 1]) === place + 1,
  );
}

/** Whether a printed trace that agrees is being held to its last digits. Every right solver in floats is, so it is kept short. */
function isSecondLook({ precision, recording }: Evidence): boolean {
  return precision === "doubles" && recording.printed !== undefined;
}

/** The likelier ones first. */
function partsFor(evidence: Evidence, { costs }: Fit, { namesOmega = false }: Background): Part[] {
  const { model, recording } = evidence;
  if (isSecondLook(evidence)) return [...classicMistakes(recording), ...motionDials(model).slice(0, 2)];
  const isModule = recording.origin === "module";
  return [
    ...classicMistakes(recording),
    ...otherSettings(model, recording),
    ...passSlips(model),
    ...(isModule ? [] : [...motionSlips(model), ...motionDials(model)]),
    everyCorrection(model, isModule, namesOmega),
    ...(recordedSprings(model).length > 0 ? [everyForce(isModule)] : []),
    ...suspects(model, recording, costs).map((c) => oneCorrection(model, c)),
  ];
}

/** A constraint that alone is solved wrongly has each of its free ends in the wrong place, or is left furthest off. */
function suspects(model: Model, { passes }: Recording, costs: Float64Array): number[] {
  const solver = solverFor(model);
  const { system, schedule } = solver;
  system.pose.set(passes[passes.length - 1].positions);
  const top = (count: number, score: (c: number) => number): number[] =>
    Array.from(schedule.positional, (c) => ({ c, score: score(c) || 0 }))
      .sort((a, b) => b.score - a.score)
      .slice(0, count)
      .map(({ c }) => c);
  const leastCost = (c: number): number =>
    Math.min(
      ...[...endsOf(system, c)].map((node) =>
        system.inverseMass[node] > 0 ? costs[node] : Number.MAX_VALUE,
      ),
    );
  const found = new Set([...top(3, leastCost), ...top(1, (c) => Math.abs(measure(solver, c).residual))]);
  return schedule.positional.length > 1 ? [...found] : [];
}
