import type { Path } from "../shapes";

/** What a canvas context and a d3 path have in common. */
export type Pen = Pick<CanvasPath, "moveTo" | "lineTo" | "closePath" | "arc">;

/** Draws a figure's outline. Parts of a batch that are not numbers are left out. */
export function tracePath(path: Path, pen: Pen): void {
  const disc = (x: number, y: number, radius: number): void => {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  };
  if (path.type === "circle") return disc(...path.at, path.radius);
  if ("points" in path) {
    path.points.forEach(([x, y], i) => (i === 0 ? pen.moveTo(x, y) : pen.lineTo(x, y)));
    // A canvas drops a line of no length, caps and all.
    const [[x, y], second] = path.points;
    if (path.points.length === 2 && second[0] === x && second[1] === y) pen.lineTo(x + 0.01, y);
    if (path.type === "polygon") pen.closePath();
    return;
  }
  const values = path.coordinates;
  for (let i = 0; i < values.length; i += path.type === "discs" ? 2 : 4) {
    if (!Number.isFinite(values[i] + values[i + 1])) continue;
    if (path.type === "discs") {
      disc(values[i], values[i + 1], path.radius);
    } else if (Number.isFinite(values[i + 2] + values[i + 3])) {
      pen.moveTo(values[i], values[i + 1]);
      pen.lineTo(values[i + 2], values[i + 3]);
    }
  }
}
