import type { SceneInfo, Snapshot } from "../../src/protocol";
import { comparison, energyByFrame, residualByFrame, residualByPass } from "../charts/residual-plots";
import { scenePlot } from "../charts/scene-plots";
import { ErrorScale, errorLimit } from "../stage/colour-scales";
import { compose } from "../stage/compose";
import { describeScene } from "../stage/describe";
import { svgText } from "../stage/draw/svg";
import { estimateWidth } from "../stage/labels/text";
import { LIGHT_PALETTE } from "../stage/palette";
import { StageState } from "../stage/stage-state";
import { ViewStore, type ViewData } from "../view-data";
import { plotsSvg } from "./plots-svg";

// Pictures for the command line, which has no page to draw in.

const CHARTS = {
  passes: (data: ViewData) => [residualByPass(data)],
  frames: (data: ViewData) => [residualByFrame(data)],
  energy: (data: ViewData) => [energyByFrame(data)],
  compare: (data: ViewData) => [comparison(data, data.topology.world ? "time" : "passes", "max")],
  plots: (data: ViewData) => data.scene.plots.map((_, place) => scenePlot(data, place, "frames")),
};

export function exportSvg(scene: SceneInfo, snapshot: Snapshot, chart?: keyof typeof CHARTS): string {
  if (!chart) return stageSvg(scene, snapshot);
  const store = new ViewStore(LIGHT_PALETTE);
  store.setScene(scene);
  return plotsSvg(CHARTS[chart](store.setSnapshot(snapshot) as ViewData), LIGHT_PALETTE);
}

const [STAGE_WIDTH, STAGE_HEIGHT] = [800, 500];

/** The stage as an SVG file, framed afresh, in light colours. It needs no DOM. */
export function stageSvg(scene: SceneInfo, snapshot: Snapshot): string {
  const state = new StageState();
  state.present(scene, snapshot);
  state.framing.fit(state.framingTarget());
  const layout = state.layout(STAGE_WIDTH, STAGE_HEIGHT);
  const { picture } = compose(state.drawInput(), {
    layout,
    camera: state.framing.camera(layout),
    palette: LIGHT_PALETTE,
    errorScale: new ErrorScale(errorLimit(scene.runs, snapshot), LIGHT_PALETTE),
    measure: estimateWidth,
    reserved: [],
    choices: new Map(),
    steady: false,
  });
  return svgText(picture, describeScene(state.runFrames));
}
