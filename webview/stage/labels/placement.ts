import { pairs, range } from "d3";
import { clamp, contains, between, clipSegment, distance, type Point, type Rect } from "../geometry/plane";
import type { Path } from "../shapes";

export interface Thing {
  readonly at: Point;
  /** Its radius. */
  readonly clearance: number;
}

export interface LabelRequest extends Thing {
  /** Names it from one picture to the next. */
  readonly key: string;
  /** Whether it names one of the `things`. */
  readonly ofNode?: boolean;
  /** The side to try first, as a unit vector. */
  readonly side: Point;
  readonly width: number;
  readonly height: number;
  /** The height and width of its first line alone, which it falls back on. */
  readonly brief?: { readonly width: number; readonly height: number };
  /** A label that must be shown may cover lines, if it has no other place. No label ever covers another. */
  readonly needed: boolean;
}

export interface Placement {
  readonly box: Rect;
  /** Which of the candidates it is. */
  readonly choice: number;
  /** From its thing. */
  readonly gap: number;
  readonly isBrief: boolean;
}

const ring = (gap: number, turns = [0, 4, 1, -1, 3, -3, 2, -2]): { turn: number; gap: number }[] =>
  turns.map((turn) => ({ turn, gap }));

/** Best first, in eighths of a turn from the preferred side. Stepping over an arrow beats changing sides. */
const CANDIDATES = [
  ...[3, 8, 13].flatMap((gap) => ring(gap, [0])),
  ...[3, 10, 18, 30, 48].flatMap((gap) => ring(gap)),
];
/** From this gap on a label needs a line to its thing, and only a needed one goes further. */
export const FAR = 18;
const PADDING = 2;
/** Two labels in a line must not read as one. */
const SPACE = 8;

/**
 * Gives each request, in order, a box inside `rect` that is clear of the others, or null.
 * One that stands nearer to some other of the `things` than to its own would seem to name that, and is no choice.
 * `earlier` holds the choices to try first, so that labels do not hop about while a scene moves.
 */
export function placeLabels(
  requests: readonly LabelRequest[],
  rect: Rect,
  occupancy: Occupancy,
  reserved: readonly Rect[] = [],
  earlier?: ReadonlyMap<string, number>,
  things: readonly Thing[] = [],
): (Placement | null)[] {
  const taken = [...reserved];
  return requests.map((request) => {
    if (!contains(rect, request.at)) return null;
    const choices = range(CANDIDATES.length).filter(
      (choice) => request.needed || CANDIDATES[choice].gap <= FAR,
    );
    const before = earlier?.get(request.key);
    const forms = [request, ...(request.brief ? [{ ...request, ...request.brief }] : [])];
    let best: Placement | null = null;
    let leastCost = request.needed ? Infinity : 1;
    for (const form of forms) {
      for (const choice of before === undefined ? choices : [before, ...choices]) {
        if (leastCost === 0) break;
        const [box, { gap }] = [candidate(form, choice), CANDIDATES[choice]];
        if (!isWithin(box, rect) || taken.some((other) => overlaps(box, other))) continue;
        const own = gapTo(box, request);
        const misleads = request.ofNode && gap < FAR && things.some((thing) => gapTo(box, thing) < own - 1);
        const covered = occupancy.count(box) + (misleads ? 20 : 0);
        const cost = covered === 0 ? 0 : covered + gap / 2;
        if (cost < leastCost) [best, leastCost] = [{ box, choice, gap, isBrief: form !== request }, cost];
      }
    }
    if (best) taken.push(best.box);
    return best;
  });
}

function gapTo({ x, y, width, height }: Rect, { at, clearance }: Thing): number {
  return distance(at, [clamp(at[0], x, x + width), clamp(at[1], y, y + height)]) - clearance;
}

function candidate({ at, side, clearance, width, height }: LabelRequest, choice: number): Rect {
  const angle = Math.atan2(side[1], side[0]) + (CANDIDATES[choice].turn * Math.PI) / 4;
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const gap = clearance + CANDIDATES[choice].gap;
  // The box touches the circle of that gap with its nearest side or corner.
  const longer = Math.max(Math.abs(dx), Math.abs(dy));
  const x = at[0] + dx * gap + ((dx / longer - 1) * width) / 2;
  const y = at[1] + dy * gap + ((dy / longer - 1) * height) / 2;
  return { x, y, width, height };
}

function isWithin(box: Rect, rect: Rect): boolean {
  return (
    contains(rect, [box.x, box.y], -PADDING) &&
    contains(rect, [box.x + box.width, box.y + box.height], -PADDING)
  );
}

export function overlaps(a: Rect, b: Rect): boolean {
  return (
    a.x < b.x + b.width + SPACE &&
    b.x < a.x + a.width + SPACE &&
    a.y < b.y + b.height + PADDING &&
    b.y < a.y + a.height + PADDING
  );
}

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
