/**
 * Strain is an error as a share of the thing that has it, so it is the same in metres and in pixels.
 *
 *   a link:   |residual| / length
 *   a joint:  gap / the starting distance between the centres of its ends. So too for a link of length 0
 *   a shape:  |residual| / its size
 *
 * Where that distance is 0, the scene's mean link stands in. A spring has no strain, and the residual leaves out
 * a slack rope's error and what compliance allows.
 */
import { KINDS } from "../constraints/registry";
import { ConstraintState, endsOf } from "../constraints/system";
import { distanceBetween } from "../math/vec3";
import { startingSystem, type Model } from "../model/model";
import { newMeasurement } from "./measure";
import type { RunState } from "./run-source";

export type Strained = Pick<RunState, "model" | "system" | "life">;

export interface WorstStrain {
  readonly strain: number;
  /** -1 if nothing is strained. */
  readonly constraint: number;
}

export interface Gauges {
  /** What each constraint's error is a share of. Infinity if it has no strain. */
  readonly lengths: Float64Array;
  /** Without links, the largest thing's size, or else 1. */
  readonly meanLink: number;
}

/** Centres closer than this share of the longest link differ only by rounding. */
const ROUNDING = 1e-9;

const gaugeCache = new WeakMap<Model, Gauges>();

/** `sceneMean` is for a model that holds only some of a scene's constraints. */
export function gaugesOf(model: Model, sceneMean = 0): Gauges {
  const cached = gaugeCache.get(model);
  if (cached) return cached;
  const system = startingSystem(model);
  const lengths = new Float64Array(system.count);
  const links: number[] = [];
  system.kind.forEach((kind, c) => {
    const { length, size } = KINDS[kind].traits(system, c);
    const [a, b] = endsOf(system, c);
    lengths[c] = size ?? (length || (model.spans?.get(c) ?? distanceBetween(system.pose, a, b)));
    if (size === undefined) links.push(c);
  });
  const least = ROUNDING * links.reduce((longest, c) => Math.max(longest, lengths[c]), 0);
  const real = links.filter((c) => lengths[c] > least);
  const meanLink =
    sceneMean || real.reduce((sum, c) => sum + lengths[c], 0) / real.length || largestThing(model) || 1;
  for (const c of links) {
    if (!KINDS[system.kind[c]].project) lengths[c] = Infinity;
    else if (lengths[c] <= least) lengths[c] = meanLink;
  }
  const gauges = { lengths, meanLink };
  gaugeCache.set(model, gauges);
  return gauges;
}

/** Whether any of its constraints can have a strain. */
export function canStrain(model: Model): boolean {
  return gaugesOf(model).lengths.some(Number.isFinite);
}

function largestThing({ nodes: { radius, bodies } }: Model): number {
  const widths = bodies.map(({ shape }) => ("box" in shape ? Math.max(...shape.box) : 0));
  return [...radius.map((r) => 2 * r), ...widths].reduce((most, width) => Math.max(most, width), 0);
}

const measurement = newMeasurement();

/** 0 while the constraint is disabled or broken. */
export function strainOf(state: Strained, c: number, { lengths } = gaugesOf(state.model)): number {
  const { system, life } = state;
  if (life[c] !== ConstraintState.active || lengths[c] === Infinity) return 0;
  const kind = KINDS[system.kind[c]];
  if (kind.measureJoint) return kind.measureJoint(system, c).gap / lengths[c];
  kind.measure(system, c, measurement);
  return Math.abs(measurement.residual) / (kind.gauge?.(system, c) || lengths[c]);
}

/** The scene's strain. NaN if it has diverged. `each` receives every constraint's own. */
export function worstStrain(state: Strained, each?: Float64Array): WorstStrain {
  const gauges = gaugesOf(state.model);
  let [strain, constraint] = [0, -1];
  for (let c = 0; c < state.system.count; c++) {
    const own = strainOf(state, c, gauges);
    if (each) each[c] = own;
    if (own <= strain || Number.isNaN(strain)) continue;
    strain = own;
    constraint = c;
  }
  return { strain, constraint };
}
