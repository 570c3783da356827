import type { Figure } from "../shapes";

/** What a canvas context and a d3 path have in common. */
export type Pen = Pick<CanvasPath, "moveTo" | "lineTo" | "closePath" | "arc">;

/** Draws a figure's outline. Parts of a batch that are not numbers are left out. */
export function trace(figure: Figure, pen: Pen): void {
  const disc = (x: number, y: number, radius: number): void => {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  };
  if (figure.type === "circle") return disc(...figure.at, figure.radius);
  if ("points" in figure) {
    figure.points.forEach(([x, y], i) => (i === 0 ? pen.moveTo(x, y) : pen.lineTo(x, y)));
    // A canvas drops a line of no length, caps and all.
    const [[x, y], second] = figure.points;
    if (figure.points.length === 2 && second[0] === x && second[1] === y) pen.lineTo(x + 0.01, y);
    if (figure.type === "polygon") pen.closePath();
    return;
  }
  const values = figure.coordinates;
  for (let i = 0; i < values.length; i += figure.type === "discs" ? 2 : 4) {
    if (!Number.isFinite(values[i] + values[i + 1])) continue;
    if (figure.type === "discs") {
      disc(values[i], values[i + 1], figure.radius);
    } else if (Number.isFinite(values[i + 2] + values[i + 3])) {
      pen.moveTo(values[i], values[i + 1]);
      pen.lineTo(values[i + 2], values[i + 3]);
    }
  }
}
