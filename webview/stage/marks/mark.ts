import type { Vec3 } from "../../../src/math/vec3";
import type { DrawContext } from "../draw-context";
import type { Point } from "../geometry/plane";
import type { RunFrame } from "../run-frame";
import type { Layer, Shape } from "../shapes";

export interface MarkGeometry {
  readonly shapes: readonly Shape[];
  /** The line along it: it is picked near this, and its glow and label follow this. */
  readonly centreLine: readonly Point[];
  /** How far it spreads on each side of its centre line. */
  readonly halfWidth: number;
  /** For a mark that is mostly air, the thin line that a glow follows in place of the centre line. */
  readonly wire?: readonly Point[];
  /** By default, among the particles, or over the solids that would hide it. */
  readonly layer?: Layer;
}

/** How one kind of constraint looks. A kind names its mark, and gives it numbers through its `figure`. */
export interface Mark {
  draw(context: DrawContext, c: number): MarkGeometry;
  /** Where it is tied, for a mark with two ends. A disabled or broken one is drawn between these. */
  anchors?(runFrame: RunFrame, c: number): [Vec3, Vec3];
  /** Points away from its ends that the camera should keep in view. */
  extent?(runFrame: RunFrame, c: number): readonly Vec3[];
  /** The force on its first end, which gets an arrow, and its opposite on the second. */
  force?(runFrame: RunFrame, c: number): Vec3;
  /** True if in a large scene a plain stroke between its ends is all that it needs. */
  readonly straight?: boolean;
  /** True if it goes slack where a rod would be compressed. */
  readonly slackens?: boolean;
}
