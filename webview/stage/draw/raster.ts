import { rgb } from "d3";
import type { Rect } from "../geometry/plane";
import type { Path, Shape } from "../shapes";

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

/**
 * Smooth strokes and dots, blended straight into pixels. A canvas tessellates a path of many wide strokes before
 * it fills it, which takes far longer than setting the few pixels that each short stroke covers.
 */
export class Raster {
  private readonly pixels: Uint32Array;
  private readonly width: number;
  private readonly height: number;
  private redAndBlue = 0;
  private green = 0;
  /** Out of 256. */
  private opacity = 256;

  /** An opaque image, cut at (`left`, `top`) from a canvas that has `ratio` pixels to each of the picture's. */
  constructor(
    { data, width, height }: Pick<ImageData, "data" | "width" | "height">,
    private readonly ratio = 1,
    private readonly left = 0,
    private readonly top = 0,
  ) {
    this.width = width;
    this.height = height;
    this.pixels = new Uint32Array(data.buffer, data.byteOffset, width * height);
  }

  setColor({ r, g, b }: { r: number; g: number; b: number }, opacity: number): void {
    this.redAndBlue = (b << 16) | r;
    this.green = g << 8;
    this.opacity = 256 * opacity;
  }

  /** x1, y1, x2, y2 for each. Walks along u, a stroke's longer axis, and covers its cross-section in v at each pixel. */
  strokes(coordinates: ArrayLike<number>, thickness: number): void {
    const { width, height, ratio, left, top } = this;
    for (let i = 0; i < coordinates.length; i += 4) {
      const dx = (coordinates[i + 2] - coordinates[i]) * ratio;
      const dy = (coordinates[i + 3] - coordinates[i + 1]) * ratio;
      const steep = Math.abs(dy) > Math.abs(dx);
      const slope = steep ? dx / dy : dy / dx;
      if (Number.isNaN(slope)) continue;
      const first = (steep ? dy : dx) < 0 ? i + 2 : i;
      const x = coordinates[first] * ratio - left;
      const y = coordinates[first + 1] * ratio - top;
      const start = steep ? y : x;
      const end = Math.min(start + Math.abs(steep ? dy : dx), steep ? height : width);
      const half = 0.5 * thickness * ratio * Math.sqrt(1 + slope * slope);

      for (let u = Math.max(start, 0) | 0; u < end; u++) {
        const along = Math.min(u + 1, end) - Math.max(u, start);
        const centre = (steep ? x : y) + slope * (u + 0.5 - start);
        const low = Math.max(centre - half, 0);
        const high = Math.min(centre + half, steep ? width : height);
        for (let v = low | 0; v < high; v++) {
          const cover = along * (Math.min(v + 1, high) - Math.max(v, low));
          this.blend(steep ? u * width + v : v * width + u, (cover * this.opacity) | 0);
        }
      }
    }
  }

  /** x, y for each. */
  dots(coordinates: ArrayLike<number>, size: number): void {
    const radius = size * this.ratio;
    for (let i = 0; i < coordinates.length; i += 2) {
      const x = coordinates[i] * this.ratio - this.left;
      const y = coordinates[i + 1] * this.ratio - this.top;
      const right = Math.min(this.width, x + radius);
      const bottom = Math.min(this.height, y + radius);
      for (let row = Math.max(0, y - radius) | 0; row < bottom; row++) {
        for (let column = Math.max(0, x - radius) | 0; column < right; column++) {
          const cover = radius + 0.5 - Math.sqrt((column + 0.5 - x) ** 2 + (row + 0.5 - y) ** 2);
          if (cover > 0) this.blend(row * this.width + column, (Math.min(cover, 1) * this.opacity) | 0);
        }
      }
    }
  }

  /** `fraction` is out of 256. Red and blue take one multiplication between them. */
  private blend(at: number, fraction: number): void {
    const old = this.pixels[at];
    const redAndBlue = Math.imul(this.redAndBlue, fraction) + Math.imul(old & 0xff00ff, 256 - fraction);
    const green = Math.imul(this.green, fraction) + Math.imul(old & 0xff00, 256 - fraction);
    this.pixels[at] = 0xff000000 | ((redAndBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
  }
}
