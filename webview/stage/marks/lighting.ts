import { interpolateRgb } from "d3";
import { dot, type Vec3 } from "../../../src/math/vec3";
import type { Viewport } from "../camera";
import type { Point } from "../geometry/plane";
import { circle, type Path } from "../shapes";

/** From 0 to 1, for a unit normal, under a lamp above the viewer's left shoulder. */
export function lighting({ basis: [right, up, toward] }: Viewport, normal: Vec3): number {
  return Math.max(0, -0.35 * dot(normal, right) + 0.75 * dot(normal, up) + 0.56 * dot(normal, toward));
}

export function mix(from: string, to: string, fraction: number): string {
  return interpolateRgb(from, to)(fraction);
}

/** Nested pale discs that make a flat one read as a ball under that lamp. */
export function specularHighlight([x, y]: Point, radius: number): Path[] {
  if (radius < 4) return [];
  return [0.78, 0.5].map((fraction) => {
    const shift = 0.62 * (1 - fraction) * radius;
    return circle([x - 0.7 * shift, y - shift], fraction * radius, { fill: "#ffffff", opacity: 0.13 });
  });
}
