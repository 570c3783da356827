import { vectorAt, subtract } from "../../../src/math/vec3";
import type { DrawContext } from "../draw-context";
import { clamp, direction, offset, type Point } from "../geometry/plane";
import { cross, hatchedDisc, regularPolygon, hatchedWall } from "../geometry/symbols";
import { runColor, seriesColor, type Palette } from "../palette";
import { circle, polygon, type Path, type Style } from "../shapes";
import { specularHighlight, mix } from "./lighting";

/** Its run's colour where runs are overlaid; else the user's, its soft body's, or the text's. */
export function particleColor({ runFrame, palette, series }: DrawContext, node: number): string {
  if (series !== null) return runColor(palette, series);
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
  if (runFrame.topology.radius[node] > 0 && radius > 3) return drawBall(context, at, radius, color, pinned);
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
function drawBall(context: DrawContext, at: Point, radius: number, color: string, pinned: boolean): Path[] {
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

const UP: Point = [0, -1];
const NEIGHBOURS_HEEDED = 8;

/** Away from what the pin holds at the start, so that the support never turns. Things that fall hang from above. */
function supportSide({ runFrame, viewport }: DrawContext, node: number): Point {
  const { startPose, world } = runFrame.topology;
  let [x, y] = [0, 0];
  const neighbours = runFrame.info.neighboursOf(node).slice(0, NEIGHBOURS_HEEDED);
  for (const other of neighbours) {
    const towards = viewport.vector(subtract(vectorAt(startPose, other), vectorAt(startPose, node)));
    if (towards[0] === 0 && towards[1] === 0) continue;
    const [dx, dy] = direction([0, 0], towards);
    x += dx / neighbours.length;
    y += dy / neighbours.length;
  }
  const falls = world !== null && world.gravity.some((part) => part !== 0);
  if (!falls && Math.abs(x) > 0.8) return [-Math.sign(x), 0];
  return y < -0.6 ? [0, 1] : UP;
}

/** A bracket on a hatched wall. */
export function drawSupport(context: DrawContext, node: number, small: boolean): Path[] {
  const { foreground, background } = context.palette;
  const at = context.at(node);
  const side = supportSide(context, node);
  const size = small ? clamp(0.45 * context.spacing, 5, 12) : clamp(1.7 * context.dotRadius, 9, 16);
  const breadth = small ? clamp(0.45 * context.spacing, 1.5, size) : size;
  const corner = (along: number, across: number): Point => offset(at, side, along * size, across * breadth);
  return [
    polygon([at, corner(1.1, 0.62), corner(1.1, -0.62)], {
      fill: background,
      stroke: foreground,
      width: size > 6 ? 1.3 : 0.8,
    }),
    ...hatchedWall(corner(1.1, 1.1), corner(1.1, -1.1), Math.max(3, 0.48 * size), foreground),
  ];
}
