import { vectorAt, subtract } from "../../../src/math/vec3";
import type { DrawContext } from "../draw-context";
import { clamp, direction, offset, type Point } from "../geometry/plane";
import { hatchedWall } from "../geometry/symbols";
import { polygon, type Path } from "../shapes";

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
