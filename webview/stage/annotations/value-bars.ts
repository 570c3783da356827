import { greatest, max, min, range } from "d3";
import type { Overlay } from "../draw-input";
import type { DrawnRun } from "../drawn-run";
import { between, clamp, contains, direction, offset, type Point, type Rect } from "../geometry/plane";
import { bar } from "../geometry/symbols";
import { Layer, type Style } from "../shapes";
import { NO_ANNOTATION, type Annotation } from "./annotation";

const [SHORTEST, LONGEST] = [12, 56];
const MOST_BARS = 200;

/** An overlay's values as a bar across each link, which on a chain makes a graph along it. A mesh has no room for them. */
export function valueBars({ context }: DrawnRun, overlay: Overlay["values"]): Annotation {
  const { runFrame, spacing, viewport, colourMap } = context;
  const { constraintCount, nodeCount, ends, endStart } = runFrame.topology;
  if (!overlay?.bars || !overlay.limit || constraintCount > nodeCount + 1) return NO_ANNOTATION;
  const { values, limit } = overlay;
  const stride = Math.ceil(constraintCount / MOST_BARS);
  const half = clamp(0.35 * spacing * stride, 0.5, 14);
  const bars = range(0, constraintCount, stride)
    .filter((c) => endStart[c + 1] - endStart[c] === 2 && Math.abs(values[c]) > 0)
    .map((c) => {
      const [a, b] = [context.at(ends[endStart[c]]), context.at(ends[endStart[c] + 1])];
      const outwards = offset([0, 0], direction(a, b), 0, -Math.sign(values[c]));
      return { value: values[c], size: Math.abs(values[c]), foot: between(a, b, 0.5), outwards };
    });

  // All shrink alike to stay in the pane. That goes by their shape alone, so they are still seen to fade.
  const { rect } = viewport;
  const peak = max(bars, ({ size }) => size) ?? 0;
  const room = min(
    bars.filter(({ foot }) => contains(rect, foot)),
    ({ foot, outwards, size }) => (roomFor(foot, outwards, half, rect) * peak) / size,
  );
  const longest = Math.min(LONGEST, rect.width / 5, rect.height / 4, Math.max(SHORTEST, room ?? LONGEST));
  const styleOf = (value: number): Style => ({
    fill: colourMap.scale.strokes[colourMap.scale.shade(value)],
    opacity: 0.55,
  });
  const shapes = bars.flatMap(({ value, size, foot, outwards }) => {
    const length = (longest * size) / limit;
    return length > 0.5 ? [bar(foot, offset(foot, outwards, length), 2 * half, styleOf(value))] : [];
  });
  if (shapes.length === 0) return NO_ANNOTATION;
  const style = styleOf(greatest(bars, ({ size }) => size)?.value ?? 0);
  return {
    glyphs: [{ layer: Layer.ghost, shapes, data: { role: "bars" } }],
    legend: [{ text: "its size at a link", width: 14, sample: (from, to) => [bar(from, to, 7, style)] }],
  };
}

/** How long a bar of this half width can be before a corner leaves the rectangle. */
function roomFor(foot: Point, outwards: Point, half: number, { x, y, width, height }: Rect): number {
  const along = (axis: number, start: number, side: number): number => {
    const gap = outwards[axis] < 0 ? foot[axis] - start : start + side - foot[axis];
    return (gap - half * Math.abs(outwards[1 - axis])) / Math.abs(outwards[axis]);
  };
  return Math.min(along(0, x, width), along(1, y, height));
}
