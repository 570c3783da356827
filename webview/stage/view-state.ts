import type { Angles, Camera } from "./camera";
import type { Arrangement } from "./layout";
import type { StageState } from "./stage-state";

/** What outlasts a reload. */
export interface SavedStage {
  readonly arrangement: Arrangement;
  readonly angles: Angles;
  readonly manual: Camera | null;
}

export function saveStage({ arrangement, framing: { angles, manual } }: StageState): SavedStage {
  return { arrangement, angles, manual };
}

/** Stored state may be from another version, or of a scene that has changed since: what does not fit is ignored. */
export function restoreStage(state: StageState, stored: unknown): void {
  const { arrangement, angles, manual } = (stored ?? {}) as Partial<SavedStage>;
  if (arrangement === "overlaid" || arrangement === "side-by-side") state.arrangement = arrangement;
  const turnable = state.runFrames[0].topology.dimension === 3;
  if (turnable && angles && [angles.yaw, angles.pitch].every(Number.isFinite)) {
    state.framing.fit(state.target(), { yaw: angles.yaw, pitch: angles.pitch });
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
