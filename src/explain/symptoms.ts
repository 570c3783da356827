// Everything that Explain measures, each against its limit and in a sentence. A healthy scene is within them all.
import { KINDS } from "../constraints/registry";
import { formatCount, formatNumber, formatVector, formatWhole } from "../math/format";
import { vectorAt } from "../math/vec3";
import type { Item, Model } from "../model/model";
import { nodesOfSide } from "../solver/contacts/contacts";
import { blowsUp, type Measured, type Symptom, type SymptomSort } from "./assessment";
import type { Figure } from "./explanation";
import { MISFIT_SORTS, type Misfit, type MisfitSort } from "./misfits";
import { traitsOf } from "./structure";
import { isStalled, STALLED, type Stall } from "./trials/stalls";
import {
  agreeing,
  durationText,
  figure,
  formatPlain,
  itemsOf,
  itemsOfSides,
  listed,
  passesText,
  percent,
  sentences,
  sideText,
} from "./words";

export const STRAIN_LIMITS = { rest: 0.01, peak: 0.05 } as const;
/** Shares of the way from the pins. A taut line has next to no strain to give it away, so less is allowed. */
const DROOP_LIMITS = { holds: 0.05, taut: 0.01 };
const MOST_LOST = { energy: 0.2, bulk: 0.3, hangingBulk: 0.5 };

/** A symptom of a lower rank makes those after it moot, or causes them. Misfits share one. */
const RANKS: Readonly<Record<SymptomSort, number>> = {
  unstable: 0,
  snap: 1,
  fall: 2,
  throw: 3,
  topple: 3,
  collapse: 4,
  strain: 5,
  angle: 5,
  limit: 5,
  overlap: 5,
  stall: 6,
  jitter: 6,
  droop: 6,
  bias: 7,
  loss: 8,
};

export function rankOf({ sort }: Pick<Symptom, "sort">): number {
  return RANKS[sort];
}

/** Whether it is an error that the passes leave. */
export function isResidual({ sort }: Symptom): boolean {
  return RANKS[sort] === RANKS.strain || sort === "droop";
}

/** Whether it is either cured or not, as against made smaller. */
export function isAllOrNothing({ sort }: Symptom): boolean {
  return RANKS[sort] < RANKS.collapse || sort === "stall";
}

export function isPastLimit({ excess }: Symptom): boolean {
  return excess >= 1;
}

/** The same symptom in another scene, if it was measured there. */
export function sameIn(symptoms: readonly Symptom[], { label }: Figure): Symptom | undefined {
  return symptoms.find((other) => other.label === label);
}

export function valueText({ value, unit }: Figure): string {
  return `${(unit ? formatPlain : figure)(value ?? NaN)}${unit}`;
}

/** The gravest first. */
export function symptomsOf(measured: Measured): Symptom[] {
  const order = (symptom: Symptom): number => (isPastLimit(symptom) ? rankOf(symptom) : 10 + rankOf(symptom));
  const misfits = (["rest", "peak"] as const).flatMap((when) =>
    MISFIT_SORTS.map((sort) => misfit(measured, sort, when)),
  );
  return [
    ...[unstable, snap, fall, thrown, topple, collapse, stall, droop, bias, loss].map((find) =>
      find(measured),
    ),
    ...misfits,
  ]
    .filter((symptom) => symptom !== null)
    .sort((a, b) => order(a) - order(b) || b.excess - a.excess || 0);
}

/** How a scene misbehaves, as what follows "It". */
export function describeTrouble({ trouble, run, still, rest, scene: { model } }: Measured): string {
  if (still) return `diverges within ${passesText(still.passes)}`;
  if (trouble === "jitters" && rest)
    return `jitters by ${formatNumber(rest.jitter, 2)} at ${model.nodes.names.at(rest.restless)}, even under drag`;
  if (trouble === "gains-energy" && run)
    return `gains energy from nowhere within ${durationText(model, run.frames)}: ${run.energy.describeGain()}`;
  return run?.ending === "diverges" ? `blows up in frame ${run.frames}` : "blows up when left to settle";
}

function unstable(measured: Measured): Symptom | null {
  const { trouble, rest, tolerance } = measured;
  if (!trouble) return null;
  const told = { sentence: `The scene ${describeTrouble(measured)}.`, unit: "", items: [] } as const;
  return trouble === "jitters" && rest
    ? { ...told, sort: "jitter", label: "jitter", value: rest.jitter, excess: (10 * rest.jitter) / tolerance }
    : { ...told, sort: "unstable", label: "instability", value: null, excess: Infinity };
}

/** "c0 breaks in frame 3, and 2 more with it or after." */
export function describeBreaks({ run, scene: { model } }: Measured): string {
  const [first, ...more] = run?.broken ?? [];
  const others = more.length > 0 ? `, and ${formatWhole(more.length)} more with it or after` : "";
  return first
    ? `${model.constraints.names.at(first.constraint)} breaks in frame ${first.frame}${others}.`
    : "";
}

/** "drive stalls: ...", for the first of these motors, which do not keep their speed. */
export function describeStalls({ judged: { system, model } }: Measured, stalls: readonly Stall[]): string {
  const [first, ...more] = stalls;
  if (!first) return "";
  const { constraint, share, stop } = first;
  const kind = KINDS[system.kind[constraint]];
  const { speed = 0, maxForce = Infinity } = kind.motor?.read(system, constraint) ?? {};
  const unit = kind.name === "hinge" ? "°/s" : "";
  const fate = Math.abs(share) < STALLED ? "stalls" : share < 0 ? "is forced backwards" : "falls behind";
  return sentences(
    `The motor of ${model.constraints.names.at(constraint)}`,
    stop === "limit" && "runs to the joint's limit, and stays there.",
    stop === "contact" && "presses on something in its way, and stays there.",
    !stop &&
      `${fate}: it averages a speed of ${formatPlain(share * speed)}${unit}, and is set to ${figure(speed)}${unit}.`,
    !stop &&
      !isStalled(first) &&
      maxForce < Infinity &&
      `Its load needs more than its "maxForce" of ${figure(maxForce)}.`,
    more.length > 0 &&
      `${formatCount(more.length, "other motor")} also ${agreeing(more, "misses its", "miss their")} speed.`,
  );
}

function stall(measured: Measured): Symptom | null {
  const stalled = measured.run?.stalls.filter(isStalled) ?? [];
  // A motor that lets its load slide away is told as that.
  if (stalled.length === 0 || blowsUp(measured) || measured.fall?.way === "slides") return null;
  return {
    sort: "stall",
    label: "motors that stall",
    value: stalled.length,
    unit: "",
    excess: stalled.length,
    sentence: describeStalls(measured, stalled),
    items: itemsOf(
      "constraint",
      stalled.map(({ constraint }) => constraint),
    ),
  };
}

function topple({ topple, scene: { model } }: Measured): Symptom | null {
  if (!topple) return null;
  const { pairs, substeps } = topple;
  const nodes = [...new Set(pairs.map(([upper]) => upper))];
  const [upper, lower] = pairs[0].map((node) => model.nodes.names.at(node));
  return {
    sort: "topple",
    label: "things that topple",
    value: nodes.length,
    unit: "",
    excess: 1 + nodes.length,
    sentence: sentences(
      `The stack topples: ${upper} comes off ${lower}${nodes.length > 1 ? `, and ${formatWhole(nodes.length - 1)} more ${agreeing(nodes.slice(1), "comes", "come")} down` : ""}.`,
      substeps && `That is the solver's doing, as it stands with ${substeps} substeps of 1 pass.`,
    ),
    items: itemsOf("node", nodes),
  };
}

function snap(measured: Measured): Symptom | null {
  const broken = measured.run?.broken.map(({ constraint }) => constraint);
  if (!measured.snap || !broken) return null;
  const [value, sentence, items] = [broken.length, describeBreaks(measured), itemsOf("constraint", broken)];
  return { sort: "snap", label: "links that break", value, unit: "", excess: 1 + value, sentence, items };
}

function fall({ fall, judged: { model, system } }: Measured): Symptom | null {
  if (!fall) return null;
  const { nodes, way, crossing } = fall;
  const { names } = model.nodes;
  const [falls, slides] = [agreeing(nodes, "falls", "fall"), agreeing(nodes, "slides", "slide")];
  const under = crossing && (crossing.mover === crossing.solid ? crossing.side : crossing.solid);
  const ends = under === null ? [] : nodesOfSide(system, under);
  const through = crossing
    ? ` ${ends.length > 1 ? "between" : "through"} ${listed(names, ends)} in frame ${crossing.frame}`
    : "";
  const fate = {
    falls: `${falls}${through && `${through}, and on`} for ever`,
    slides: `${slides} for ever`,
    lands: agreeing(nodes, "goes", "go") + through,
  }[way];
  return {
    sort: "fall",
    label: "things that fall",
    value: nodes.length,
    unit: "",
    excess: 1 + nodes.length,
    sentence: `${listed(names, nodes)} ${fate}.`,
    items: itemsOf("node", nodes),
  };
}

function thrown({ start, scene: { model } }: Measured): Symptom | null {
  if (!start) return null;
  const { node, speed, distance, excess } = start;
  return {
    sort: "throw",
    label: "speed of the throw",
    value: speed,
    unit: "",
    excess,
    sentence: `The start throws ${model.nodes.names.at(node)} at a speed of ${figure(speed)}. That puts things up to ${figure(distance)} off the paths that they take when the scene starts solved.`,
    items: itemsOf("node", [node]),
  };
}

function collapse({ collapse, scene: { model } }: Measured): Symptom | null {
  if (!collapse) return null;
  const { nodes, kept, isFlat, hangs } = collapse;
  const bulk = isFlat ? "area" : "volume";
  return {
    sort: "collapse",
    label: `${bulk} lost`,
    value: 100 * Math.max(0, 1 - kept),
    unit: "%",
    excess: (1 - kept) / MOST_LOST[hangs ? "hangingBulk" : "bulk"],
    sentence: `The shape of ${listed(model.nodes.names, nodes)} collapses, to ${Math.round(100 * kept)}% of its ${bulk}.`,
    items: itemsOf("node", nodes),
  };
}

function droop({ depth, exact, hasRest, tolerance, scene: { model } }: Measured): Symptom | null {
  if (!depth || !hasRest || typeof exact !== "object") return null;
  const limit = exact?.verdict === "taut" ? DROOP_LIMITS.taut : DROOP_LIMITS.holds;
  return {
    sort: "droop",
    label: "droop",
    value: depth.droop,
    unit: "",
    excess: depth.droop / (100 * tolerance) / limit,
    sentence: `${model.nodes.names.at(depth.drooping)} rests ${figure(depth.droop)} away from its height in an exact solve.`,
    items: itemsOf("node", [depth.drooping]),
  };
}

function bias({ bias, scene: { model } }: Measured): Symptom | null {
  if (!bias) return null;
  const { node, distance, excess, own, opposite, drift, turns } = bias;
  const name = model.nodes.names.at(node);
  const [here, there] = [own, opposite].map((pose) => {
    const place = vectorAt(pose, node);
    // Enough decimals to tell the two apart, wherever the origin is.
    const decimals = Math.min(20, Math.max(0, 2 - Math.floor(Math.log10(distance))));
    return formatVector(place, model.dimension, (part) => String(Number(part.toFixed(decimals))));
  });
  const sentence = !drift
    ? `${name} rests at ${here}, and at ${there} in the opposite order.`
    : turns
      ? `Left alone, the part with ${name} turns ${figure(turns[0])}° in ${durationText(model, drift)}, and ${figure(turns[1])}° in the opposite order.`
      : `Left alone, ${name} creeps to ${here} in ${durationText(model, drift)}, and to ${there} in the opposite order.`;
  return {
    sort: "bias",
    label: "bias",
    value: distance,
    unit: "",
    excess,
    sentence,
    items: itemsOf("node", [node]),
  };
}

function loss({ loss, scene: { model } }: Measured): Symptom | null {
  if (!loss) return null;
  return {
    sort: "loss",
    label: "energy lost",
    value: 100 * (1 - loss.left),
    unit: "%",
    excess: (1 - loss.left / loss.leftAtBest) / MOST_LOST.energy,
    sentence: `Only ${percent(loss.left)} of the motion's energy is left after ${durationText(model, loss.frames)}, though nothing damps it.`,
    items: [],
  };
}

type Judged = Pick<Measured["judged"], "system" | "model">;

const MISFIT_LABELS = {
  strain: "strain",
  angle: "angle error",
  limit: "limit error",
  overlap: "overlap",
};

function misfit(measured: Measured, sort: MisfitSort, when: "rest" | "peak"): Symptom | null {
  const { run, still, atRest, hasRest, trouble, judged } = measured;
  const misfits = when === "rest" ? hasRest && atRest : trouble !== "diverges" && run?.misfits;
  return misfits ? misfitSymptom(judged, misfits.worst[sort], sort, when, still && judged.passes) : null;
}

/** `passes` are those of a still solve. */
export function misfitSymptom(
  judged: Judged,
  worst: Misfit | undefined,
  sort: MisfitSort,
  when: "rest" | "peak",
  passes: number | null = null,
): Symptom | null {
  if (!worst && sort !== "strain") return null;
  const inDegrees = sort === "angle" || worst?.limit?.isAngle;
  const still = passes !== null;
  const moment = still
    ? `after ${passesText(passes)}`
    : when === "rest"
      ? "at rest"
      : `in frame ${formatWhole(worst?.frame ?? 0)}`;
  const name = MISFIT_LABELS[sort];
  return {
    sort,
    when,
    label: still ? name : when === "rest" ? `${name} at rest` : `peak ${name}`,
    value: sort === "strain" ? 100 * (worst?.share ?? 0) : (worst?.amount ?? 0),
    unit: sort === "strain" ? "%" : inDegrees ? "°" : "",
    excess: (worst?.share ?? 0) / STRAIN_LIMITS[when],
    sentence: worst ? `${describeMisfit({ judged }, worst)} ${moment}.` : "",
    items: worst ? itemsOfMisfit(judged.model, worst) : [],
  };
}

export function itemsOfMisfit(model: Model, { sides, constraint }: Misfit): Item[] {
  return sides ? itemsOfSides(model, sides) : itemsOf("constraint", [constraint]);
}

/** "c0 is 12% too long". */
export function describeMisfit({ judged }: { readonly judged: Judged }, misfit: Misfit): string {
  const { system, model } = judged;
  const { sort, share, amount, constraint, sides = [], limit } = misfit;
  if (sort === "overlap") {
    const [one, other] = sides.map((side) => sideText(model, side));
    return `${one} is ${figure(amount)} deep in ${other}`;
  }
  const name = model.constraints.names.at(constraint);
  if (sort === "angle") return `${name} is ${figure(amount)}° off its angle`;
  if (limit) {
    const unit = limit.isAngle ? "°" : "";
    return `${name} stands at ${figure(limit.value)}${unit} against a limit of ${figure(limit.bound)}${unit}`;
  }
  const { length, size } = traitsOf(system, constraint);
  if (KINDS[system.kind[constraint]].name === "volume")
    return `${name} is ${percent(share)} too ${amount > 0 ? "large" : "small"}`;
  if (size) return `${name} is ${percent(share)} out of shape`;
  if (!length) return `${name} has a gap of ${figure(amount)}, a strain of ${percent(share)},`;
  return share >= 1 && amount > 0
    ? `${name} is ${figure(1 + share)} times its length, a strain of ${percent(share)},`
    : `${name} is ${percent(share)} too ${amount > 0 ? "long" : "short"}`;
}
