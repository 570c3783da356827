import { cross, hatchedDisc, regularPolygon } from "../geometry/figures";
import type { Point } from "../geometry/plane";
import { seriesColor, type Palette } from "../palette";
import { circle, type Figure, type Style } from "../shapes";
import type { Sketch } from "../sketch";
import { gleam, mix } from "./lighting";

/** Its run's colour where runs are overlaid; else the user's, its soft body's, or the text's. */
export function particleColor({ subject, palette, series }: Sketch, node: number): string {
  if (series !== null) return seriesColor(palette, series);
  const { colors, softBody } = subject.facts;
  return (
    colors.get(node) ?? (softBody[node] >= 0 ? seriesColor(palette, softBody[node]) : palette.foreground)
  );
}

/** Overlaid runs are told apart by shape too: a circle, a square, a triangle, a diamond, a pentagon. */
export function runSymbol(series: number | null, at: Point, radius: number, style: Style): Figure {
  if (!series) return circle(at, radius, style);
  const corners = [4, 3, 4, 5][(series - 1) % 4];
  return regularPolygon(at, (corners === 3 ? 1.4 : 1.22) * radius, corners, style, series === 1 ? 0.5 : 0);
}

export function drawParticle(sketch: Sketch, node: number): Figure[] {
  const { subject, palette } = sketch;
  const at = sketch.at(node);
  const radius = sketch.radius(node);
  if (subject.isLost(node))
    return [cross(at, Math.max(4, sketch.dot), { stroke: palette.invalid, width: 2.5 })];

  const color = particleColor(sketch, node);
  const pinned = subject.topology.inverseMass[node] === 0;
  if (subject.topology.radius[node] > 0 && radius > 3) return ball(sketch, at, radius, color, pinned);
  if (pinned)
    return [
      circle(at, radius, { fill: palette.background, stroke: color, width: Math.min(1.8, 0.6 * radius) }),
    ];
  const rim =
    radius > 3
      ? { stroke: subject.facts.colors.has(node) ? palette.muted : palette.background, width: 1 }
      : {};
  return [runSymbol(sketch.series, at, radius, { fill: color, ...rim })];
}

export function ballFill({ background, foreground }: Palette, color: string): string {
  return mix(background, color, color === foreground ? 0.35 : 0.55);
}

/** A particle with a radius, at its true size. */
function ball(sketch: Sketch, at: Point, radius: number, color: string, pinned: boolean): Figure[] {
  const { palette, subject } = sketch;
  if (pinned) {
    const fill = mix(palette.background, color, 0.08);
    return [
      circle(at, radius, { fill, stroke: mix(palette.background, color, 0.75), width: 1.2 }),
      hatchedDisc(at, radius, color),
    ];
  }
  const solid = subject.topology.dimension === 3;
  const fill = ballFill(palette, color);
  const disc = circle(at, radius, { fill, fillOpacity: solid ? 1 : 0.85, stroke: color, width: 1.2 });
  return solid ? [disc, ...gleam(at, radius)] : [disc, circle(at, Math.min(2, radius / 4), { fill: color })];
}
