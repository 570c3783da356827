/** A large scene in play, between two snapshots: only what the stage draws, and only as finely as it draws it. */
import type { RunSnapshot, Snapshot } from "./snapshot";

export interface PreviewFrame extends Pick<Snapshot, "revision" | "furthest" | "ghosts"> {
  readonly runs: readonly RunPreview[];
}

/** `deltas` is empty in a moving scene, whose play has no arrows. */
export interface RunPreview extends Pick<
  RunSnapshot,
  "cursor" | "atFrameEnd" | "absent" | "deltas" | "states" | "figureStart" | "figures" | "contacts"
> {
  /** Whole, or as the way that it has come since the last snapshot. */
  readonly pose: Float64Array | Steps;
  /** See `roughen`. */
  readonly roughErrors: Uint16Array;
}

export interface Steps {
  readonly unit: number;
  readonly counts: Int16Array;
}

const MOST_STEPS = 32_767;
/** The longest step: for a position as a share of the scene's size, and for a part of a quaternion. */
const [POSITION_STEP, TURN_STEP] = [1e-5, 1e-3];

/** Null if something is not a number, or has gone so far that the steps could be seen. */
export function stepsBetween(from: Float64Array, to: Float64Array, sceneSize: number): Steps | null {
  let farthest = 0;
  for (let i = 0; i < to.length; i++) farthest = Math.max(farthest, Math.abs(to[i] - from[i]));
  const unit = farthest / MOST_STEPS;
  if (!(unit <= Math.min(POSITION_STEP * sceneSize, TURN_STEP))) return null;
  const counts = new Int16Array(to.length);
  for (let i = 0; i < to.length; i++) counts[i] = Math.floor((to[i] - from[i]) / unit + 0.5);
  return { unit, counts };
}

const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);
const MOST_ROUGH = 2 ** 127;

/** The first 16 bits of a number's 32: within 0.4% of it. What is finite stays so. */
export function roughen(value: number): number {
  float[0] = Math.abs(value) > MOST_ROUGH && Number.isFinite(value) ? Math.sign(value) * MOST_ROUGH : value;
  return (bits[0] + 0x8000) >>> 16;
}

/** The last snapshot's run with a preview laid over it. Its numbers are not fit to print. */
export function withPreview(last: RunSnapshot, { pose, roughErrors, ...rest }: RunPreview): RunSnapshot {
  const errors = new Float64Array(roughErrors.length);
  for (let c = 0; c < errors.length; c++) {
    bits[0] = roughErrors[c] << 16;
    errors[c] = float[0];
  }
  return {
    ...last,
    ...rest,
    pose: "unit" in pose ? afterSteps(last.pose, pose) : pose,
    errors,
    pending: null,
    next: null,
  };
}

function afterSteps(from: Float64Array, { unit, counts }: Steps): Float64Array {
  const pose = new Float64Array(from.length);
  for (let i = 0; i < pose.length; i++) pose[i] = from[i] + unit * counts[i];
  return pose;
}
