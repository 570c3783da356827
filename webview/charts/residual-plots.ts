import { max } from "d3";
import { formatCount, formatRate } from "../../src/math/format";
import {
  solvedBelow,
  type FrameSeries,
  type PassSeries,
  type RunSnapshot,
  type Topology,
} from "../../src/protocol";
import { passesOf } from "../position";
import { seriesColor } from "../stage/palette";
import type { ViewData } from "../view-data";
import type { LinePlot, Series } from "./line-chart";

/** The first of 10, 15, 20, 30, 50, 75, 100, ... that holds a count. An axis that ends there seldom moves. */
export function roundUp(count: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(Math.max(1, count))) - 1);
  return unit * ([10, 15, 20, 30, 50, 75].find((step) => step * unit >= count) ?? 100);
}

/** Where the axis of passes ends. A still solve may go past its budget, so it gets room to. */
export function lastPass(topology: Topology, { pass }: PassSeries): number {
  const reach = Math.max(passesOf(topology), pass.at(-1) ?? 0);
  return topology.world ? reach : roundUp(Math.ceil(1.2 * reach));
}

/** False between substeps, where the passes on show are those of the one before. */
export function inPlottedSubstep({ cursor, passes }: RunSnapshot): boolean {
  return cursor.frame === passes.frame && cursor.substep === passes.substep;
}

/** The passes that are finished in the substep that the series is of. */
export function passOnShow(topology: Topology, run: RunSnapshot): number {
  return inPlottedSubstep(run) ? run.cursor.pass : passesOf(topology);
}

/** What the axis must reach, so that residuals that are all rounding lie low on it and do not fill it. */
function aboveRounding(topology: Topology, residuals: Float64Array): number[] {
  const solved = solvedBelow(topology);
  return residuals.some((residual) => residual > solved) || !residuals.some(Boolean) ? [] : [solved];
}

export function residualByPass({ topology, run, palette }: ViewData): LinePlot {
  const { pass, forecast, projectionsPerPass } = run.passes;
  const end = lastPass(topology, run.passes);
  const shared = { x: pass, now: passOnShow(topology, run) };
  const series: Series[] = [
    { ...shared, label: "max", y: run.passes.max, color: seriesColor(palette, 0) },
    { ...shared, label: "rms", y: run.passes.rms, color: palette.muted, line: "dashed" },
  ];
  const include = aboveRounding(topology, run.passes.max);
  const [from, level] = [pass.at(-1) ?? end, run.passes.max.at(-1) ?? 0];
  if (forecast && forecast.passesLeft > 0 && from < end) {
    const to = Math.min(end, from + forecast.passesLeft);
    const reached = Math.max(forecast.target, level * forecast.rate ** (to - from));
    series.push({ label: "", x: [from, to], y: [level, reached], color: series[0].color, line: "guide" });
    include.push(reached);
  }
  return {
    title: "Residual",
    x: { label: "pass", whole: true, include: [0, end] },
    y: { scale: "log", include },
    series,
    rules: topology.world ? [] : [{ x: topology.solver.passes, label: "budget" }],
    empty:
      projectionsPerPass === 0
        ? "Nothing takes part in the passes"
        : pass.length === 0
          ? "No pass yet"
          : undefined,
  };
}

/** "Rate 0.9755 a pass", and "412 more passes to reach 1e-6". Null while there is no telling. */
export function forecastText({ topology, run }: ViewData): { rate: string; outlook: string } | null {
  const { forecast, pass, max } = run.passes;
  if (!forecast) return null;
  const { rate, target } = forecast;
  // Counted from the pass on show, which after a rewind is not the last that is known.
  const reached =
    forecast.passesLeft > 0
      ? pass[pass.length - 1] + forecast.passesLeft
      : pass[max.findLastIndex((residual) => !(residual < target)) + 1];
  const passesLeft = reached - passOnShow(topology, run);
  const goal = target.toExponential();
  return {
    rate: `Rate ${formatRate(rate)} a pass`,
    outlook:
      passesLeft > 0
        ? `${formatCount(passesLeft, "more pass", "more passes")} to reach ${goal}`
        : `now under ${goal}`,
  };
}

/** Without frame 0: most scenes start exactly right, and that one sample would stretch the axis by ten decades. */
function frameResiduals({ frames }: RunSnapshot): Pick<FrameSeries, "frame" | Norm> {
  const after = (column?: Float64Array): Float64Array =>
    column?.subarray(frames?.frame[0] === 0 ? 1 : 0) ?? new Float64Array();
  return { frame: after(frames?.frame), max: after(frames?.max), rms: after(frames?.rms) };
}

function framePlot({ run, snapshot }: ViewData, title: string, y: LinePlot["y"], series: Series[]): LinePlot {
  return {
    title,
    x: { label: "frame", whole: true, include: [0, roundUp(Math.max(60, snapshot.furthest))] },
    y,
    series: series.map((line) => ({ ...line, now: run.cursor.frame })),
    empty: series[0].x.length === 0 ? "No frame yet" : undefined,
  };
}

export function residualByFrame(data: ViewData): LinePlot {
  const { run, topology, palette } = data;
  const { frame: x, max, rms } = frameResiduals(run);
  return framePlot(data, "Residual", { scale: "log", include: aboveRounding(topology, max) }, [
    { label: "max", x, y: max, color: seriesColor(palette, 0) },
    { label: "rms", x, y: rms, color: palette.muted, line: "dashed" },
  ]);
}

export function energyByFrame(data: ViewData): LinePlot {
  const { run, palette } = data;
  const none = new Float64Array();
  const { frame: x = none, kinetic = none, potential = none } = run.frames ?? {};
  // Potential energy has no zero of its own. Taken from the start, it shares an axis with the kinetic.
  const total = kinetic.map((energy, i) => energy + potential[i] - potential[0]);
  return framePlot(data, "Energy", { include: [0] }, [
    { label: "total", x, y: total, color: seriesColor(palette, 2) },
    { label: "kinetic", x, y: kinetic, color: palette.muted, line: "dashed" },
  ]);
}

export type Cost = "passes" | "projections" | "time";

export type Norm = "max" | "rms";

/** Every run's residual, against what it has cost. */
export function comparison({ scene, snapshot, palette }: ViewData, cost: Cost, norm: Norm): LinePlot {
  const series = snapshot.runs.map((run, place): Series => {
    const topology = scene.runs[place];
    const { solver, world } = topology;
    const { passes, cursor } = run;
    const frames = frameResiduals(run);
    const look = {
      label: runTitle(scene.runs, place),
      color: seriesColor(palette, place),
      line: RUN_LINES[place % RUN_LINES.length],
    };
    if (world && cost !== "passes") {
      const unit =
        cost === "time" ? world.dt : solver.substeps * passesOf(topology) * passes.projectionsPerPass;
      return {
        ...look,
        x: frames.frame.map((frame) => frame * unit),
        y: frames[norm],
        now: cursor.frame * unit,
      };
    }
    const unit = cost === "projections" ? passes.projectionsPerPass : 1;
    return {
      ...look,
      x: passes.pass.map((pass) => pass * unit),
      y: passes[norm],
      now: passOnShow(topology, run) * unit,
    };
  });
  const reach = max(series, ({ x }) => x[x.length - 1]) ?? 0;
  const end = cost === "time" ? roundUp(10 * reach) / 10 : roundUp(reach);
  const label = { passes: "pass", projections: "projections", time: "seconds" }[cost];
  return {
    title: norm === "max" ? "Max residual" : "Rms residual",
    x: { label, whole: cost !== "time", include: [0, end] },
    y: { scale: "log" },
    series,
    empty: series.every(({ x }) => x.length === 0) ? "Step or play to see the residuals" : undefined,
  };
}

/** So that runs differ by more than colour. */
export const RUN_LINES = ["solid", "dashed", "dotted", "long", "mixed"] as const;

export function runTitle(runs: readonly Topology[], place: number): string {
  return runs[place].title || (place === 0 ? "This scene" : `Variant ${place}`);
}
