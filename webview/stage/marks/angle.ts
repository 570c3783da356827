import { cross, magnitude, normalised, subtract, type Vec3 } from "../../../src/math/vec3";
import type { Point } from "../geometry/plane";
import type { RunFrame } from "../run-frame";
import { Layer, line, polygon } from "../shapes";
import { arcPoints, limitStyle } from "./joint";
import type { Mark } from "./mark";

/** In pixels. Between shorter arms than this, arcs would only blur a chain. */
export const SHORTEST_ARM = 16;
const LARGEST_ARC = 20;

/** In radians. The arm to C is that to A, turned by `theta` about `n`. */
export function angleFigure(
  runFrame: RunFrame,
  c: number,
): { n: Vec3; theta: number; low: number; high: number } {
  const figure = runFrame.figure(c);
  return { n: figure.vector(), theta: figure.number(), low: figure.number(), high: figure.number() };
}

/** An arc from arm to arm, over a wedge of the room that its limits leave. */
export const angle: Mark = {
  draw(context, c) {
    const { runFrame, viewport } = context;
    const ends = runFrame.info.endsOf(c);
    const [a, b, far] = Array.from(ends, (node) => runFrame.position(node));
    const [arm, at] = [subtract(a, b), context.at(ends[1])];
    const room = Math.min(magnitude(arm), magnitude(subtract(far, b))) * viewport.scale;
    if (!(room >= SHORTEST_ARM)) return { shapes: [], centreLine: [at, at], halfWidth: 0 };

    const { n, theta, low, high } = angleFigure(runFrame, c);
    const radius = Math.min(
      0.45 * room,
      Math.max(Math.min(0.3 * room, LARGEST_ARC), context.radius(ends[1]) + 5),
    );
    const x = normalised(arm);
    const arc = (pixels: number, from: number, to: number): Point[] =>
      context.project(arcPoints(b, x, cross(n, x), pixels / viewport.scale, from, to));
    const centreLine = arc(radius, 0, theta);
    const { color, width, hollow, invalid } = context.errorStyle(c);
    const shapes = [
      ...(low < high
        ? [polygon([at, ...arc(Math.min(1.6 * radius, 0.5 * room), low, high)], limitStyle(context))]
        : []),
      // An arm that no link lies on would leave the arc in the air.
      ...[ends[0], ends[2]]
        .filter((end) => !runFrame.info.neighboursOf(end).includes(ends[1]))
        .map((end) => line([at, context.at(end)], { stroke: context.palette.muted, width: 1, dash: [3, 3] })),
      line(centreLine, {
        stroke: color,
        width: 0.6 * width,
        dash: hollow || invalid ? [0.5, 0.9 * width] : undefined,
      }),
    ];
    return { shapes, centreLine, halfWidth: 0.3 * width, layer: Layer.solid };
  },
};
