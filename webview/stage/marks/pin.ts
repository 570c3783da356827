import { vectorAt, subtract } from "../../../src/math/vec3";
import { hatchedWall } from "../geometry/figures";
import { clamp, direction, offset, type Point } from "../geometry/plane";
import { polygon, type Figure } from "../shapes";
import type { Sketch } from "../sketch";

const UP: Point = [0, -1];
const NEIGHBOURS_HEEDED = 8;

/** Away from what the pin holds at the start, so that the support never turns. Things that fall hang from above. */
function supportSide({ subject, lens }: Sketch, node: number): Point {
  const { startPose, world } = subject.topology;
  let [x, y] = [0, 0];
  const neighbours = subject.facts.neighboursOf(node).slice(0, NEIGHBOURS_HEEDED);
  for (const other of neighbours) {
    const towards = lens.vector(subtract(vectorAt(startPose, other), vectorAt(startPose, node)));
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
export function drawSupport(sketch: Sketch, node: number, crowded: boolean): Figure[] {
  const { foreground, background } = sketch.palette;
  const at = sketch.at(node);
  const side = supportSide(sketch, node);
  const size = crowded ? clamp(0.45 * sketch.spacing, 5, 12) : clamp(1.7 * sketch.dot, 9, 16);
  const breadth = crowded ? clamp(0.45 * sketch.spacing, 1.5, size) : size;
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
