import { MISTAKES, ORDERS, type Mistake } from "../../model/choices";
import type { Model } from "../../model/model";
import { METHODS, correctionsOf } from "../../solver/methods/registry";
import { MISTAKE_NOTES } from "../../solver/mistakes/notes";
import { mostPasses } from "../../solver/tape";
import type { Recording } from "../recording";
import { mistakesOf, type Change, type Guess, type Settings } from "./guess";

/** These lie outside `projectPass` and `springForce`. */
const BEYOND_A_MODULE: readonly Mistake[] = [
  "single-pass",
  "explicit-euler",
  "reset-multiplier",
  "no-velocity-update",
];

export function classicMistakes({ origin }: Recording): Change[] {
  return MISTAKES.filter((mistake) => origin === "trace" || !BEYOND_A_MODULE.includes(mistake)).map(
    (mistake) => ({
      mistake,
      title: MISTAKE_NOTES[mistake].title,
    }),
  );
}

function setting(settings: Settings): Change {
  const [key] = Object.keys(settings);
  return { title: `Other ${key}`, of: key, settings };
}

export function otherSettings(model: Model, recording: Recording): Change[] {
  const { solver } = model;
  const passes = mostPasses(recording.passes);
  const methods = METHODS.filter(({ name, projection }) => projection && name !== solver.method)
    .map(({ name }) => name)
    .filter((name) => name !== "jacobi" || correctionsOf(model) !== "immediate");
  return [
    ...ORDERS.filter((order) => order !== solver.order).map((order) => setting({ order })),
    ...methods.map((method) => setting({ method })),
    ...(passes > 1 && passes !== solver.passes ? [setting({ passes })] : []),
  ];
}

/** Stale positions and Jacobi are the same code: only its author knows which was meant. */
export function withSynonym(model: Model, guess: Guess): Guess {
  const isJacobi = mistakesOf(guess).join() === "stale-positions" && correctionsOf(model) === "immediate";
  return isJacobi ? [...guess, setting({ method: "jacobi" })] : guess;
}
