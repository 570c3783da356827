import type { DrawContext } from "../draw-context";
import type { Point } from "../geometry/plane";
import { cross, hatchedDisc, regularPolygon } from "../geometry/symbols";
import { seriesColor, type Palette } from "../palette";
import { circle, type Path, type Style } from "../shapes";
import { specularHighlight, mix } from "./lighting";

/** Its run's colour where runs are overlaid; else the user's, its soft body's, or the text's. */
export function particleColor({ runFrame, palette, series }: DrawContext, node: number): string {
  if (series !== null) return seriesColor(palette, series);
  const { colors, softBody } = runFrame.info;
  return (
    colors.get(node) ?? (softBody[node] >= 0 ? seriesColor(palette, softBody[node]) : palette.foreground)
  );
}

/** Overlaid runs are told apart by shape too: a circle, a square, a triangle, a diamond, a pentagon. */
export function runSymbol(series: number | null, at: Point, radius: number, style: Style): Path {
  if (!series) return circle(at, radius, style);
  const corners = [4, 3, 4, 5][(series - 1) % 4];
  return regularPolygon(at, (corners === 3 ? 1.4 : 1.22) * radius, corners, style, series === 1 ? 0.5 : 0);
}

export function drawParticle(context: DrawContext, node: number): Path[] {
  const { runFrame, palette } = context;
  const at = context.at(node);
  const radius = context.radius(node);
  if (runFrame.isNonFinite(node))
    return [cross(at, Math.max(4, context.dotRadius), { stroke: palette.invalid, width: 2.5 })];

  const color = particleColor(context, node);
  const pinned = runFrame.topology.inverseMass[node] === 0;
  if (runFrame.topology.radius[node] > 0 && radius > 3) return ball(context, at, radius, color, pinned);
  if (pinned)
    return [
      circle(at, radius, { fill: palette.background, stroke: color, width: Math.min(1.8, 0.6 * radius) }),
    ];
  const rim =
    radius > 3
      ? { stroke: runFrame.info.colors.has(node) ? palette.muted : palette.background, width: 1 }
      : {};
  return [runSymbol(context.series, at, radius, { fill: color, ...rim })];
}

export function ballFill({ background, foreground }: Palette, color: string): string {
  return mix(background, color, color === foreground ? 0.35 : 0.55);
}

/** A particle with a radius, at its true size. */
function ball(context: DrawContext, at: Point, radius: number, color: string, pinned: boolean): Path[] {
  const { palette, runFrame } = context;
  if (pinned) {
    const fill = mix(palette.background, color, 0.08);
    return [
      circle(at, radius, { fill, stroke: mix(palette.background, color, 0.75), width: 1.2 }),
      hatchedDisc(at, radius, color),
    ];
  }
  const solid = runFrame.topology.dimension === 3;
  const fill = ballFill(palette, color);
  const disc = circle(at, radius, { fill, fillOpacity: solid ? 1 : 0.85, stroke: color, width: 1.2 });
  return solid
    ? [disc, ...specularHighlight(at, radius)]
    : [disc, circle(at, Math.min(2, radius / 4), { fill: color })];
}
