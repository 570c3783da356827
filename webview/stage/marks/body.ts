import { scaled, vectorAt, add, addScaled, cross, dot, rotated, type Vec3 } from "../../../src/math/vec3";
import type { DrawContext } from "../draw-context";
import { between, distance, hullOf, type Point } from "../geometry/plane";
import { hatchedDisc } from "../geometry/symbols";
import { seriesColor } from "../palette";
import type { RunFrame } from "../run-frame";
import { circle, line, polygon, segments, type Path } from "../shapes";
import { arcPoints } from "./joint";
import { specularHighlight, lighting, mix } from "./lighting";

const AXES: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const SIGNS = [-1, 1];
const ROUND_A_FACE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** Half of a box's edges along its own axes, or null for a sphere. */
function halfEdges(runFrame: RunFrame, node: number): Vec3 | null {
  const { shape } = runFrame.topology.bodies[node - runFrame.topology.particleCount];
  return "box" in shape ? scaled(shape.box, 0.5) : null;
}

/** A box's corners in world space, in any pose of the run's nodes. None for a sphere. */
export function cornersOf(runFrame: RunFrame, node: number, pose = runFrame.pose): Vec3[] {
  const half = halfEdges(runFrame, node);
  if (!half) return [];
  const local = SIGNS.flatMap((x) =>
    SIGNS.flatMap((y) => SIGNS.map((z): Vec3 => [x * half[0], y * half[1], z * half[2]])),
  );
  return local.map((corner) =>
    add(vectorAt(pose, node), rotated(corner, pose, runFrame.orientationAt(node))),
  );
}

/** A body's outline on the screen, closed. */
export function silhouette({ runFrame, viewport }: DrawContext, node: number, pose = runFrame.pose): Point[] {
  const corners = cornersOf(runFrame, node, pose);
  const [right, up] = viewport.basis;
  const world =
    corners.length > 0
      ? corners
      : arcPoints(vectorAt(pose, node), right, up, runFrame.boundingRadius(node), 0, 2 * Math.PI);
  const hull = hullOf(world.map((point) => viewport.point(point)));
  return [...hull, hull[0]];
}

/** Slanted strokes across a parallelogram. */
function hatching([a, b, c, d]: readonly Point[], color: string): Path {
  const [width, height] = [distance(a, b), distance(a, d)];
  const spacing = Math.max(9, (width + height) / 80);
  const strokes: [Point, Point][] = [];
  for (let run = spacing / 2; run < width + height; run += spacing) {
    strokes.push([
      run < width ? between(a, b, run / width) : between(b, c, (run - width) / height),
      run < height ? between(a, d, run / height) : between(d, c, (run - height) / width),
    ]);
  }
  return segments(strokes, { stroke: color, width: 1, opacity: 0.4 });
}

/** A lit box or sphere. One that the solver cannot move is grey; a static one is hatched, a kinematic one dashed. */
export function drawBody(context: DrawContext, node: number): Path[] {
  const { runFrame, viewport, palette, series } = context;
  const { motion } = runFrame.topology.bodies[node - runFrame.topology.particleCount];
  const own =
    runFrame.info.colors.get(node) ?? (motion === "dynamic" ? seriesColor(palette, 0) : palette.muted);
  const color = runFrame.isNonFinite(node)
    ? palette.invalid
    : series === null
      ? own
      : seriesColor(palette, series);
  const edge = { stroke: color, width: 1.3, ...(motion === "kinematic" && { dash: [5, 4] }) };
  const paint = (lit: number): string => {
    const tint = palette.dark ? 0.16 + 0.36 * lit : 0.5 - 0.38 * lit;
    return mix(palette.background, color, motion === "dynamic" ? tint : 0.55 * tint);
  };
  const fillOpacity = series === null ? 0.94 : 0.5;
  const centre = runFrame.position(node);
  const axes = AXES.map((axis) => rotated(axis, runFrame.pose, runFrame.orientationAt(node)));
  const half = halfEdges(runFrame, node);
  const shapes: Path[] = [];

  if (half) {
    axes.forEach((axis, i) => {
      const facing = dot(axis, viewport.basis[2]);
      if (Math.abs(facing) < 1e-6) return;
      const normal = scaled(axis, Math.sign(facing));
      const [j, k] = [(i + 1) % 3, (i + 2) % 3];
      const middle = addScaled(centre, normal, half[i]);
      const face = context.project(
        ROUND_A_FACE.map(([u, v]) =>
          addScaled(addScaled(middle, axes[j], u * half[j]), axes[k], v * half[k]),
        ),
      );
      shapes.push(polygon(face, { fill: paint(lighting(viewport, normal)), fillOpacity, ...edge }));
      if (motion === "static") shapes.push(hatching(face, color));
    });
  } else {
    const radius = context.radius(node);
    shapes.push(circle(context.at(node), radius, { fill: paint(0.35), fillOpacity, ...edge }));
    shapes.push(
      ...(motion === "static"
        ? [hatchedDisc(context.at(node), radius, color)]
        : specularHighlight(context.at(node), radius)),
    );
    // The near halves of three great circles show how a sphere is turned.
    for (const axis of axes) {
      const side = cross(axis, viewport.basis[2]);
      const length = Math.hypot(...side);
      if (length < 0.05) continue;
      const x = scaled(side, 1 / length);
      const arc = arcPoints(centre, x, cross(x, axis), runFrame.boundingRadius(node), 0, Math.PI);
      shapes.push(line(context.project(arc), { stroke: color, width: 0.8, opacity: 0.5 }));
    }
  }
  return [...shapes, circle(context.at(node), 1.8, { fill: color })];
}
