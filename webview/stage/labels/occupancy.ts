import { pairs } from "d3";
import { between, clipSegment, distance, type Point, type Rect } from "../geometry/plane";
import type { Path } from "../shapes";

const CELL = 3;

/** Which parts of a pane have been drawn on, coarsely. */
export class Occupancy {
  private readonly columns: number;
  private readonly rows: number;
  private readonly cells: Uint8Array;

  constructor(private readonly rect: Rect) {
    this.columns = Math.max(1, Math.ceil(rect.width / CELL));
    this.rows = Math.max(1, Math.ceil(rect.height / CELL));
    this.cells = new Uint8Array(this.columns * this.rows);
  }

  /** Marks circles whole, and the outlines of everything else. */
  add(path: Path): void {
    if (path.type === "circle") return this.addBox(around(path.at, path.radius));
    if ("points" in path) {
      const { points } = path;
      for (const [a, b] of pairs(path.type === "polygon" ? [...points, points[0]] : points))
        this.addSegment(a, b, (path.width ?? 0) / 2);
      return;
    }
    const values = path.coordinates;
    const stride = path.type === "discs" ? 2 : 4;
    for (let i = 0; i < values.length; i += stride) {
      if (path.type === "discs") this.addBox(around([values[i], values[i + 1]], path.radius));
      else this.addSegment([values[i], values[i + 1]], [values[i + 2], values[i + 3]]);
    }
  }

  addBox(box: Rect): void {
    const [left, right, top, bottom] = this.cellsOf(box);
    for (let row = top; row < bottom && left < right; row++) {
      this.cells.fill(1, row * this.columns + left, row * this.columns + right);
    }
  }

  /** The number of marked cells that a box touches. */
  count(box: Rect): number {
    const [left, right, top, bottom] = this.cellsOf(box);
    let marked = 0;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) marked += this.cells[row * this.columns + column];
    }
    return marked;
  }

  private addSegment(from: Point, to: Point, halfWidth = 0): void {
    const inside = clipSegment(from, to, this.rect);
    if (!inside) return;
    const [a, b] = inside;
    const steps = Math.ceil(distance(a, b) / CELL) || 1;
    for (let step = 0; step <= steps; step++) {
      const at = between(a, b, step / steps);
      const column = Math.floor((at[0] - this.rect.x) / CELL);
      if (halfWidth > CELL) this.addBox(around(at, 0.8 * halfWidth));
      else if (column < this.columns)
        this.cells[Math.floor((at[1] - this.rect.y) / CELL) * this.columns + column] = 1;
    }
  }

  private cellsOf({ x, y, width, height }: Rect): [left: number, right: number, top: number, bottom: number] {
    return [
      Math.max(0, Math.floor((x - this.rect.x) / CELL)),
      Math.min(this.columns, Math.ceil((x + width - this.rect.x) / CELL)),
      Math.max(0, Math.floor((y - this.rect.y) / CELL)),
      Math.min(this.rows, Math.ceil((y + height - this.rect.y) / CELL)),
    ];
  }
}

function around([x, y]: Point, radius: number): Rect {
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}
