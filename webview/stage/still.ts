import type { SceneInfo, Snapshot } from "../../src/protocol";
import { compose } from "./compose";
import { describeScene } from "./describe";
import { svgText } from "./draw/svg-text";
import { ErrorScale } from "./error-scale";
import { estimateWidth } from "./labels/text";
import { LIGHT_PALETTE } from "./palette";
import { Show } from "./show";

const [WIDTH, HEIGHT] = [800, 500];

/** One moment as an SVG file, framed afresh, in light colours. It needs no DOM. */
export function momentSvg(scene: SceneInfo, snapshot: Snapshot): string {
  const show = new Show();
  show.present(scene, snapshot);
  const before = snapshot.runs[0].pose.map((value, i) => value - snapshot.runs[0].deltas[i]);
  const { subjects, ghosts } = show.cast();
  show.framing.fit({ subjects, ghosts: [...ghosts, before] });
  const layout = show.layout(WIDTH, HEIGHT);
  const { picture } = compose(show.script(), {
    layout,
    camera: show.framing.camera(layout.panes[0]),
    palette: LIGHT_PALETTE,
    errorScale: new ErrorScale(scene.runs, LIGHT_PALETTE),
    measure: estimateWidth,
    reserved: [],
    choices: new Map(),
    steady: false,
  });
  return svgText(picture, describeScene(subjects));
}
