import { rgb } from "d3";
import type { Rect } from "../geometry/plane";
import type { Path, Shape } from "../shapes";
import { Raster } from "./raster";

type Batch = Extract<Path, { coordinates: unknown }>;

/** Fewer strokes or dots than this are not worth reading the canvas back for. */
const MANY_NUMBERS = 2000;
const LARGEST_DOT = 16;

/** The shapes of a glyph, if they are all plain batches and there is much in them. */
export function asBatches(shapes: readonly Shape[]): readonly Batch[] | null {
  const isPlain = (shape: Shape): shape is Batch =>
    (shape.type === "segments" && !shape.dash) ||
    (shape.type === "discs" && !shape.stroke && shape.radius < LARGEST_DOT);
  if (!shapes.every(isPlain)) return null;
  return shapes.reduce((total, { coordinates }) => total + coordinates.length, 0) > MANY_NUMBERS
    ? shapes
    : null;
}

/** Blends batches into a canvas that has `ratio` pixels to each of the picture's, within a pane. */
export function drawBatches(
  context: CanvasRenderingContext2D,
  batches: readonly Batch[],
  pane: Rect,
  ratio: number,
): void {
  const [left, top, right, bottom] = coveredBy(batches, pane).map((edge) => Math.round(edge * ratio));
  if (!(right > left && bottom > top)) return;
  const image = context.getImageData(left, top, right - left, bottom - top);
  const raster = new Raster(image, ratio, left, top);
  for (const batch of batches) {
    const { coordinates, fill, stroke, opacity = 1, width = 1 } = batch;
    raster.setColor(rgb(stroke ?? fill ?? "black"), opacity);
    if (batch.type === "discs") raster.dots(coordinates, batch.radius);
    else raster.strokes(coordinates, width);
  }
  context.putImageData(image, left, top);
}

/** Left, top, right and bottom. */
function coveredBy(batches: readonly Batch[], pane: Rect): number[] {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  let margin = 0;
  for (const batch of batches) {
    const { coordinates } = batch;
    margin = Math.max(margin, 1 + (batch.type === "discs" ? batch.radius : (batch.width ?? 1)));
    for (let i = 0; i < coordinates.length; i += 2) {
      const x = coordinates[i];
      const y = coordinates[i + 1];
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      if (y > bottom) bottom = y;
    }
  }
  return [
    Math.max(left - margin, pane.x),
    Math.max(top - margin, pane.y),
    Math.min(right + margin, pane.x + pane.width),
    Math.min(bottom + margin, pane.y + pane.height),
  ];
}
