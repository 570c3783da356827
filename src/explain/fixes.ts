import { readScene } from "../compile/read-scene";
import { blowsUp, solverShare, strainOfRun, type Assessment } from "./assessment";
import type { Figure, Fix } from "./explanation";
import type { Facts } from "./facts";
import { guardFor } from "./guard";
import type { Trial } from "./remedies/bench";
import { helpedBy, shareLeft } from "./remedies/objection";
import { costOf, rankedBy } from "./remedies/rank";
import { strainToMeet } from "./remedies/target";
import type { Subject } from "./subject";
import { describeStalls, isPastLimit, sameIn, STRAIN_LIMITS, valueText } from "./symptoms";
import { durationText, percent, sentences, strainText, UNSTRAINED } from "./words";

/** Each cure with its figures, as it is offered. */
export function describeFixes(facts: Facts, cures: readonly Trial[], maxStrain?: number): Fix[] {
  const figure = rankedBy(facts);
  const warned = cures.length > 0 ? warningsOf(facts.scene) : [];
  return cures.map(({ family, remedy, result }) => {
    const error = sameIn(result.symptoms, figure)?.value ?? 0;
    const helped = helpedBy(facts, result, family);
    const [warning] = warningsOf(result.scene).filter((message) => !warned.includes(message));
    return {
      title: remedy.title,
      detail: sentences(
        remedy.detail,
        warning && `It was stable when it was run, but the scene will get this warning: "${warning}".`,
      ),
      outcome: outcomeOf(facts, result, helped === facts.lead ? figure : (helped ?? figure)),
      code: remedy.code,
      strain: strainOfRun(result),
      meetsTarget: maxStrain === undefined ? null : strainToMeet(result) <= maxStrain,
      expectation: guardFor(facts, result, maxStrain),
      solver: solverShare(result),
      error,
      total: result.depth?.total ?? null,
      left: figure.value ? error / figure.value : null,
      cost: costOf(facts, result.scene.model),
      pose: result.judged.system.pose.slice(),
      text: result.scene.text,
    };
  });
}

function warningsOf({ text, format, files }: Subject): string[] {
  const { diagnostics } = readScene(text, { format, files });
  return diagnostics.filter(({ severity }) => severity === "warning").map(({ message }) => message);
}

/** "the peak strain falls from 412% to 0.9%". */
export function describeFall(before: Figure, result: Assessment): string {
  const after = { ...before, value: sameIn(result.symptoms, before)?.value ?? 0 };
  const [from, to] = [before, after].map(valueText);
  if (from === to) return `the ${before.label} stays at ${to}`;
  return `the ${before.label} ${Math.abs(after.value) < Math.abs(before.value ?? 0) ? "falls" : "rises"} from ${from} to ${to}`;
}

function outcomeOf(facts: Facts, result: Assessment, figure: Figure): string {
  const { lead, scene, still } = facts;
  const isCured = lead && shareLeft(lead, result) === 0;
  const lasting =
    result.run?.ending === "at-rest"
      ? "It comes to rest."
      : `It stayed stable for ${durationText(scene.model, result.stableFor ?? result.run?.frames ?? 0)}.`;
  const cures: Partial<Record<string, string>> = {
    unstable: still ? "It converges." : lasting,
    snap: "Nothing breaks.",
    fall: facts.fall?.way === "lands" ? "Nothing goes through." : "Nothing falls.",
    throw: "Nothing is thrown.",
    topple: "The stack stands.",
    stall: "The motor runs.",
  };
  const cured = isCured && cures[lead.sort];
  const change = !cured && !blowsUp(facts) && describeFall(figure, result);
  const stalls = result.run?.stalls.filter(({ stop }) => !stop) ?? [];
  const { rest, peak } = strainOfRun(result);
  const strains = [
    rest !== null &&
      !(change && /^strain/.test(figure.label)) &&
      `${strainText(rest)}${still ? "" : " at rest"}`,
    peak !== null &&
      !still &&
      !(change && figure.label === "peak strain") &&
      `${strainText(peak)} at its peak`,
  ].filter((part) => part !== false);
  const hasStrain = strains.length > 0 && result.judged.schedule.positional.length > 0;
  const past = result.symptoms.filter(isPastLimit);
  const over = past.flatMap(({ sort, when = "rest" }) =>
    sort === "strain"
      ? `${percent(STRAIN_LIMITS[when])}${still ? "" : when === "rest" ? " at rest" : " at the peak"}`
      : [],
  );
  const other = past.find(({ sort }) => sort !== "stall");
  return sentences(
    cured,
    change && `${change[0].toUpperCase()}${change.slice(1)}.`,
    hasStrain &&
      (Math.max(rest ?? 0, peak ?? 0) < UNSTRAINED
        ? "No strain is left."
        : `The strain is ${strains.join(" and ")}.`),
    over.length > 0
      ? `Healthy needs under ${over.toSorted().join(" and ")}.`
      : other &&
          (change && other.label === figure.label
            ? "That is still too much."
            : `But ${other.sentence.replace(/^(The|Only|Left) /, (word) => word.toLowerCase())}`),
    describeStalls(result, stalls),
  );
}
