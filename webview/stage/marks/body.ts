import { scaled, vectorAt, add, addScaled, cross, dot, rotated, type Vec3 } from "../../../src/math/vec3";
import { hatchedDisc } from "../geometry/figures";
import { between, distance, hullOf, type Point } from "../geometry/plane";
import { seriesColor } from "../palette";
import { circle, line, polygon, segments, type Figure } from "../shapes";
import type { Sketch } from "../sketch";
import type { Subject } from "../subject";
import { arcPoints } from "./joint";
import { gleam, lighting, mix } from "./lighting";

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
function halfEdges(subject: Subject, node: number): Vec3 | null {
  const { shape } = subject.topology.bodies[node - subject.topology.particleCount];
  return "box" in shape ? scaled(shape.box, 0.5) : null;
}

/** A box's corners in world space, in any pose of the subject's nodes. None for a sphere. */
export function cornersOf(subject: Subject, node: number, pose = subject.pose): Vec3[] {
  const half = halfEdges(subject, node);
  if (!half) return [];
  const local = SIGNS.flatMap((x) =>
    SIGNS.flatMap((y) => SIGNS.map((z): Vec3 => [x * half[0], y * half[1], z * half[2]])),
  );
  return local.map((corner) => add(vectorAt(pose, node), rotated(corner, pose, subject.orientationAt(node))));
}

/** A body's outline on the screen, closed. */
export function silhouette({ subject, lens }: Sketch, node: number, pose = subject.pose): Point[] {
  const corners = cornersOf(subject, node, pose);
  const [right, up] = lens.basis;
  const world =
    corners.length > 0
      ? corners
      : arcPoints(vectorAt(pose, node), right, up, subject.reach(node), 0, 2 * Math.PI);
  const hull = hullOf(world.map((point) => lens.point(point)));
  return [...hull, hull[0]];
}

/** Slanted strokes across a parallelogram. */
function hatching([a, b, c, d]: readonly Point[], color: string): Figure {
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
export function drawBody(sketch: Sketch, node: number): Figure[] {
  const { subject, lens, palette, series } = sketch;
  const { motion } = subject.topology.bodies[node - subject.topology.particleCount];
  const own =
    subject.facts.colors.get(node) ?? (motion === "dynamic" ? seriesColor(palette, 0) : palette.muted);
  const color = subject.isLost(node) ? palette.invalid : series === null ? own : seriesColor(palette, series);
  const edge = { stroke: color, width: 1.3, ...(motion === "kinematic" && { dash: [5, 4] }) };
  const paint = (lit: number): string => {
    const tint = palette.dark ? 0.16 + 0.36 * lit : 0.5 - 0.38 * lit;
    return mix(palette.background, color, motion === "dynamic" ? tint : 0.55 * tint);
  };
  const fillOpacity = series === null ? 0.94 : 0.5;
  const centre = subject.position(node);
  const axes = AXES.map((axis) => rotated(axis, subject.pose, subject.orientationAt(node)));
  const half = halfEdges(subject, node);
  const shapes: Figure[] = [];

  if (half) {
    axes.forEach((axis, i) => {
      const facing = dot(axis, lens.basis[2]);
      if (Math.abs(facing) < 1e-6) return;
      const normal = scaled(axis, Math.sign(facing));
      const [j, k] = [(i + 1) % 3, (i + 2) % 3];
      const middle = addScaled(centre, normal, half[i]);
      const face = sketch.project(
        ROUND_A_FACE.map(([u, v]) =>
          addScaled(addScaled(middle, axes[j], u * half[j]), axes[k], v * half[k]),
        ),
      );
      shapes.push(polygon(face, { fill: paint(lighting(lens, normal)), fillOpacity, ...edge }));
      if (motion === "static") shapes.push(hatching(face, color));
    });
  } else {
    const radius = sketch.radius(node);
    shapes.push(circle(sketch.at(node), radius, { fill: paint(0.35), fillOpacity, ...edge }));
    shapes.push(
      ...(motion === "static"
        ? [hatchedDisc(sketch.at(node), radius, color)]
        : gleam(sketch.at(node), radius)),
    );
    // The near halves of three great circles show how a sphere is turned.
    for (const axis of axes) {
      const side = cross(axis, lens.basis[2]);
      const length = Math.hypot(...side);
      if (length < 0.05) continue;
      const x = scaled(side, 1 / length);
      const arc = arcPoints(centre, x, cross(x, axis), subject.reach(node), 0, Math.PI);
      shapes.push(line(sketch.project(arc), { stroke: color, width: 0.8, opacity: 0.5 }));
    }
  }
  return [...shapes, circle(sketch.at(node), 1.8, { fill: color })];
}
