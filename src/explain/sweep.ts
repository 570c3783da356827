import { readScene } from "../compile/read-scene";
import type { Scene } from "../compile/scene";
import { pathOf } from "../compile/source-map";
import { changeScene, writtenKeys } from "../edits/change-scene";
import { toSceneText } from "../edits/convert";
import { setKeys, type Change } from "../formats/document";
import { FORMATS } from "../formats/registry";
import { formatNumber } from "../math/format";
import { retimeEvents } from "../model/retime";
import { isUnfinished, shareMisleads, solverShare, type Assessment } from "./assessment";
import { SWEEP_PARAMETERS, type Sweep, type SweepParameter } from "./explanation";
import { changedScene, rounded, solverChanges } from "./remedies/changes";
import { assess } from "./trials/assess";
import { foreseenWork, Meter, WORK_LIMITS, type Progress, type WorkLimits } from "./work";

interface Axis {
  readonly current: number;
  readonly values: readonly number[];
  changes(value: number): Change[];
}

const OMEGAS = [0.5, 0.75, 1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 1.9, 1.95];

/** `value` times 2^from up to 2^to. */
function doublings(value: number, from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, place) => value * 2 ** (from + place));
}

function whole(values: readonly number[]): number[] {
  return values.map((value) => Math.max(1, Math.round(value)));
}

/** Null where the scene has no such thing to vary. */
function axisOf(scene: Scene, parameter: SweepParameter): Axis | null {
  const { solver, world } = scene.model;
  if (parameter === "passes" || parameter === "substeps" || parameter === "omega") {
    if (parameter === "substeps" && !world) return null;
    const current = solver[parameter];
    const values = parameter === "omega" ? OMEGAS : [1, ...whole(doublings(current, -4, world ? 3 : 7))];
    return { current, values, changes: (value) => solverChanges({ [parameter]: value }) };
  }
  if (parameter === "dt")
    return (
      world && {
        current: world.dt,
        values: doublings(world.dt, -3, 2),
        changes: (dt) => setKeys(["world"], { dt }),
      }
    );

  const builders = scene.source.entries.filter(({ sort }) => sort === "builder");
  const keysOf = builders.length > 0 ? writtenKeys(scene) : () => ({}) as Record<string, unknown>;
  const chain = builders.find((entry) => keysOf(entry).links !== undefined);
  if (!chain) return null;
  const { mass } = scene.model.nodes;
  const changes = (value: number): Change[] => setKeys(pathOf(chain), { [parameter]: value });
  if (parameter === "links")
    return {
      current: chain.constraintCount,
      values: whole(doublings(chain.constraintCount, -4, 2)),
      changes,
    };
  const last = chain.firstNode + chain.nodeCount - 1;
  const values = [1, 3, 10, 30, 100, 300, 1000].map((ratio) => rounded(ratio * mass[last - 1]));
  return scene.model.nodes.inverseMass[last] > 0 ? { current: mass[last], values, changes } : null;
}

function withEventsRetimed(scene: Scene, fromDt: number, toDt: number): Scene {
  const { model } = scene;
  return { ...scene, model: { ...model, events: retimeEvents(model.events, fromDt, toDt) } };
}

/** What this scene can be swept over. */
export function sweepParameters(scene: Scene): SweepParameter[] {
  return SWEEP_PARAMETERS.filter((parameter) => {
    const axis = axisOf(scene, parameter);
    return axis !== null && "splices" in changeScene(scene, axis.changes(axis.values[0]));
  });
}

/** The error against one parameter. Each point is the scene's own text with that value, run from its start. */
export function sweep(
  scene: Scene,
  parameter: SweepParameter,
  report?: (progress: Progress) => void,
  limits: WorkLimits = WORK_LIMITS,
): Sweep {
  const axis = axisOf(scene, parameter);
  if (!axis) throw new Error(`This scene has no "${parameter}" to vary.`);
  // A joint file cannot say every value, such as 128 passes.
  const varied = (!FORMATS[scene.format].complete && readScene(toSceneText(scene)).scene) || scene;
  const meter = new Meter(report);
  // From the scene's own value outwards, so that the far ones go if the work runs out.
  const distance = (value: number): number => Math.abs(Math.log(value / axis.current));
  const others = [...new Set(axis.values)]
    .filter((value) => distance(value) > 1e-9)
    .sort((a, b) => distance(a) - distance(b));
  const part = (place: number, value: number): Meter =>
    meter.part(
      place / (others.length + 1),
      (place + 1) / (others.length + 1),
      `Trying ${parameter} ${formatNumber(value)}`,
    );

  const own = assess(scene, { limits, meter: part(0, axis.current), isTrial: true });
  const points = [{ value: axis.current, result: own }];
  const skipped: number[] = [];
  let left = limits.trials;
  others.forEach((value, place) => {
    const written = changedScene(varied, axis.changes(value));
    if (!written) return;
    const changed = parameter === "dt" ? withEventsRetimed(written, axis.current, value) : written;
    if (foreseenWork(scene.model, own.work, changed.model) > Math.min(left, 2 * limits.run))
      return void skipped.push(value);
    const sameStatics = parameter === "links" || parameter === "endMass" ? undefined : own;
    const result = assess(changed, { limits, meter: part(place + 1, value), isTrial: true, sameStatics });
    left -= result.work;
    if (isUnfinished(result) && !isUnfinished(own)) skipped.push(value);
    else points.push({ value, result });
  });

  points.sort((a, b) => a.value - b.value);
  const hangs = points.some(({ result }) => result.depth);
  const measure = shareMisleads(own) ? "worst droop" : hangs ? "solver's sag" : "residual";
  const errorOf = (result: Assessment): number =>
    result.trouble || (measure !== "residual" && !result.depth)
      ? NaN
      : shareMisleads(own)
        ? result.error
        : Math.abs(solverShare(result));
  const listed = (values: readonly number[]): string =>
    values
      .toSorted((a, b) => a - b)
      .map((value) => formatNumber(value))
      .join(", ");
  const unstable = points.filter(({ result }) => result.trouble).map(({ value }) => value);
  return {
    parameter,
    measure,
    current: axis.current,
    values: Float64Array.from(points, ({ value }) => value),
    errors: Float64Array.from(points, ({ result }) => errorOf(result)),
    notes: [
      ...(unstable.length > 0 ? [`Unstable at ${parameter} ${listed(unstable)}.`] : []),
      ...(skipped.length > 0 ? [`Left out, to stay within the bound on work: ${listed(skipped)}.`] : []),
    ],
  };
}
