import { formatCount, formatNumber } from "../math/format";
import type { Cause } from "./explanation";
import type { Facts } from "./facts";
import { passesText } from "./remedies/effort";
import type { Trials } from "./remedies/try-remedies";
import { describeTrouble } from "./trouble";

/** The answer in a sentence or two. */
export function summarise(facts: Facts, causes: readonly Cause[]): string {
  const { sag, still, trouble, error, tolerance, scene } = facts;
  if (trouble) return `The scene ${describeTrouble(facts)}.`;
  const verdict = causes.length === 0 ? "Healthy: " : "";
  const sentence = (text: string): string =>
    verdict ? verdict + text : text[0].toUpperCase() + text.slice(1);
  if (sag) {
    const depth = `${sag.particle} ${sag.total < 0 ? "stands" : "hangs"} ${formatNumber(Math.abs(sag.total))} ${sag.total < 0 ? "above" : "below"} its pin`;
    const share = Math.abs(sag.solver) < 1e-4 * tolerance ? "none" : formatNumber(sag.solver, 3);
    return `${verdict}${depth}, and ${share} of that is the solver's.`;
  }
  if (facts.judged.schedule.positional.length === 0)
    return sentence("there is nothing for the passes to solve.");
  const residual = still ? still.atBudget : error;
  const left =
    residual < 1e-6 * tolerance
      ? "every constraint holds"
      : `the largest residual is ${formatNumber(residual, 3)}`;
  return sentence(still ? `after ${passesText(scene.model.solver.passes)} ${left}.` : `at rest ${left}.`);
}

/** What was left out, or could not be found. */
export function notesOn(facts: Facts, { untried }: Trials): string[] {
  const { run, rest, still, failure, rigid, solution, rate, scene, hanging } = facts;
  const frames = (count: number): string => formatCount(count, "frame");
  return [
    run?.cutShort &&
      `The bound on work allowed only ${frames(run.frames)} of the real run, so a later peak or blow-up would be missed.`,
    rest?.ending === "unfinished" &&
      `A copy under drag was still moving after ${frames(rest.solver.at.frame)}, so the figures at rest are a mean of its last frames.`,
    rest?.ending === "drifts" &&
      `A copy under drag keeps sliding, ${scene.model.nodes.names.at(rest.restless)} by ${formatNumber(2 * rest.jitter, 2)} in 60 frames, so the figures at rest are their mean.`,
    rest?.ending === "jitters" &&
      `A copy under drag still jitters by ${formatNumber(rest.jitter, 2)}, so the figures at rest are a mean of 60 frames.`,
    still?.ending === "unfinished" &&
      still.passes < scene.model.solver.passes &&
      `The bound on work allowed only ${passesText(still.passes)}, so the residual is that after them.`,
    failure === "too-large" &&
      `The scene is too large for an exact solve${hanging.sags ? ", so the sag is not split" : ""}.`,
    failure === "no-convergence" &&
      `The exact solve found no ${hanging.sags ? "pose at rest, so the sag is not split. Something may be free to fall for ever" : "solution"}.`,
    rigid?.verdict === "impossible" &&
      solution?.verdict !== "impossible" &&
      "Made rigid, the springs could not all have their lengths, so the geometry is that of the nearest pose.",
    rate?.exact === false && "The scene is too large to find its slowest mode, so the rate is a lower bound.",
    untried.length > 0 && `Not tried, to stay within the bound on work: ${untried.join("; ")}.`,
  ].filter((note) => typeof note === "string");
}
