import { bisectRight, max } from "d3";
import { formatCount, formatRate } from "../../src/math/format";
import {
  TARGET_RESIDUAL,
  passesBefore,
  secondsOf,
  solvedBelow,
  type FrameSeries,
  type RunSnapshot,
  type Topology,
} from "../../src/protocol";
import { countText } from "../numbers";
import { passesOf, showsPasses } from "../position";
import { runColor } from "../stage/palette";
import { runTitle } from "../stage/run-titles";
import { aboutRun, type ViewData } from "../view-data";
import { bounds } from "./axes";
import type { LinePlot, Series } from "./line-plot";
import {
  frameAxis,
  inPlottedSubstep,
  lastPass,
  lineForEachRun,
  overFrames,
  passAxis,
  passOnShow,
  roundUp,
  type Course,
} from "./run-series";

export type Norm = "max" | "rms";

/** What the axis must reach, so that residuals that are all rounding lie low on it and do not fill it. */
function aboveRounding(topology: Topology, residuals: ArrayLike<number>): number[] {
  const solved = solvedBelow(topology);
  const all = Array.from(residuals);
  return all.some((residual) => residual > solved) || !all.some(Boolean) ? [] : [solved];
}

/**
 * Where the axis of compared runs stops, so that one which is exact does not flatten the others. That is at what counts
 * as solved, or in a moving scene, where the others never get there, just under them.
 */
function floorOf({ scene, topology }: ViewData, series: readonly Series[]): number | undefined {
  if (scene.runs.length === 1) return undefined;
  const solved = solvedBelow(topology);
  const unsolved = series.filter(({ y, wild }) => !wild && y[y.length - 1] > solved).map(({ y }) => y);
  const [lowest] = bounds(unsolved, (residual) => residual > solved);
  const floor = topology.world && lowest < Infinity ? Math.max(solved, lowest) : solved;
  return Number(`1e${Math.floor(Math.log10(floor))}`);
}

function passResiduals(topology: Topology, run: RunSnapshot, norm: Norm): Course {
  const betweenPasses = !topology.world && run.cursor.item === 0;
  return {
    x: run.passes.pass,
    y: run.passes[norm],
    now: passOnShow(topology, run),
    yNow: betweenPasses ? run.residual[norm === "max" ? 0 : 1] : undefined,
  };
}

/** Without frame 0: most scenes start exactly right, and that one sample would stretch the axis by ten decades. */
function frameResiduals({ frames, cursor }: RunSnapshot, norm: Norm): Course {
  const after = (column: keyof FrameSeries): Float64Array =>
    frames?.[column].subarray(frames.frame[0] === 0 ? 1 : 0) ?? new Float64Array();
  return { x: after("frame"), y: after(norm), now: cursor.frame };
}

function maxAndRms({ palette }: ViewData, courseOf: (norm: Norm) => Course): Series[] {
  return [
    { ...courseOf("max"), label: "max", color: runColor(palette, 0) },
    { ...courseOf("rms"), label: "rms", color: palette.muted, line: "dashed" },
  ];
}

/** The inspected run's largest velocity error, in a colour that no run has. Null if it has none. */
function velocityErrors({ topology, run, snapshot, place, palette }: ViewData): Series | null {
  const { pass, velocityError } = run.passes;
  if (!velocityError) return null;
  const label = snapshot.runs.length === 1 ? "velocity" : `velocity, ${runTitle(topology, place)}`;
  return {
    x: pass,
    y: velocityError.max,
    now: passOnShow(topology, run),
    label,
    color: palette.delta,
    line: "dashed",
  };
}

/** Where a second sort of pass begins. */
function stageRules({ stages }: Topology): LinePlot["rules"] {
  const iterated = stages.filter(({ passes }) => passes);
  const names = iterated.map(({ name }) => `${name}${name.endsWith("s") ? "es" : "s"}`);
  return iterated.slice(1).map(({ role }, place) => ({
    x: passesBefore(stages, role),
    label: names[place + 1],
    before: names[place],
  }));
}

export function residualByPass(data: ViewData): LinePlot {
  const { topology, run, snapshot } = data;
  const alone = snapshot.runs.length === 1;
  const { pass } = run.passes;
  const inspected = aboutRun(data);
  const velocity = velocityErrors(inspected);
  const series: Series[] = !alone
    ? lineForEachRun(data, (each, its) => passResiduals(its, each, "max"))
    : velocity
      ? [{ ...passResiduals(topology, run, "max"), label: "position", color: runColor(data.palette, 0) }]
      : maxAndRms(data, (norm) => passResiduals(topology, run, norm));
  if (velocity) series.push(velocity);
  const include = aboveRounding(topology, [...run.passes.max, ...Array.from(velocity?.y ?? [])]);
  if (snapshot.forecast) {
    const ahead = snapshot.forecast;
    const [from, to] = [pass.at(-1) ?? 0, lastPass(topology, run.passes)].map((at) =>
      bisectRight(ahead.pass, at),
    );
    const x = [...pass.subarray(-1), ...ahead.pass.subarray(from, to)];
    const y = [...run.passes.max.subarray(-1), ...ahead.max.subarray(from, to)];
    series.push({ label: "", x, y, color: series[0].color, line: "guide" });
    include.push(Math.min(...y));
  }
  return {
    title: alone && !velocity ? "Residual" : "Max residual",
    x: passAxis(data),
    y: { scale: "log", include, floor: floorOf(data, series) },
    series,
    rules: topology.world ? stageRules(inspected.topology) : [{ x: topology.solver.passes, label: "budget" }],
    empty:
      !alone &&
      series.some(({ x }) => x.length > 0) &&
      snapshot.runs.some(({ passes }) => passes.cost.perPass > 0)
        ? undefined
        : whyNoPasses(data),
  };
}

function whyNoPasses({ topology, run: { passes } }: ViewData): string | undefined {
  if (!showsPasses(topology)) return "This engine's passes cannot be seen";
  if (passes.cost.perPass === 0) return "Nothing takes part in the passes";
  return passes.pass.length === 0 ? "No pass yet" : undefined;
}

/** What stands under the plots of passes, in up to two parts. */
export function passesCaption(data: ViewData): string[] {
  const { topology, run } = data;
  if (topology.world && !run.atFrameEnd && !inPlottedSubstep(run) && run.passes.pass.length > 0) {
    // A substep has begun but its passes have not, so nothing in the plot is of the present.
    const { frame, substep } = run.passes;
    const which = topology.solver.substeps > 1 ? `, substep ${substep + 1}` : "";
    return [`Earlier passes: frame ${countText(frame + 1)}${which}`];
  }
  // The residual leaves the contacts out.
  const known = run.passes.cost.perPass > 0 || !topology.world ? convergenceText(data) : [];
  if (known.length > 0) return known.with(0, known[0][0].toUpperCase() + known[0].slice(1));
  const { pass, max } = run.passes;
  if (!topology.world)
    return [
      pass.length < 4 && max.every((residual) => residual > 0) ? "The rate shows after three passes" : "",
    ];
  const unit = topology.solver.substeps > 1 ? "substep" : "frame";
  return [`The passes of ${inPlottedSubstep(run) ? `this ${unit}` : `the ${unit} just finished`}`];
}

/** "Rate 0.9755 a pass" and "412 more passes to reach 1e-6", or as many of the two as are known. */
export function convergenceText(data: ViewData): string[] {
  const { rate } = data.run.passes;
  return [rate !== null && `Rate ${formatRate(rate)} a pass`, outlookOf(data)].filter(
    (part) => part !== false,
  );
}

/** It says only what has been seen, in the run or in the copy that ran ahead of the scene's own. */
function outlookOf({ topology, run, place, snapshot }: ViewData): string | false {
  const forecast = place === 0 ? snapshot.forecast : null;
  const { pass, max: residuals } = run.passes;
  const now = passOnShow(topology, run);
  const goal = TARGET_RESIDUAL.toExponential();
  const toGo = (reached: number): string =>
    `${formatCount(reached - now, "more pass", "more passes")} to reach ${goal}`;
  if (now === 0 && pass.length < 2) return false;
  const { yNow = residuals[pass.indexOf(now)] } = passResiduals(topology, run, "max");
  if (yNow < TARGET_RESIDUAL) return `now under ${goal}`;
  const last = forecast?.pass.at(-1) ?? 0;
  if (forecast && forecast.pass[0] <= now && now < last)
    return forecast.reached ? toGo(last) : `still over ${goal} at pass ${countText(last)}`;

  const first = residuals.findIndex((residual, i) => pass[i] > now && residual < TARGET_RESIDUAL);
  if (first > 0) return pass[first - 1] === pass[first] - 1 && toGo(pass[first]);
  const passes = passesOf(topology);
  const isWhole = topology.world !== null && pass.at(-1) === passes;
  return isWhole && `over ${goal} after its ${formatCount(passes, "pass", "passes")}`;
}

/** Whether any run has ended a frame with more than rounding. */
export function hasResidual({ scene, snapshot }: ViewData): boolean {
  return snapshot.runs.some((run, place) =>
    run.frames?.max.some((residual, i) => i > 0 && !(residual <= solvedBelow(scene.runs[place]))),
  );
}

export function residualByFrame(data: ViewData): LinePlot {
  const { run, topology, scene } = data;
  const alone = scene.runs.length === 1;
  const series = alone
    ? maxAndRms(data, (norm) => frameResiduals(run, norm))
    : lineForEachRun(data, (each, its) => overFrames(data, its, each, frameResiduals(each, "max")));
  return {
    title: alone ? "Residual" : "Max residual",
    x: frameAxis(data),
    y: { scale: "log", include: aboveRounding(topology, series[0].y), floor: floorOf(data, series) },
    series,
    empty: series[0].x.length === 0 ? "No frame yet" : undefined,
  };
}

/** Each run's total, which is the expression `energy`. A run on its own also shows its kinetic energy. */
export function energyByFrame(data: ViewData): LinePlot {
  const { run, palette } = data;
  const none = new Float64Array();
  const totals = lineForEachRun(data, (each, topology) => {
    const { frame: x = none, kinetic = none, potential = none } = each.frames ?? {};
    return overFrames(data, topology, each, { x, y: kinetic.map((energy, i) => energy + potential[i]) });
  });
  const [own] = totals;
  const parts: Series[] = [
    { ...own, label: "total", color: runColor(palette, 0) },
    { ...own, label: "kinetic", y: run.frames?.kinetic ?? none, color: palette.muted, line: "dashed" },
  ];
  return {
    title: "Energy",
    x: frameAxis(data),
    y: { include: [0] },
    series: totals.length > 1 ? totals : parts,
  };
}

export type Cost = "passes" | "projections" | "time";

/** Every run's residual, against what it has cost. */
export function comparison(data: ViewData, cost: Cost, norm: Norm): LinePlot {
  const series = lineForEachRun(data, (run, topology) => {
    const { solver, world, slowFrames } = topology;
    const perPass = cost === "projections" ? run.passes.cost.perPass : 1;
    const [course, unit] =
      world && cost !== "passes"
        ? [frameResiduals(run, norm), solver.substeps * run.passes.cost.perSubstep]
        : [passResiduals(topology, run, norm), perPass];
    const spent = (x: number): number =>
      world && cost === "time" ? secondsOf(x, world.dt, slowFrames) : x * unit;
    return { ...course, x: Float64Array.from(course.x, spent), now: spent(course.now ?? 0) };
  });
  const reach = max(series, ({ x }) => x[x.length - 1]) ?? 0;
  const end = cost === "time" ? roundUp(10 * reach) / 10 : roundUp(reach);
  const label = { passes: "pass", projections: "projections", time: "seconds" }[cost];
  return {
    title: norm === "max" ? "Max residual" : "Rms residual",
    x: { label, whole: cost !== "time", include: [0, end] },
    y: { scale: "log", floor: floorOf(data, series) },
    series,
    empty: series.every(({ x }) => x.length === 0) ? "Step or play to see the residuals" : undefined,
  };
}
