import type { RunSnapshot, Topology } from "../../src/protocol";
import { runTitle } from "../stage/run-titles";
import type { ViewData } from "../view-data";
import type { LinePlot } from "./line-plot";
import {
  NO_COURSE,
  frameAxis,
  lineForEachRun,
  overFrames,
  passAxis,
  passOnShow,
  type Course,
} from "./run-series";

/** Far more than in the other plots, as a gain of energy may be just what the scene's author wants to show. */
const WILD_GAIN = 1000;

/** One of the scene's `plots`. A moving scene's is against frames, or against the passes of the substep on show. */
export function scenePlot(data: ViewData, place: number, against: "frames" | "passes"): LinePlot {
  const { scene, snapshot, topology: leader } = data;
  const { title, y } = scene.plots[place];
  const byFrame = leader.world !== null && against === "frames";
  const courseOf = (run: RunSnapshot, topology: Topology): Course => {
    const { byTick, byPass } = run.plots[place];
    if (byFrame) return overFrames(data, topology, run, byTick);
    return { ...((topology.world ? byPass : byTick) ?? NO_COURSE), now: passOnShow(topology, run) };
  };
  const series = lineForEachRun(data, courseOf, WILD_GAIN);
  const alone = series.length === 1;
  const remarks = snapshot.runs.flatMap(({ plots }, run) => {
    const { problem } = plots[place];
    const gap = `${series[run].x.length > 0 ? "Values are missing" : "No line"}`;
    const whose = alone ? "" : ` for ${runTitle(scene.runs[run], run)}`;
    return problem === null ? [] : `${gap}${whose}: ${problem}${problem.endsWith("?") ? "" : "."}`;
  });
  return {
    title,
    x: byFrame ? frameAxis(data) : passAxis(data),
    y: {},
    series: alone ? [{ ...series[0], label: y }] : series,
    remarks,
    empty: series.some(({ x }) => x.length > 0) ? undefined : remarks.length > 0 ? "No value" : "No pass yet",
  };
}
