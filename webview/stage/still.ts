import type { SceneInfo, Snapshot } from "../../src/protocol";
import { ErrorScale } from "./colour-scales";
import { compose } from "./compose";
import { describeScene } from "./describe";
import { svgText } from "./draw/svg-text";
import { estimateWidth } from "./labels/text";
import { LIGHT_PALETTE } from "./palette";
import { StageState } from "./stage-state";

const [WIDTH, HEIGHT] = [800, 500];

/** One moment as an SVG file, framed afresh, in light colours. It needs no DOM. */
export function stageSvg(scene: SceneInfo, snapshot: Snapshot): string {
  const state = new StageState();
  state.present(scene, snapshot);
  const before = snapshot.runs[0].pose.map((value, i) => value - snapshot.runs[0].deltas[i]);
  const { runFrames, ghosts } = state.target();
  state.framing.fit({ runFrames, ghosts: [...ghosts, before] });
  const layout = state.layout(WIDTH, HEIGHT);
  const { picture } = compose(state.drawInput(), {
    layout,
    camera: state.framing.camera(layout.panes[0]),
    palette: LIGHT_PALETTE,
    errorScale: new ErrorScale(scene.runs, LIGHT_PALETTE),
    measure: estimateWidth,
    reserved: [],
    choices: new Map(),
    steady: false,
  });
  return svgText(picture, describeScene(runFrames));
}
