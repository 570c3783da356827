import { formatCount, formatNumber } from "../math/format";
import { isUnfinished, shareMisleads } from "./assessment";
import type { Cause, Explanation, Sag } from "./explanation";
import type { Facts } from "./facts";
import { passesText } from "./remedies/effort";
import type { Trials } from "./remedies/try-remedies";
import { describeTrouble } from "./trouble";

export function healthOf(facts: Facts, causes: readonly Cause[]): Explanation["health"] {
  if (facts.trouble) return "unstable";
  if (causes.length > 0) return "flawed";
  if (facts.scene.model.nodes.count === 0) return "unknown";
  return isUnfinished(facts) || (facts.hanging.sags && !facts.depth) ? "unknown" : "healthy";
}

/** The answer in a sentence, and what it would be misleading to leave unsaid. */
export function summarise(facts: Facts, causes: readonly Cause[]): string {
  const { sag, depth, run, trouble, tolerance, scene } = facts;
  if (scene.model.nodes.count === 0)
    return "There is nothing to judge: the scene has no particles or bodies.";
  if (trouble) return `The scene ${describeTrouble(facts)}.`;
  const healthy = healthOf(facts, causes) === "healthy";
  const main = sag ? describeSag(sag, tolerance) : describeResidual(facts);
  const { nodes, constraints } = scene.model;
  const [first, ...more] = run?.broken ?? [];
  return [
    healthy ? `Healthy: ${main}.` : `${sag ? main : main[0].toUpperCase() + main.slice(1)}.`,
    depth &&
      depth.droop > tolerance &&
      shareMisleads(facts) &&
      `But ${nodes.names.at(depth.drooping)} is off by ${formatNumber(depth.droop, 3)}.`,
    healthy &&
      sag &&
      run &&
      run.peak.frame > 1 &&
      run.peak.stretch > 2 * tolerance &&
      `In motion it stretches by up to ${formatNumber(run.peak.stretch, 3)}.`,
    first &&
      `${constraints.names.at(first.constraint)} breaks in frame ${first.frame}${more.length > 0 ? `, and ${more.length} more with it or after` : ""}.`,
    isUnfinished(facts) && "The bound on work ran out before the end.",
  ]
    .filter((sentence) => typeof sentence === "string")
    .join(" ");
}

function describeSag({ particle, total, solver }: Sag, tolerance: number): string {
  const place = total < 0 ? `stands ${formatNumber(-total)} above` : `hangs ${formatNumber(total)} below`;
  const share = Math.abs(solver) < 1e-4 * tolerance ? "none" : formatNumber(solver, 3);
  return `${particle} ${place} its pin, and ${share} of that is the solver's`;
}

function describeResidual({ judged, still, run, error, tolerance }: Facts): string {
  if (judged.schedule.positional.length === 0) return "there is nothing for the passes to solve";
  const residual = still?.atBudget ?? error;
  const holds = residual < 1e-6 * tolerance;
  const left = holds ? "every constraint holds" : `the largest residual is ${formatNumber(residual, 3)}`;
  if (still) return `after ${passesText(Math.min(judged.passes, still.passes || Infinity))} ${left}`;
  return run?.strain && !holds ? `${left}, in frame ${run.strain.frame}` : `at rest ${left}`;
}

/** What was left out, or could not be found. */
export function notesOn(facts: Facts, { untried }: Trials): string[] {
  const { run, rest, still, failure, rigid, solution, rate, scene, hanging } = facts;
  const frames = (count: number): string => formatCount(count, "frame");
  return [
    rest && scene.model.events.length > 0 && "The figures at rest are for the scene as its events leave it.",
    run?.cutShort &&
      `The bound on work allowed only ${frames(run.frames)} of the real run, so a later peak or blow-up would be missed.`,
    rest?.ending === "unfinished" &&
      `A copy under drag was still moving after ${frames(rest.solver.at.frame)}, so the figures at rest are a mean of its last frames.`,
    rest?.ending === "drifts" &&
      `A copy under drag keeps sliding, ${scene.model.nodes.names.at(rest.restless)} by ${formatNumber(2 * rest.jitter, 2)} in 60 frames, so the figures at rest are their mean.`,
    rest?.ending === "jitters" &&
      `A copy under drag still jitters by ${formatNumber(rest.jitter, 2)}, so the figures at rest are a mean of 60 frames.`,
    still &&
      isUnfinished(facts) &&
      `The bound on work allowed only ${passesText(still.passes)}, so the residual is that after them.`,
    failure === "too-large" &&
      `The scene is too large for an exact solve${hanging.sags ? ", so the sag is not split" : ""}.`,
    failure === "no-convergence" &&
      `The exact solve found no ${hanging.sags ? "pose at rest, so the sag is not split. Something may be free to fall for ever" : "solution"}.`,
    rigid?.verdict === "impossible" &&
      solution?.verdict !== "impossible" &&
      "Made rigid, the springs could not all have their lengths, so the geometry is that of the nearest pose.",
    rate?.exact === false && "The scene is too large to find its slowest mode, so the rate is a lower bound.",
    isUnfinished(facts) && "So no remedy was tried for its error.",
    untried.length > 0 && `Not tried, to stay within the bound on work: ${untried.join("; ")}.`,
  ].filter((note) => typeof note === "string");
}
