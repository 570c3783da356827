import { formatCount } from "../math/format";
import type { Model } from "../model/model";
import { MISTAKE_NOTES } from "../solver/mistakes/notes";
import type { Arithmetic } from "./arithmetic";
import { describeContrast, describeDrift } from "./contrast";
import type { Diagnosis } from "./diagnose";
import type { Difference } from "./difference";
import type { Evidence } from "./follow";
import { mistakesOf, settingsOf, type Guess, type Settings } from "./guesses/guess";
import { describePassNumber } from "./recording";

const MOST_RIVALS = 2;

/** What to tell the author, a sentence or two to each entry. */
export function adviceFor(
  evidence: Evidence,
  first: Difference,
  arithmetic: Arithmetic,
  diagnosis?: Diagnosis | null,
): string[] {
  const { model } = evidence;
  const drift = first.way === "free" && evidence.precision === "floats" ? describeDrift(evidence) : [];
  if (!diagnosis && first.what === "missing") {
    const has = formatCount(first.pass - 1, "pass", "passes");
    return [
      `The trace has ${has} here, but the scene asks for ${model.solver.passes}, and it had not converged.`,
    ];
  }
  if (!diagnosis) return [...drift, ...describeContrast(evidence, first, arithmetic)];
  const { guess, rivals, remaining } = diagnosis;
  const advice = [
    ...describeGuess(model, guess),
    ...rivals.slice(0, MOST_RIVALS).map(
      (rival) =>
        `Another cause gives the same result here. ${describeGuess(
          model,
          rival.filter((change) => !guess.some(({ title }) => title === change.title)),
        ).join(" ")}`,
    ),
    ...drift,
  ];
  if (!remaining) return advice;
  const where = `${describePassNumber(model, remaining)}, at ${model.nodes.names.at(remaining.node)}`;
  return [...advice, `That explains your result only until ${where}. Fix it and check again.`];
}

function describeGuess(model: Model, guess: Guess): string[] {
  const mistakes = mistakesOf(guess);
  const told = [
    ...mistakes.map((mistake) => {
      const { sentence, remedy } = MISTAKE_NOTES[mistake];
      return `This is the classic mistake "${mistake}". ${sentence} ${remedy}`;
    }),
    ...guess.flatMap(({ says }) => says ?? []),
  ];
  const settings = settingsOf(guess.filter(({ says }) => !says));
  const keys = Object.keys(settings) as (keyof Settings)[];
  if (keys.length === 0) return told;
  const list = (from: Settings | Model["solver"]): string =>
    keys
      .map((key) => `"${key}": ${Array.isArray(from[key]) ? "a list" : JSON.stringify(from[key])}`)
      .join(" and ");
  const meant = mistakes.includes("stale-positions") ? "If that was meant, it" : "Apart from that, it";
  const subject = told.length === 0 ? "Your solver" : meant;
  return [...told, `${subject} is right for ${list(settings)}, but the scene has ${list(model.solver)}.`];
}
