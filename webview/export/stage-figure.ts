import { compose } from "../stage/compose";
import { Framing } from "../stage/framing/framing";
import type { Rect } from "../stage/geometry/plane";
import type { ErrorScale } from "../stage/colour-scales";
import type { Pane } from "../stage/shapes";
import type { StageState } from "../stage/stage-state";
import type { Sheet } from "./figure";

export interface ShownStage {
  readonly state: StageState;
  /** Its first pane on screen, if it is on one. */
  readonly pane?: Rect;
}

/**
 * The stage, laid out and framed afresh, without its switches and the pointer's traces. A camera that the user has
 * moved keeps in view what it shows on screen.
 */
export function drawStage(
  { state, pane }: ShownStage,
  errorScale: ErrorScale,
  sheet: Sheet,
): readonly Pane[] {
  const layout = state.layout(sheet.width, sheet.height, [0, 0]);
  const [{ width, height }] = layout.panes;
  const { manual, angles } = state.framing;
  const framing = new Framing();
  framing.reset(angles);
  framing.follow(state.framingTarget(), "step");
  const camera =
    manual && pane
      ? { ...manual, scale: manual.scale * Math.min(width / pane.width, height / pane.height) }
      : framing.camera(layout);
  const { palette, measure } = sheet;
  return compose(
    { ...state.drawInput(), hover: null, rubberBand: null },
    { layout, camera, palette, errorScale, measure, reserved: [], choices: new Map(), steady: false },
  ).picture.panes;
}
