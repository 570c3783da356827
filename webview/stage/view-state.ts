import type { Angles, Camera } from "./camera";
import type { Arrangement } from "./layout";
import type { Show } from "./show";

/** What outlasts a reload. */
export interface ViewState {
  readonly arrangement: Arrangement;
  readonly angles: Angles;
  readonly manual: Camera | null;
}

export function viewStateOf({ arrangement, framing: { angles, manual } }: Show): ViewState {
  return { arrangement, angles, manual };
}

/** Stored state may be from another version, or of a scene that has changed since: what does not fit is ignored. */
export function restoreViewState(show: Show, stored: unknown): void {
  const { arrangement, angles, manual } = (stored ?? {}) as Partial<ViewState>;
  if (arrangement === "overlaid" || arrangement === "side-by-side") show.arrangement = arrangement;
  const turnable = show.subjects[0].topology.dimension === 3;
  if (turnable && angles && [angles.yaw, angles.pitch].every(Number.isFinite)) {
    show.framing.fit(show.cast(), { yaw: angles.yaw, pitch: angles.pitch });
  }
  if (!manual || !Array.isArray(manual.centre)) return;
  const {
    centre: [x, y, z],
    scale,
  } = manual;
  if ([x, y, z, scale].every(Number.isFinite) && scale > 0) {
    show.framing.manual = { ...show.framing.angles, centre: [x, y, z], scale };
  }
}
