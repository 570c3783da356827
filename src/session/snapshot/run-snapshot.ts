import { KINDS } from "../../constraints/registry";
import type { FrameSeries, HeatMap, PassSeries, RunSnapshot } from "../../protocol";
import { shownContacts } from "../../solver/contacts/shown";
import { Phase } from "../../solver/cursor";
import { measure, measureResidual, newReading } from "../../solver/measure";
import type { Solver } from "../../solver/solver";
import { forecast } from "../../timeline/forecast";
import type { Run } from "../../timeline/run";

/** Every array is a copy with a buffer of its own: a view of the arena would send the whole of it. */
export function snapshotRun(run: Run, withHeat: boolean): RunSnapshot {
  const { solver, before } = run;
  const { system, at, last } = solver;
  const deltas = new Float64Array(system.pose.length);
  for (let i = 0; i < deltas.length; i++) deltas[i] = system.pose[i] - before[i];
  const waiting = solver.rules.method !== "gauss-seidel" && at.phase === Phase.pass && at.item > 0;
  const { max, rms } = measureResidual(solver);
  return {
    cursor: solver.cursor,
    pose: system.pose.slice(),
    velocity: system.velocity.slice(),
    deltas,
    pending: waiting ? solver.state.pending.slice() : null,
    ...measureAll(solver),
    order: solver.orderAt(at.phase === Phase.velocities && last ? last : at).slice(),
    ...figuresOf(solver),
    contacts: shownContacts(solver),
    residual: Float64Array.of(max, rms),
    passes: passSeries(run, withHeat),
    frames: system.moving ? frameSeries(run) : null,
  };
}

function measureAll(solver: Solver): Pick<RunSnapshot, "errors" | "forces" | "states"> {
  const { count } = solver.system;
  const [errors, forces, states] = [new Float64Array(count), new Float64Array(count), new Uint8Array(count)];
  const reading = newReading();
  for (let c = 0; c < count; c++) {
    measure(solver, c, reading);
    errors[c] = reading.error;
    forces[c] = reading.force;
    states[c] = reading.state;
  }
  return { errors, forces, states };
}

function figuresOf({ system }: Solver): Pick<RunSnapshot, "figureStart" | "figures"> {
  const figureStart = new Int32Array(system.count + 1);
  const figures: number[] = [];
  for (let c = 0; c < system.count; c++) {
    KINDS[system.kind[c]].figure?.(system, c, figures);
    figureStart[c + 1] = figures.length;
  }
  return { figureStart, figures: Float64Array.from(figures) };
}

function column<Sample>(samples: readonly Sample[], pick: (sample: Sample) => number): Float64Array {
  return Float64Array.from(samples.map(pick));
}

function passSeries(run: Run, withHeat: boolean): PassSeries {
  const { samples, substep } = run.passes;
  return {
    frame: substep.frame,
    substep: substep.substep,
    pass: column(samples, ({ at }) => at),
    max: column(samples, ({ max }) => max),
    rms: column(samples, ({ rms }) => rms),
    projectionsPerPass: run.solver.schedule.positional.length,
    heat: withHeat ? heatMap(run) : null,
    forecast: forecast(samples, run.model.size),
  };
}

function heatMap({ heatRows, passes }: Run): HeatMap {
  const values = new Float32Array(heatRows.count * passes.samples.length);
  passes.samples.forEach(({ heat }, place) => values.set(heat, place * heatRows.count));
  return { rows: heatRows.count, perRow: heatRows.perRow, constraints: heatRows.constraints, values };
}

function frameSeries({ frames: { samples } }: Run): FrameSeries {
  return {
    frame: column(samples, ({ at }) => at),
    max: column(samples, ({ max }) => max),
    rms: column(samples, ({ rms }) => rms),
    kinetic: column(samples, ({ kinetic }) => kinetic),
    potential: column(samples, ({ potential }) => potential),
  };
}
