import { max, min, sum } from "d3";
import { convertFrames, type RunSnapshot, type Topology } from "../../src/protocol";
import { passesOf } from "../position";
import { runColor, type Palette } from "../stage/palette";
import { runTitle } from "../stage/run-titles";
import type { ViewData } from "../view-data";
import type { AxisSpec } from "./axes";
import type { Look, Series } from "./line-plot";

// What the plots of runs share: their axes of passes and frames, and a line for each run.

/** The first of 10, 15, 20, 30, 50, 75, 100, ... that holds a count. An axis that ends there seldom moves. */
export function roundUp(count: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(Math.max(1, count))) - 1);
  return unit * ([10, 15, 20, 30, 50, 75].find((step) => step * unit >= count) ?? 100);
}

/** Where the axis of passes ends. A still solve may go past its budget, so it gets room to. */
export function lastPass(topology: Topology, { pass }: RunSnapshot["passes"]): number {
  const reach = Math.max(passesOf(topology), pass.at(-1) ?? 0);
  return topology.world ? reach : roundUp(Math.ceil(1.2 * reach));
}

export function passAxis({ topology, run }: ViewData): AxisSpec {
  return { label: "pass", whole: true, include: [0, lastPass(topology, run.passes)] };
}

export function frameAxis({ snapshot }: ViewData): AxisSpec {
  return { label: "frame", whole: true, include: [0, roundUp(Math.max(60, snapshot.furthest))] };
}

/** False between substeps, where the passes on show are those of the one before. */
export function inPlottedSubstep({ cursor, passes }: RunSnapshot): boolean {
  return cursor.frame === passes.frame && cursor.substep === passes.substep;
}

/** The passes that are finished in the substep that the series is of. */
export function passOnShow(topology: Topology, run: RunSnapshot): number {
  return inPlottedSubstep(run) ? run.cursor.pass : passesOf(topology);
}

/** So that runs differ by more than colour. */
const RUN_LINES = ["solid", "dashed", "dotted", "long", "mixed"] as const;

export function runLook(palette: Palette, place: number): Look {
  return { color: runColor(palette, place), line: RUN_LINES[place % RUN_LINES.length], run: place };
}

export type Course = Pick<Series, "x" | "y" | "now" | "yNow">;

export const NO_COURSE: Course = { x: [], y: [] };

export function lineForEachRun(
  data: ViewData,
  courseOf: (run: RunSnapshot, topology: Topology) => Course,
  wildGain = WILD_GAIN,
): Series[] {
  const { scene, snapshot, palette } = data;
  const wild = blownUp(data, wildGain);
  return snapshot.runs.map((run, place) => ({
    ...courseOf(run, scene.runs[place]),
    ...runLook(palette, place),
    ...(snapshot.runs.length === 1 && { run: undefined }),
    label: runTitle(scene.runs[place], place),
    wild: wild[place],
  }));
}

/** A run's values at its own frames, placed at the frames of the scene's own run that end at the same time. */
export function overFrames(
  { topology: leader }: ViewData,
  { world, slowFrames }: Topology,
  { cursor }: RunSnapshot,
  { x, y }: Course,
): Course {
  if (!world || !leader.world) return NO_COURSE;
  const { dt } = leader.world;
  const place = (frame: number): number => convertFrames(frame, world.dt, dt, slowFrames);
  return { x: Float64Array.from(x, place), y, now: place(cursor.frame) };
}

/** A run that gains this many times the energy that is in play has blown up, long before it leaves all bounds. */
const WILD_GAIN = 20;

/** For each run, whether it has diverged, is off by more than the scene's size, or has gained far too much energy. */
function blownUp({ scene, snapshot: { runs } }: ViewData, wildGain: number): boolean[] {
  if (runs.length === 1) return [false];
  const calmest = min(runs, ({ frames }) => frames && max(frames.kinetic)) ?? 0;
  return runs.map(({ ending, frames, passes }, place) => {
    const { size, world, mass, inverseMass } = scene.runs[place];
    const residuals = (frames ?? passes).max;
    if (ending?.type === "diverged" || (max(residuals) ?? 0) > 2 * Math.max(size, residuals[0])) return true;
    if (!frames || !world) return false;
    const { kinetic, potential } = frames;
    const gain = max(kinetic, (energy, i) => energy + potential[i] - kinetic[0] - potential[0]) ?? 0;
    if (gain <= wildGain * calmest) return false;
    const weight =
      Math.hypot(...world.gravity) * sum(mass, (each, node) => (inverseMass[node] > 0 ? each : 0));
    return gain > wildGain * weight * size;
  });
}
