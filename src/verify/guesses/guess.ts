import type { Mistake, OrderName } from "../../model/choices";
import type { Model } from "../../model/model";
import type { Rules } from "../../solver/method";
import { withMistakes } from "../../solver/mistakes/with-mistakes";
import { Solver, standardRules } from "../../solver/solver";

/** Settings other than the scene's. */
export interface Settings {
  readonly order?: OrderName;
  readonly method?: string;
  readonly omega?: number;
  readonly passes?: number;
}

/** One way in which another solver may differ from ours. */
export interface Change {
  /** A few words, for a badge. */
  readonly title: string;
  /** What to tell its author. A mistake has its own notes, and settings are listed together. */
  readonly says?: string;
  /** Two changes of the same thing are never combined. */
  readonly of?: string;
  /** It fits so much that it is named only where nothing else does. */
  readonly lastResort?: boolean;
  /** Another right way, which alone is no reason to fail. */
  readonly harmless?: boolean;
  readonly mistake?: Mistake;
  readonly settings?: Settings;
  model?(model: Model): Model;
  rules?(rules: Rules, model: Model): Rules;
}

/** A change with a number in it, which is fitted to the recording. */
export interface Dial {
  readonly of: string;
  /** The value that changes nothing. */
  readonly usual: number;
  /** Whether anybody would write this value. By default, all. */
  allows?(value: number): boolean;
  at(value: number): Change;
}

/** What the other solver may do. None is the right solver. */
export type Guess = readonly Change[];

export function mistakesOf(guess: Guess): Mistake[] {
  return guess.flatMap(({ mistake }) => mistake ?? []);
}

export function settingsOf(guess: Guess): Settings {
  return guess.reduce((all, { settings }) => ({ ...all, ...settings }), {});
}

/** The mistakes that the scene itself switches on are left out: code is checked against the right solver. */
export function solverFor(scene: Model, guess: Guess = []): Solver {
  const mistakes = mistakesOf(guess);
  const set: Model = { ...scene, solver: { ...scene.solver, ...settingsOf(guess), mistakes } };
  const model = guess.reduce((changed, change) => change.model?.(changed) ?? changed, set);
  const rules = guess.reduce(
    (changed, change) => change.rules?.(changed, scene) ?? changed,
    standardRules(model),
  );
  return new Solver(model, withMistakes(rules, mistakes));
}
