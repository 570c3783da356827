import { range } from "d3";
import { contains, type Point, type Rect } from "../geometry/plane";
import type { Occupancy } from "./occupancy";

export interface LabelRequest {
  /** Names it from one picture to the next. */
  readonly key: string;
  readonly at: Point;
  /** The radius of the thing at `at`. */
  readonly clearance: number;
  /** The side to try first, as a unit vector. */
  readonly side: Point;
  readonly width: number;
  readonly height: number;
  /** A label that must be shown may cover lines. No label ever covers another. */
  readonly needed: boolean;
}

export interface Placement {
  readonly box: Rect;
  /** Which of the candidates it is. */
  readonly choice: number;
  /** From its thing. */
  readonly gap: number;
}

const ring = (gap: number, turns = [0, 4, 1, -1, 3, -3, 2, -2]): { turn: number; gap: number }[] =>
  turns.map((turn) => ({ turn, gap }));

/** Best first, in eighths of a turn from the preferred side. Stepping over an arrow beats changing sides. */
const CANDIDATES = [
  ...[4, 9, 14, 19].flatMap((gap) => ring(gap, [0])),
  ...[4, 11, 18, 30, 48].flatMap((gap) => ring(gap)),
];
/** From this gap on a label needs a line to its thing, and only a needed one goes further. */
export const FAR = 30;
const PADDING = 2;

/**
 * Gives each wish, in order, a box inside `rect` that is clear of the others, or null.
 * `earlier` holds the choices to try first, so that labels do not hop about while a scene moves.
 */
export function placeLabels(
  requests: readonly LabelRequest[],
  rect: Rect,
  occupancy: Occupancy,
  reserved: readonly Rect[] = [],
  earlier?: ReadonlyMap<string, number>,
): (Placement | null)[] {
  const taken = [...reserved];
  return requests.map((request) => {
    if (!contains(rect, request.at)) return null;
    const choices = range(CANDIDATES.length).filter(
      (choice) => request.needed || CANDIDATES[choice].gap <= FAR,
    );
    const before = earlier?.get(request.key);
    let best: Placement | null = null;
    let leastCost = request.needed ? Infinity : 1;
    for (const choice of before === undefined ? choices : [before, ...choices]) {
      const box = candidate(request, choice);
      if (!isWithin(box, rect) || taken.some((other) => overlaps(box, other))) continue;
      const covered = occupancy.count(box);
      const { gap } = CANDIDATES[choice];
      const cost = covered === 0 ? 0 : covered + gap / 2;
      if (cost < leastCost) [best, leastCost] = [{ box, choice, gap }, cost];
      if (cost === 0) break;
    }
    if (best) taken.push(best.box);
    return best;
  });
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
    a.x < b.x + b.width + PADDING &&
    b.x < a.x + a.width + PADDING &&
    a.y < b.y + b.height + PADDING &&
    b.y < a.y + a.height + PADDING
  );
}
