import type { PictureSize, SceneInfo, Snapshot } from "../../src/protocol";
import { comparison, energyByFrame, residualByFrame } from "../charts/residual-plots";
import { scenePlot } from "../charts/scene-plots";
import { LIGHT_PALETTE } from "../stage/palette";
import { StageState } from "../stage/stage-state";
import { ViewStore, type ViewData } from "../view-data";
import { arithmeticOfAll, heatFigure, passesFigure, plotsFigure, stageFigure } from "./figures";
import { svgOf } from "./files";

const FIGURES = {
  stage(data: ViewData) {
    const state = new StageState();
    state.present(data.scene, data.snapshot);
    return stageFigure(data, { state });
  },
  passes: passesFigure,
  frames: (data: ViewData) => plotsFigure("Residual by frame", data, [residualByFrame(data)]),
  energy: (data: ViewData) => plotsFigure("Energy", data, [energyByFrame(data)]),
  compare: (data: ViewData) =>
    plotsFigure("Comparison", data, [comparison(data, data.topology.world ? "time" : "passes", "max")]),
  plots: (data: ViewData) =>
    plotsFigure(
      "Plots",
      data,
      data.scene.plots.map((_, place) => scenePlot(data, place, "frames")),
    ),
  heat: heatFigure,
  arithmetic: arithmeticOfAll,
};

/** A picture for the command line, in light colours. Unless it has a size, it grows by a chart for each plot. */
export function exportSvg(
  scene: SceneInfo,
  snapshot: Snapshot,
  chart: keyof typeof FIGURES = "stage",
  size?: PictureSize,
): string {
  const store = new ViewStore(LIGHT_PALETTE);
  store.setScene(scene);
  const figure = FIGURES[chart](store.setSnapshot(snapshot) as ViewData);
  if (!figure) throw new Error("There is nothing to solve, so there is no arithmetic.");
  const usual = { width: 800, height: 500 * (chart === "plots" ? scene.plots.length : 1), scale: 1.25 };
  return svgOf(figure, size ?? usual, LIGHT_PALETTE);
}
