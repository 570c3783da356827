import { pairs } from "d3";
import {
  AXES,
  ZERO,
  add,
  addScaled,
  cross,
  dot,
  normalised,
  rotated,
  scaled,
  subtract,
  type Vec3,
} from "../../../src/math/vec3";
import type { Outline } from "../../../src/protocol";
import { motionOf } from "../../names";
import type { DrawContext } from "../draw-context";
import { extremesOf, placedOutlines, type Extreme } from "../geometry/outlines";
import { hullOf, type Point } from "../geometry/plane";
import { hatchedDisc, hatchedPolygon } from "../geometry/symbols";
import { runColor, seriesColor } from "../palette";
import { circle, line, polygon, type Path, type Style } from "../shapes";
import { arcPoints } from "./joint";
import { specularHighlight, lighting, mix } from "./lighting";

/** How much light a face gets that looks straight at the viewer. */
const FACING = 0.56;
/** A mesh of more faces stands for something round, and gets fine edges. */
const FEW_FACES = 12;

function hullAround({ viewport }: DrawContext, extremes: readonly Extreme[]): readonly Point[] {
  const [right, up] = viewport.basis;
  const points = extremes.flatMap(({ point, radius }) =>
    radius > 0 ? arcPoints(point, right, up, radius, 0, 2 * Math.PI) : [point],
  );
  return hullOf(points.map((point) => viewport.point(point)));
}

/** A line on the screen round each of a body's parts, closed unless the part is an edge. */
export function contoursOf(context: DrawContext, node: number, pose = context.runFrame.pose): Point[][] {
  return placedOutlines(context.runFrame.topology, node, pose).map((part) => {
    if ("line" in part && part.radius === 0) return context.project(part.line);
    const points = "polygon" in part ? context.project(part.polygon) : hullAround(context, extremesOf(part));
    return [...points, points[0]];
  });
}

/** One line round a whole body. */
export function silhouette(context: DrawContext, node: number, pose = context.runFrame.pose): Point[] {
  const contours = contoursOf(context, node, pose);
  if (contours.length <= 1) return contours[0] ?? [context.at(node), context.at(node)];
  const hull = hullOf(contours.flat());
  return [...hull, hull[0]];
}

interface Look {
  readonly color: string;
  readonly hatched: boolean;
  /** Of a surface with this much light. */
  surface(lit: number): Style;
}

/** One that the solver cannot move is grey; a static one is hatched, a kinematic one dashed. */
export function drawBody(context: DrawContext, node: number): Path[] {
  const { runFrame, palette, series } = context;
  const { topology, pose } = runFrame;
  const motion = motionOf(topology, runFrame.buffers, node);
  const own =
    runFrame.info.colors.get(node) ?? (motion === "dynamic" ? seriesColor(palette, 0) : palette.muted);
  const color = runFrame.isNonFinite(node)
    ? palette.invalid
    : series === null
      ? own
      : runColor(palette, series);
  const edge = { stroke: color, width: 1.3, ...(motion === "kinematic" && { dash: [5, 4] }) };
  const fillsPane = topology.dimension === 3 && runFrame.info.isScenery(node);
  const surface = (lit: number): Style => {
    const tint = palette.dark ? 0.16 + 0.36 * lit : 0.5 - 0.38 * lit;
    const fill = mix(palette.background, color, motion === "dynamic" ? tint : 0.55 * tint);
    return { fill, fillOpacity: fillsPane ? 0.2 : series === null ? 0.94 : 0.5, ...edge };
  };
  const look = { color, hatched: motion === "static" && !fillsPane, surface };
  const axes = AXES.map((axis) => rotated(axis, pose, runFrame.orientationAt(node)));
  const depthOf = (part: Outline): number =>
    depthAmong(
      context,
      extremesOf(part).map(({ point }) => point),
    );
  const parts = placedOutlines(topology, node, pose);
  if (topology.dimension === 3) parts.sort((a, b) => depthOf(a) - depthOf(b));
  const shapes = parts.flatMap((part) => drawPart(context, part, axes, look));
  return runFrame.info.isScenery(node) ? shapes : [...shapes, circle(context.at(node), 1.8, { fill: color })];
}

function depthAmong({ viewport }: DrawContext, points: readonly Vec3[]): number {
  return dot(points.reduce(add, ZERO), viewport.basis[2]) / points.length;
}

function drawPart(context: DrawContext, part: Outline, axes: readonly Vec3[], look: Look): Path[] {
  const { viewport } = context;
  const plate = (points: readonly Point[], lit: number): Path[] => [
    polygon(points, {
      ...look.surface(lit),
      ...("faces" in part && part.faces.length > FEW_FACES && { width: 0.5 }),
    }),
    ...(look.hatched ? [hatchedPolygon(points, viewport.rect, look.color)] : []),
  ];
  if ("ball" in part) return drawBall(context, part.at, part.ball, axes, look);
  if ("polygon" in part) return plate(context.project(part.polygon), FACING);
  if ("line" in part) {
    if (part.radius === 0) return [line(context.project(part.line), { stroke: look.color, width: 2 })];
    return pairs(extremesOf(part)).flatMap((ends) => [
      ...plate(hullAround(context, ends), FACING),
      ...capsuleSeams(context, ends, look),
    ]);
  }
  return part.faces
    .map((face) => face.map((corner) => part.corners[corner]))
    .map((face) => ({ face, normal: normalOf(face), depth: depthAmong(context, face) }))
    .filter(({ normal }) => dot(normal, viewport.basis[2]) > 1e-6)
    .sort((a, b) => a.depth - b.depth)
    .flatMap(({ face, normal }) => plate(context.project(face), lighting(viewport, normal)));
}

/** Where its caps begin: the near half of a ring, which in a flat scene is a line across. */
function capsuleSeams(context: DrawContext, ends: readonly Extreme[], { color }: Look): Path[] {
  const axis = normalised(subtract(ends[1].point, ends[0].point));
  const side = cross(axis, context.viewport.basis[2]);
  if (!(Math.hypot(...side) > 0.05)) return [];
  const x = normalised(side);
  return ends.map(({ point, radius }) =>
    line(context.project(arcPoints(point, x, cross(x, axis), radius, 0, Math.PI)), {
      stroke: color,
      width: 0.8,
      opacity: 0.5,
    }),
  );
}

function normalOf([a, b, c]: readonly Vec3[]): Vec3 {
  return normalised(cross(subtract(b, a), subtract(c, a)));
}

function drawBall(
  context: DrawContext,
  centre: Vec3,
  size: number,
  axes: readonly Vec3[],
  look: Look,
): Path[] {
  const { viewport, runFrame } = context;
  const isDisc = runFrame.topology.dimension === 2;
  const [at, radius] = [viewport.point(centre), Math.max(size * viewport.scale, 1.5)];
  const shapes = [circle(at, radius, look.surface(isDisc ? FACING : 0.35))];
  if (look.hatched) shapes.push(hatchedDisc(at, radius, look.color));
  else if (!isDisc) shapes.push(...specularHighlight(at, radius));
  // A spoke shows how a disc is turned, and the near halves of three great circles how a sphere is.
  const thin = { stroke: look.color, width: 0.8, opacity: 0.5 };
  if (isDisc)
    return [
      ...shapes,
      line(context.project([centre, addScaled(centre, axes[0], size)]), { ...thin, opacity: 1 }),
    ];
  for (const axis of axes) {
    const side = cross(axis, viewport.basis[2]);
    const length = Math.hypot(...side);
    if (length < 0.05) continue;
    const x = scaled(side, 1 / length);
    shapes.push(line(context.project(arcPoints(centre, x, cross(x, axis), size, 0, Math.PI)), thin));
  }
  return shapes;
}
