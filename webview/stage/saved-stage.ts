import type { Angles, Camera } from "./camera";
import type { Colouring } from "./draw-input";
import type { Arrangement } from "./layout";
import type { StageState } from "./stage-state";

/** What outlasts a reload. */
export interface SavedStage {
  readonly arrangement: Arrangement;
  readonly colouring: Colouring | null;
  readonly angles: Angles;
  readonly manual: Camera | null;
}

export function saveStage({
  arrangement,
  chosenColouring,
  framing: { angles, manual },
}: StageState): SavedStage {
  return { arrangement, colouring: chosenColouring, angles, manual };
}

/** Stored state may be from another version, or of a scene that has changed since: what does not fit is ignored. */
export function restoreStage(state: StageState, stored: unknown): void {
  const { arrangement, colouring, angles, manual } = (stored ?? {}) as Partial<SavedStage>;
  if (colouring === "error" || colouring === "order") state.chosenColouring = colouring;
  if (arrangement === "overlaid" || arrangement === "side-by-side") state.arrangement = arrangement;
  const turnable = state.runFrames[0].topology.dimension === 3;
  if (turnable && angles && [angles.yaw, angles.pitch].every(Number.isFinite)) {
    state.framing.fit(state.framingTarget(), { yaw: angles.yaw, pitch: angles.pitch });
  }
  if (!manual || !Array.isArray(manual.centre)) return;
  const {
    centre: [x, y, z],
    scale,
  } = manual;
  if ([x, y, z, scale].every(Number.isFinite) && scale > 0) {
    state.framing.manual = { ...state.framing.angles, centre: [x, y, z], scale };
  }
}
