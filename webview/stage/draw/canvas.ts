import { sum } from "d3";
import type { MeasureText } from "../labels/text";
import { HALO_WIDTH, SUBSCRIPT, tracePath, type Path, type Picture, type Span, type Text } from "../shapes";
import { asBatches, drawBatches } from "./raster";

function fontOf(family: string, size: number, bold?: boolean): string {
  return `${bold ? 600 : 400} ${size}px ${family}`;
}

function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser gave no canvas to draw on.");
  return context;
}

/** Measures text in a real font. */
export function fontMeasure(family: string): MeasureText {
  const context = contextOf(document.createElement("canvas"));
  return (text, size, bold) => {
    context.font = fontOf(family, size, bold);
    return context.measureText(text).width;
  };
}

/** Sizes a canvas to a picture, at `ratio` of its pixels to one of the picture's, and draws it. */
export function drawCanvas(canvas: HTMLCanvasElement, picture: Picture, ratio: number): void {
  const [width, height] = [Math.round(picture.width * ratio), Math.round(picture.height * ratio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = contextOf(canvas);
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.fillStyle = picture.background;
  context.fillRect(0, 0, picture.width + 1, picture.height + 1);
  context.lineCap = context.lineJoin = "round";
  for (const { rect, glyphs } of picture.panes) {
    context.save();
    context.beginPath();
    context.rect(rect.x, rect.y, rect.width, rect.height);
    context.clip();
    for (const { shapes } of glyphs) {
      const batches = asBatches(shapes);
      if (batches) drawBatches(context, batches, rect, ratio);
      for (const shape of batches ? [] : shapes) {
        if (shape.type !== "text") drawPath(context, shape);
        else if (shape.spans) drawSpans(context, shape, shape.spans, picture.font);
        else drawText(context, shape, picture.font);
      }
    }
    context.restore();
  }
}

function drawPath(context: CanvasRenderingContext2D, path: Path): void {
  const { fill, stroke, width = 1, dash = [], opacity = 1, fillOpacity = opacity } = path;
  context.beginPath();
  tracePath(path, context);
  if (fill) {
    context.globalAlpha = fillOpacity;
    context.fillStyle = fill;
    context.fill();
  }
  if (stroke) {
    context.globalAlpha = opacity;
    context.strokeStyle = stroke;
    context.lineWidth = width;
    context.setLineDash(dash);
    context.stroke();
  }
}

function drawText(
  context: CanvasRenderingContext2D,
  { at, text, size, fill, anchor, bold, halo }: Text,
  family: string,
): void {
  context.globalAlpha = 1;
  context.font = fontOf(family, size, bold);
  context.textAlign = anchor === "middle" ? "center" : (anchor ?? "start");
  if (halo) {
    context.strokeStyle = halo;
    context.lineWidth = HALO_WIDTH;
    context.setLineDash([]);
    context.strokeText(text, ...at);
  }
  context.fillStyle = fill;
  context.fillText(text, ...at);
}

function drawSpans(
  context: CanvasRenderingContext2D,
  { at: [x, y], size, fill, anchor = "start" }: Text,
  spans: readonly Span[],
  family: string,
): void {
  const takeUp = ({ text, bold, italic, low }: Span): number => {
    context.font = (italic ? "italic " : "") + fontOf(family, low ? SUBSCRIPT.size * size : size, bold);
    return context.measureText(text).width;
  };
  context.globalAlpha = 1;
  context.textAlign = "start";
  x -= { start: 0, middle: 0.5, end: 1 }[anchor] * sum(spans, takeUp);
  for (const span of spans) {
    const width = takeUp(span);
    context.fillStyle = span.fill ?? fill;
    context.fillText(span.text, x, span.low ? y + SUBSCRIPT.drop * size : y);
    x += width;
  }
}

export async function pngBytes(picture: Picture, scale: number): Promise<Uint8Array> {
  const canvas = document.createElement("canvas");
  drawCanvas(canvas, picture, scale);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/png"));
  if (!blob) throw new Error("The picture is too large for a PNG.");
  return new Uint8Array(await blob.arrayBuffer());
}
