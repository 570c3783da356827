import { max, range } from "d3";
import type { Vec3 } from "../../../src/math/vec3";
import { roundDown } from "../../numbers";
import type { Viewport } from "../camera";
import type { DrawContext } from "../draw-context";
import { extremesOf, nearestPoints, placedOutlines } from "../geometry/outlines";
import { hullOf, type Point } from "../geometry/plane";
import { hatchedWall } from "../geometry/symbols";
import { polygon, rectangle, segments, type Path } from "../shapes";
import { arcPoints } from "./joint";

const MOST_SHADOWS = 300;

export function isEdgeOn({ basis: [, , toward] }: Viewport): boolean {
  return Math.abs(toward[1]) < 0.03;
}

/** A hatched line where it is seen edge on, and a grid with shadows where it is not. */
export function drawGround(context: DrawContext): Path[] {
  const { runFrame, viewport, palette } = context;
  const level = runFrame.topology.world?.ground?.y ?? floorLevel(context);
  if (level === undefined) return [];
  const { rect, camera } = viewport;
  const below: Vec3 = [camera.centre[0], level, camera.centre[2]];

  if (isEdgeOn(viewport)) {
    const y = viewport.point(below)[1];
    const height = Math.max(0, rect.y + rect.height - y);
    return [
      rectangle({ ...rect, y, height }, { fill: palette.foreground, opacity: 0.045 }),
      ...hatchedWall([rect.x - 8, y], [rect.x + rect.width, y], 9, palette.muted),
    ];
  }

  const reach = (0.5 * Math.max(rect.width, rect.height)) / viewport.scale;
  const step = roundDown(reach / 4);
  const [x0, z0] = [below[0], below[2]].map((value) => Math.round(value / step) * step);
  const cells = Math.ceil(reach / step);
  const at = (i: number, j: number): Point => viewport.point([x0 + i * step, level, z0 + j * step]);
  // Rings of fading strokes, so that the grid has no edge that could be taken for the ground's.
  const rings: [Point, Point][][] = range(cells + 1).map(() => []);
  for (let i = -cells; i <= cells; i++) {
    for (let j = -cells; j < cells; j++) {
      const ring = Math.round(Math.hypot((x0 - below[0]) / step + i, (z0 - below[2]) / step + j + 0.5));
      rings[ring]?.push([at(i, j), at(i, j + 1)]);
      const other = Math.round(Math.hypot((x0 - below[0]) / step + j + 0.5, (z0 - below[2]) / step + i));
      rings[other]?.push([at(j, i), at(j + 1, i)]);
    }
  }
  const grid = rings.map((strokes, ring) =>
    segments(strokes, {
      stroke: palette.muted,
      width: 1,
      opacity: (palette.dark ? 0.34 : 0.26) * (1 - (ring / (cells + 1)) ** 2),
    }),
  );
  return [...grid, ...shadows(context, level)];
}

/** In 3D a vast floor fills the pane, and only a grid and shadows on its top show where it is. */
function floorLevel({ runFrame, viewport }: DrawContext): number | undefined {
  const { topology, info, pose } = runFrame;
  if (topology.dimension === 2) return undefined;
  const { centre } = viewport.camera;
  const near = (1e-3 * viewport.rect.width) / viewport.scale;
  const tops = [...info.scenery]
    .filter((index) => runFrame.has({ sort: "node", index }))
    .flatMap((node) => nearestPoints(topology, node, pose, centre))
    .filter(([x, y, z]) => y < centre[1] && Math.hypot(x - centre[0], z - centre[2]) < near);
  return max(tops, ([, y]) => y);
}

/** Straight under each solid thing: they tell height from depth. */
function shadows(context: DrawContext, level: number): Path[] {
  const { runFrame, palette } = context;
  if (runFrame.topology.nodeCount > MOST_SHADOWS) return [];
  const style = { fill: palette.dark ? "#000000" : palette.foreground, opacity: palette.dark ? 0.25 : 0.07 };
  const casts = (index: number): boolean =>
    runFrame.has({ sort: "node", index }) && !runFrame.info.isScenery(index);
  return range(runFrame.topology.nodeCount)
    .filter(casts)
    .map((node) => {
      const extremes = runFrame.isBody(node)
        ? placedOutlines(runFrame.topology, node, runFrame.pose).flatMap(extremesOf)
        : [{ point: runFrame.position(node), radius: context.radius(node) / context.viewport.scale }];
      const outline = extremes.flatMap(({ point, radius }) =>
        radius > 0 ? arcPoints(point, [1, 0, 0], [0, 0, 1], radius, 0, 2 * Math.PI) : [point],
      );
      const flat = outline.map(([x, , z]): Vec3 => [x, level, z]);
      return polygon(hullOf(context.project(flat)), style);
    });
}
