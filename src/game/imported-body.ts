// A game's body as the keys of a scene's, with the nearest shape that a scene can have.
import type { NodeSpec } from "../engines/engine";
import type { Keys } from "../formats/document";
import { crossesItself, plateOf } from "../math/polygon";
import { magnitude, type Vec3 } from "../math/vec3";
import { LIMITS } from "../model/limits";
import type { Body, Outline } from "../model/model";

type BodySpec = NonNullable<NodeSpec["body"]>;

/** Two sizes that differ by less than this share are the same. Rapier's numbers have 7 digits. */
const SAME = 1e-5;

const isSame = (a: number, b: number): boolean => Math.abs(a - b) <= SAME * Math.abs(a + b);

/** Null if it is none of a scene's shapes. */
export function exactShapeOf({ shape, outlines }: Body, dimension: 2 | 3): Keys | null {
  if ("sphere" in shape) return roundShape(shape.sphere, dimension);
  const box = shape.box.slice(0, dimension);
  if (!outlines) return { box };
  const [part] = outlines;
  if (outlines.length !== 1 || "line" in part) return null;
  if ("ball" in part) return magnitude(part.at) <= SAME * part.ball ? roundShape(part.ball, dimension) : null;
  const corners = cornersOf(part);
  const isOfBox = (corner: Vec3): boolean =>
    box.every((edge, axis) => isSame(2 * Math.abs(corner[axis]), edge));
  if (corners.length === 2 ** dimension && corners.every(isOfBox)) return { box };
  const fits = "polygon" in part && corners.length <= LIMITS.corners && plateOf(corners).area > 0;
  return fits && !crossesItself(corners) ? { polygon: corners.map(([x, y]) => [x, y]) } : null;
}

export function roundShape(radius: number, dimension: 2 | 3): Keys {
  return dimension === 2 ? { circle: radius } : { sphere: radius };
}

/** No edge is shorter than `least`. */
export function boxAround({ shape }: Body, dimension: 2 | 3, least: number): Keys {
  return { box: ("box" in shape ? shape.box : []).slice(0, dimension).map((edge) => Math.max(edge, least)) };
}

/** Those of a polygon, a mesh or a chain of edges. */
export function cornersOf(part: Outline): readonly Vec3[] {
  return "polygon" in part
    ? part.polygon
    : "corners" in part
      ? part.corners
      : "line" in part
        ? part.line
        : [];
}

/** Whether the engine's body has the inertia of one with these inverse inertias. A flat one turns only about z. */
export function hasInertia({ inertia }: BodySpec, inverse: Vec3, dimension: 2 | 3): boolean {
  return inertia.every((own, axis) => (dimension === 2 && axis < 2) || isSame(1 / own, inverse[axis]));
}
