import type { Overlay } from "../draw-input";
import type { DrawnRun } from "../drawn-run";
import { between, clamp, direction, offset, type Point } from "../geometry/plane";
import { Layer, polygon, type Path } from "../shapes";
import { NO_ANNOTATION, type Annotation } from "./annotation";

const LONGEST = 56;
const MOST_BARS = 200;

/** An overlay's values as a bar across each link, which on a chain makes a graph along it. A mesh has no room for them. */
export function valueBars({ context }: DrawnRun, overlay: Overlay["values"]): Annotation {
  const { runFrame, spacing, viewport } = context;
  const { constraintCount, nodeCount, ends, endStart } = runFrame.topology;
  if (!overlay?.bars || !overlay.limit || constraintCount > nodeCount + 1) return NO_ANNOTATION;
  const stride = Math.ceil(constraintCount / MOST_BARS);
  const half = clamp(0.35 * spacing * stride, 0.5, 14);
  const longest = Math.min(LONGEST, viewport.rect.width / 5, viewport.rect.height / 4);
  const shapes: Path[] = [];
  for (let c = 0; c < constraintCount; c += stride) {
    const length = (longest * overlay.values[c]) / overlay.limit;
    if (endStart[c + 1] - endStart[c] !== 2 || !(Math.abs(length) > 0.5)) continue;
    const [a, b] = [context.at(ends[endStart[c]]), context.at(ends[endStart[c] + 1])];
    const corner = (along: number, across: number): Point =>
      offset(between(a, b, 0.5), direction(a, b), along, across);
    const points = [corner(-half, 0), corner(-half, -length), corner(half, -length), corner(half, 0)];
    shapes.push(polygon(points, { fill: overlay.bars, opacity: 0.5 }));
  }
  return { glyphs: [{ layer: Layer.ghost, shapes, data: { role: "bars" } }], legend: [] };
}
