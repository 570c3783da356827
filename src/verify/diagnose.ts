import { MISTAKES, ORDERS, type Mistake, type OrderName } from "../model/choices";
import type { Model } from "../model/model";
import { METHODS, correctionsOf } from "../solver/methods/registry";
import { Solver } from "../solver/solver";
import { mostPasses } from "../solver/tape";
import { follow, type Difference } from "./follow";
import { comparePassNumbers, type Recording } from "./recording";

/** Settings other than the scene's. */
export interface Settings {
  readonly order?: OrderName;
  readonly method?: string;
  readonly omega?: number;
  readonly passes?: number;
}

/** A guess at what the other solver does. */
export interface Guess {
  readonly mistakes: readonly Mistake[];
  readonly settings: Settings;
}

export interface Diagnosis extends Guess {
  /** Where even this guess parts from the recording, or null if it accounts for all of it. */
  readonly remaining: Difference | null;
}

export const CORRECT: Guess = { mistakes: [], settings: {} };

/** The others lie outside `projectPass` and `springForce`. */
const MODULE_MISTAKES: readonly Mistake[] = [
  "equal-split",
  "half-at-pin",
  "no-zero-check",
  "rope-as-rod",
  "stale-positions",
  "lost-updates",
  "no-spring-damping",
];

/** The mistakes that the scene itself switches on are left out: code is checked against the right solver. */
export function solverFor(model: Model, { mistakes, settings }: Guess): Solver {
  return new Solver({ ...model, solver: { ...model.solver, ...settings, mistakes } });
}

/**
 * Finds the fewest changes to our solver that give the recording, by running each guess along it.
 * Failing that, the mistake that follows it furthest past the first difference.
 */
export function diagnose(
  model: Model,
  recording: Recording,
  first: Difference,
  beat?: () => void,
): Diagnosis | null {
  const singles = singleGuesses(model, recording);
  let best: Diagnosis | null = null;
  for (const guess of [...singles, ...omegaGuesses(model), ...pairsOf(singles)]) {
    const remaining = follow(solverFor(model, guess), recording, beat);
    if (!remaining) return { ...withSynonym(model, guess), remaining };
    const onlyMistakes = Object.keys(guess.settings).length === 0;
    if (onlyMistakes && isLater(remaining, best?.remaining ?? first)) best = { ...guess, remaining };
  }
  return best;
}

/**
 * A mistake can move things by less than a 32-bit float would round them, as in a short run of a scene in pixels.
 * If a recording in doubles is a mistake's result to the last digits, and not the right one, it is that mistake.
 */
export function findSubtleMistake(
  model: Model,
  recording: Recording,
  beat?: () => void,
): { first: Difference; diagnosis: Diagnosis } | null {
  const inDoubles = recording.passes.some(({ positions }) =>
    positions.some((value) => Math.fround(value) !== value),
  );
  if (recording.printed || !inDoubles) return null;
  const strict = { ...recording, strict: true };
  const first = follow(solverFor(model, CORRECT), strict, beat);
  const diagnosis = first && diagnose(model, strict, first, beat);
  return diagnosis?.remaining === null && first ? { first, diagnosis } : null;
}

/** A substep's forces come before its passes. */
function isLater(a: Difference, b: Difference): boolean {
  const moment = (d: Difference): Difference => (d.what === "force" ? { ...d, pass: 0 } : d);
  return comparePassNumbers(moment(a), moment(b)) > 0;
}

function singleGuesses({ solver }: Model, recording: Recording): Guess[] {
  const passes = mostPasses(recording.passes);
  const mistakes = recording.origin === "module" ? MODULE_MISTAKES : MISTAKES;
  const settings: Settings[] = [
    ...ORDERS.filter((order) => order !== solver.order).map((order) => ({ order })),
    ...METHODS.filter(({ name, projection }) => projection && name !== solver.method).map(({ name }) => ({
      method: name,
    })),
    ...(passes > 1 && passes !== solver.passes ? [{ passes }] : []),
    ...(solver.omega === 1 ? [] : [{ omega: 1 }]),
  ];
  return [
    ...mistakes.map((mistake) => ({ mistakes: [mistake], settings: {} })),
    ...settings.map((changed) => ({ mistakes: [], settings: changed })),
  ];
}

/** The factors that people write: 0.05, 0.1, ... 2. */
function omegaGuesses({ solver }: Model): Guess[] {
  return Array.from({ length: 40 }, (_, step) => (step + 1) / 20)
    .filter((omega) => omega !== solver.omega)
    .map((omega) => ({ mistakes: [], settings: { omega } }));
}

function pairsOf(guesses: readonly Guess[]): Guess[] {
  return guesses.flatMap((a, place) =>
    guesses
      .slice(place + 1)
      .filter((b) => !Object.keys(b.settings).some((key) => key in a.settings))
      .map((b) => ({ mistakes: [...a.mistakes, ...b.mistakes], settings: { ...a.settings, ...b.settings } })),
  );
}

/** Stale positions and Jacobi are the same code: only its author knows which was meant. */
function withSynonym({ solver }: Model, guess: Guess): Guess {
  const isJacobi = guess.mistakes.length === 1 && guess.mistakes[0] === "stale-positions";
  return isJacobi && correctionsOf({ solver }) === "immediate"
    ? { ...guess, settings: { ...guess.settings, method: "jacobi" } }
    : guess;
}
