import type { AnyItem } from "../../../src/protocol";
import type { DrawnRun } from "../drawn-run";
import { middleOf, type Point } from "../geometry/plane";
import { silhouette } from "../marks/body";
import type { Palette } from "../palette";
import { circle, Layer, line, type Path, type Glyph } from "../shapes";
import { contactPixel } from "./contacts";

/** Of the ring round a contact's mark. */
export const CONTACT_RADIUS = 10;

export function glowOpacity({ dark, highContrast }: Palette): number {
  return highContrast ? 0.55 : dark ? 0.32 : 0.5;
}

/** A line that follows an item, and how wide the item is about it. */
function contour(run: DrawnRun, { sort, index }: AnyItem): { points: readonly Point[]; halfWidth: number } {
  const { context } = run;
  if (sort === "constraint") {
    const { centreLine, halfWidth } = run.geometryOf(index);
    return { points: centreLine, halfWidth };
  }
  if (sort === "contact")
    return { points: [0, 1].map(() => contactPixel(context, index)), halfWidth: CONTACT_RADIUS };
  if (context.runFrame.isBody(index)) return { points: silhouette(context, index), halfWidth: 0 };
  return { points: [context.at(index), context.at(index)], halfWidth: context.radius(index) };
}

/** Just under an item, wherever that lies. A glow goes over the inside of a ring. */
export function beneath(
  run: DrawnRun,
  item: AnyItem,
  shapes: Path[],
  data: Glyph["data"],
  ring = false,
): Glyph {
  const raised =
    item.sort === "constraint" &&
    run.layerOf(item.index) === Layer.joint &&
    run.context.runFrame.info.endsOf(item.index).length === 2;
  return {
    layer: item.sort === "contact" ? Layer.arrow : raised ? Layer.joint : Layer.glow,
    depth: ring ? -Infinity : -Number.MAX_VALUE,
    shapes,
    data,
  };
}

/** A soft band to go under an item. */
export function glowOf(
  run: DrawnRun,
  item: AnyItem,
  color: string,
  opacity = glowOpacity(run.context.palette),
): Path[] {
  const { points, halfWidth } = contour(run, item);
  const wire = item.sort === "constraint" ? run.geometryOf(item.index).wire : undefined;
  return [line(wire ?? points, { stroke: color, width: wire ? 7 : 2 * halfWidth + 10, opacity })];
}

/** A crisp ring to go under an item: unlike a glow, it needs no colour vision to be seen. */
export function outlineOf(run: DrawnRun, item: AnyItem, color: string, width: number): Path[] {
  const { points, halfWidth } = contour(run, item);
  // It lies over the two that touch, and must not hide them.
  if (item.sort === "contact") return [circle(points[0], halfWidth + 2.5, { stroke: color, width })];
  const inner = 2 * halfWidth + 5;
  return [
    line(points, { stroke: color, width: inner + 2 * width }),
    line(points, { stroke: run.context.palette.background, width: inner }),
  ];
}

/** The editor's red dot: on the middle of a constraint, or at the shoulder of anything else. */
export function breakpointDot(run: DrawnRun, item: AnyItem): Path {
  const { context } = run;
  const { points, halfWidth } = contour(run, item);
  const [x, y] = item.sort === "node" ? context.at(item.index) : middleOf(points);
  const shoulder = item.sort !== "constraint" ? 0.7 * halfWidth + 3 : 0;
  const radius = context.spacing < 14 ? 3 : 4.5;
  return circle([x + shoulder, y - shoulder], radius, {
    fill: context.palette.breakpoint,
    stroke: context.palette.background,
    width: 1.5,
  });
}
