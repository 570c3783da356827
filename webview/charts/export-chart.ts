import { plotsSvg } from "../handout/plots-svg";
import { showsPasses } from "../position";
import type { ViewData } from "../view-data";
import type { LinePlot } from "./line-plot";
import { comparison, energyByFrame, residualByFrame, residualByPass } from "./residual-plots";
import { scenePlot } from "./scene-plots";

export interface ExportableChart {
  readonly label: string;
  /** Null for the heat map. */
  readonly plot: LinePlot | null;
}

export function exportableCharts(data: ViewData): ExportableChart[] {
  const moving = data.topology.world !== null;
  return [
    ...data.scene.plots.map(({ title }, place) => ({ label: title, plot: scenePlot(data, place, "frames") })),
    showsPasses(data.topology) && { label: "Residual by pass", plot: residualByPass(data) },
    moving && { label: "Residual by frame", plot: residualByFrame(data) },
    moving && { label: "Energy", plot: energyByFrame(data) },
    data.scene.runs.length > 1 && {
      label: "Comparison",
      plot: comparison(data, moving ? "time" : "passes", "max"),
    },
  ].filter((chart) => chart !== false);
}

/** A chart as an SVG file in the current theme. It is drawn afresh, at one size whatever the view's. */
export function chartSvg({ plot }: ExportableChart, data: ViewData): string {
  return plotsSvg(plot ? [plot] : [], data.palette);
}
