import { inStretches, type Sliced } from "../../base/slices";
import { KINDS } from "../../constraints/registry";
import type { System } from "../../constraints/system";
import { isRounding } from "../../math/format";
import {
  roughen,
  stepsBetween,
  type FrameSeries,
  type HeatMap,
  type PassSeries,
  type PlotSeries,
  type RunPreview,
  type RunSnapshot,
} from "../../protocol";
import { shownContacts } from "../../solver/contacts/shown";
import { projectionsOf } from "../../solver/cost";
import { Role, startOfPass } from "../../solver/cursor";
import { measure, measureResidualSliced, newMeasurement } from "../../solver/measure";
import type { RunState } from "../../solver/run-source";
import { solvesVelocities } from "../../solver/velocity-error";
import { knowsTick } from "../../timeline/boundaries";
import { contactsAhead, isDeferred } from "../../timeline/classes";
import { recentRate } from "../../timeline/forecast";
import type { PassSample } from "../../timeline/pass-log";
import type { Run } from "../../timeline/run";
import { isAtFrameEnd } from "../frame-number";
import { inspectNext } from "./inspection";
import { restLengthsOf } from "./scene-info";

// Every array has a buffer of its own: a view of the arena would send the whole of it.

export function* snapshotRun(run: Run): Sliced<RunSnapshot> {
  const { source } = run;
  const { system, at, last } = source;
  const { count } = system;
  const [errors, forces, states] = [new Float64Array(count), new Float64Array(count), new Uint8Array(count)];
  const measurement = newMeasurement();
  yield* inStretches(count, (first, end) => {
    for (let c = first; c < end; c++) {
      measure(source, c, measurement);
      errors[c] = shownError(source, c, measurement.error);
      forces[c] = measurement.force;
      states[c] = measurement.state;
    }
  });
  const waiting = isDeferred(source.stageAt(at)) && at.item > contactsAhead(source);
  const { max, rms } = yield* measureResidualSliced(source);
  return {
    cursor: source.cursor,
    atFrameEnd: isAtFrameEnd(source),
    next: inspectNext(source),
    pose: system.pose.slice(),
    deltas: yield* deltasOf(run),
    velocity: system.velocity.slice(),
    pending: waiting ? source.pending.slice() : null,
    absent: absentOf(source),
    current: run.model.engine
      ? { restLength: yield* restLengthsOf(system), inverseMass: system.inverseMass.slice() }
      : null,
    errors,
    forces,
    states,
    ...(yield* figuresOf(system)),
    order: source.orderAt(at.role === Role.finish && last ? last : at).slice(),
    contacts: shownContacts(source),
    h: system.h,
    residual: Float64Array.of(max, rms),
    passes: passSeries(run),
    frames: system.moving ? frameSeries(run) : null,
    plots: plotSeries(run),
    ending: run.ending,
  };
}

/** `shown` is the pose of the last snapshot that the view was sent. */
export function* previewRun(run: Run, shown: Float64Array): Sliced<RunPreview> {
  const { source, model } = run;
  const { system } = source;
  const [roughErrors, states] = [new Uint16Array(system.count), new Uint8Array(system.count)];
  const measurement = newMeasurement();
  yield* inStretches(system.count, (first, end) => {
    for (let c = first; c < end; c++) {
      measure(source, c, measurement);
      roughErrors[c] = roughen(shownError(source, c, measurement.error));
      states[c] = measurement.state;
    }
  });
  return {
    cursor: source.cursor,
    atFrameEnd: isAtFrameEnd(source),
    pose: stepsBetween(shown, system.pose, model.size) ?? system.pose.slice(),
    deltas: system.moving ? new Float64Array() : yield* deltasOf(run),
    absent: absentOf(source),
    roughErrors,
    states,
    ...(yield* figuresOf(system)),
    contacts: shownContacts(source),
  };
}

/** 0 for an error that is within the rounding of its ends' coordinates. */
function shownError({ system, model }: RunState, c: number, error: number): number {
  // Nearly all leave here, and so do those of a run that has blown up.
  if (error === 0 || !(Math.abs(error) < 1e-9 * model.size)) return error;
  const { pose, ends, endStart } = system;
  let scale = 0;
  for (let end = endStart[c]; end < endStart[c + 1]; end++)
    for (let axis = 0; axis < 3; axis++) scale += Math.abs(pose[3 * ends[end] + axis]);
  return isRounding(error, scale) ? 0 : error;
}

function absentOf({ absent }: RunState): Uint8Array | null {
  if (!absent) return null;
  const both = new Uint8Array(absent.nodes.length + absent.constraints.length);
  both.set(absent.nodes);
  both.set(absent.constraints, absent.nodes.length);
  return both;
}

type Figures = Pick<RunSnapshot, "figureStart" | "figures">;

/** Of each system that has no figure, and so never will. */
const noFigures = new WeakMap<System, Figures>();

function* figuresOf(system: System): Sliced<Figures> {
  const known = noFigures.get(system);
  if (known) return known;
  const figureStart = new Int32Array(system.count + 1);
  const numbers: number[] = [];
  let hasFigures = false;
  yield* inStretches(system.count, (first, end) => {
    for (let c = first; c < end; c++) {
      const kind = KINDS[system.kind[c]];
      kind.figure?.(system, c, numbers);
      hasFigures ||= kind.figure !== undefined;
      figureStart[c + 1] = numbers.length;
    }
  });
  const figures = { figureStart, figures: new Float64Array(numbers) };
  if (!hasFigures) noFigures.set(system, figures);
  return figures;
}

function* deltasOf({ source, before }: Run): Sliced<Float64Array> {
  const { pose } = source.system;
  const deltas = new Float64Array(pose.length);
  yield* inStretches(pose.length, (first, end) => {
    for (let i = first; i < end; i++) deltas[i] = pose[i] - before[i];
  });
  source.absent?.nodes.forEach((isAbsent, node) => isAbsent && deltas.fill(0, 3 * node, 3 * node + 3));
  return deltas;
}

function column<Sample>(samples: readonly Sample[], pick: (sample: Sample) => number): Float64Array {
  return Float64Array.from(samples.map(pick));
}

function knownPasses({ passes, source }: Run): PassSample[] {
  return passes.samples.filter(({ at }) => source.knows(startOfPass(passes.substep, at)));
}

function passSeries(run: Run): PassSeries {
  const { substep } = run.passes;
  const samples = knownPasses(run);
  // One rate cannot be read across passes of two sorts.
  const hasOneRate = !run.source.stages.some(({ role }) => role === Role.stabilise);
  return {
    frame: substep.frame,
    substep: substep.substep,
    pass: column(samples, ({ at }) => at),
    max: column(samples, ({ max }) => max),
    rms: column(samples, ({ rms }) => rms),
    velocityError: solvesVelocities(run.source)
      ? {
          max: column(samples, ({ velocityError }) => velocityError?.max ?? NaN),
          rms: column(samples, ({ velocityError }) => velocityError?.rms ?? NaN),
        }
      : null,
    cost: projectionsOf(run.source),
    heat: heatMap(run, samples),
    rate: hasOneRate ? recentRate(samples, run.model.size) : null,
  };
}

function heatMap({ heatRows }: Run, samples: readonly PassSample[]): HeatMap {
  const { ids = new Float64Array(), perRow = 1 } = samples[0]?.contacts ?? {};
  const rows = heatRows.count + Math.ceil(ids.length / perRow);
  const values = new Float32Array(rows * samples.length);
  samples.forEach(({ heat, contacts }, place) => {
    values.set(heat, place * rows);
    if (contacts.ids.length === ids.length) values.set(contacts.heat, place * rows + heatRows.count);
  });
  return {
    rows,
    perRow: heatRows.perRow,
    constraints: heatRows.constraints,
    contacts: ids,
    contactsPerRow: perRow,
    values,
  };
}

function plotSeries(run: Run): PlotSeries[] {
  const passes = run.plots.length > 0 && run.model.world ? knownPasses(run) : null;
  return run.plots.map(({ ticks, values, problem }, place) => {
    const read = passes?.filter(({ plotted }) => typeof plotted?.[place] === "number");
    return {
      byTick: { x: Float64Array.from(ticks), y: Float64Array.from(values) },
      byPass: read
        ? { x: column(read, ({ at }) => at), y: column(read, ({ plotted }) => Number(plotted?.[place])) }
        : null,
      problem,
    };
  });
}

function frameSeries({ frames, source }: Run): FrameSeries {
  const samples = frames.samples.filter(({ at }) => knowsTick(source, at));
  return {
    frame: column(samples, ({ at }) => at),
    max: column(samples, ({ max }) => max),
    rms: column(samples, ({ rms }) => rms),
    kinetic: column(samples, ({ kinetic }) => kinetic),
    potential: column(samples, ({ potential }) => potential),
  };
}
