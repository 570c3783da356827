import { interpolateRgb } from "d3";
import { dot, type Vec3 } from "../../../src/math/vec3";
import type { Lens } from "../camera";
import type { Point } from "../geometry/plane";
import { circle, type Figure } from "../shapes";

/** From 0 to 1, for a unit normal, under a lamp above the viewer's left shoulder. */
export function lighting({ basis: [right, up, toward] }: Lens, normal: Vec3): number {
  return Math.max(0, -0.35 * dot(normal, right) + 0.75 * dot(normal, up) + 0.56 * dot(normal, toward));
}

export function mix(from: string, to: string, share: number): string {
  return interpolateRgb(from, to)(share);
}

/** Nested pale discs that make a flat one read as a ball under that lamp. */
export function gleam([x, y]: Point, radius: number): Figure[] {
  if (radius < 4) return [];
  return [0.78, 0.5].map((share) => {
    const shift = 0.62 * (1 - share) * radius;
    return circle([x - 0.7 * shift, y - shift], share * radius, { fill: "#ffffff", opacity: 0.13 });
  });
}
