/**
 * Where a hull meets another, or a segment, by separating axes: two convex things overlap by the least that they do
 * along a face's normal or across two edges, and are apart if that is under 0.
 */
import { Nearest } from "../../math/segments";
import {
  add,
  addScaled,
  cross,
  dot,
  magnitude,
  normalised,
  rotated,
  scaled,
  subtract,
  vectorAt,
  type Vec3,
} from "../../math/vec3";
import { Vector } from "../../math/vector";
import { FIXED_POINT } from "./contact-point";
import type { Shape } from "./shapes";

/** A hull in the world's frame. */
export class Placed {
  /** A polygon's own centre may lie outside it. */
  readonly middle: Vec3;
  private readonly centre: Vec3;
  readonly corners: readonly Vec3[];
  readonly normals: readonly Vec3[];
  private readonly inverse: readonly number[];

  constructor(
    readonly shape: Shape,
    node: number,
    private readonly pose: Float64Array,
    private readonly at: number,
  ) {
    this.centre = vectorAt(pose, node);
    this.corners = shape.corners.map((corner) => this.toWorld(corner));
    this.middle = scaled(this.corners.reduce(add), 1 / this.corners.length);
    this.normals = shape.faces.map(({ normal }) => rotated(normal, pose, at));
    this.inverse = [pose[at], pose[at + 1], pose[at + 2], -pose[at + 3]];
  }

  /** How far it reaches along a direction, or with a sign of -1 against it. */
  reachAlong(axis: Vec3, sign: 1 | -1): number {
    const { corners } = this;
    const x = sign * axis[0];
    const y = sign * axis[1];
    const z = sign * axis[2];
    let furthest = -Infinity;
    for (let i = 0; i < corners.length; i++) {
      const reach = corners[i][0] * x + corners[i][1] * y + corners[i][2] * z;
      if (reach > furthest) furthest = reach;
    }
    return furthest;
  }

  toWorld(point: Vec3): Vec3 {
    return add(this.centre, rotated(point, this.pose, this.at));
  }

  toLocal(point: Vec3): Vec3 {
    return rotated(subtract(point, this.centre), this.inverse, 0);
  }
}

/** The makings of a `Touch`. */
export interface Meeting {
  readonly piece: number;
  readonly otherPiece: number;
  readonly hint: Vec3;
  /** In the world's frame. */
  readonly point: Vec3;
}

/** Shares of the margin: an overlap that is as good as another, and how near two points are that count as one. */
const SLOP = 0.1;
const SAME_POINT = 0.25;
/** The cosine from which the way across two edges is as good as a face's normal. That gives more points, and stands better. */
const AS_A_FACE = 0.995;

/** Of A's faces, then B's, then each pair of a box's three directions of edge. Towards A, but for the last sort. */
function axesOf(a: Placed, b: Placed): Vec3[] {
  const axes = a.normals.map((normal) => scaled(normal, -1)).concat(b.normals);
  for (let i = 1; i < 6 && a.shape.pieces.length > a.corners.length; i += 2)
    for (let j = 1; j < 6; j += 2) axes.push(normalised(cross(a.normals[i], b.normals[j])));
  return axes;
}

function overlapAlong(axis: Vec3, a: Placed, b: Placed): number {
  return dot(axis, axis) === 0 ? Infinity : b.reachAlong(axis, 1) + a.reachAlong(axis, -1);
}

/**
 * Each hull is given at the start of a substep, and where it is headed. Of the axes along which they were apart at the
 * start, they meet along the one of least overlap at the end.
 */
export function meetHulls(
  [startA, a]: readonly Placed[],
  [startB, b]: readonly Placed[],
  margin: number,
): Meeting[] {
  // Most that are near are kept apart by one face.
  const parts = (normal: Vec3, face: number): boolean =>
    overlapAlong(normal, a, b) < -margin && overlapAlong(startB.normals[face], startA, startB) < -margin;
  if (b.normals.some(parts)) return [];
  const faces = a.normals.length + b.normals.length;
  const [before, axes] = [axesOf(startA, startB), axesOf(a, b)];
  for (let k = faces; k < axes.length; k++) {
    if (dot(before[k], subtract(startA.middle, startB.middle)) < 0) before[k] = scaled(before[k], -1);
    if (dot(before[k], axes[k]) < 0) axes[k] = scaled(axes[k], -1);
  }
  const [was, overlaps] = [
    before.map((axis) => overlapAlong(axis, startA, startB)),
    axes.map((axis) => overlapAlong(axis, a, b)),
  ];
  if (Math.min(...was) < -margin && Math.min(...overlaps) < -margin) return [];

  const slop = SLOP * margin;
  const normals = axes.slice(0, faces);
  const usable = axes
    .map((_, k) => k)
    .filter((k) => k < faces || normals.every((normal) => dot(normal, axes[k]) < AS_A_FACE));
  const apart = Math.max(0, Math.min(...usable.map((k) => was[k]))) + slop;
  // B is the larger, so its face is likelier to hold all of the other's.
  const scoreOf = (k: number): number =>
    overlaps[k] + (k >= faces ? slop : k < a.normals.length ? slop / 2 : 0);
  const choices = usable.filter((k) => was[k] <= apart);
  if (choices.length === 0) return [];
  const least = choices.reduce((best, other) => (scoreOf(other) < scoreOf(best) ? other : best));
  // What slides from one plank to the next is level with it, and must not catch on its side.
  const isLevel = (k: number): boolean =>
    k < faces &&
    overlaps[k] <= slop &&
    dot(axes[k], axes[least]) < 0.5 &&
    overlaps[k] - was[k] < overlaps[least] - was[least];
  const k = (overlaps[least] > -slop ? choices.findLast(isLevel) : undefined) ?? least;
  if (k >= faces) return [meetEdges(a, b, Math.floor((k - faces) / 3), (k - faces) % 3, axes[k])];
  const onA = k < a.normals.length;
  const [faced, holder, face] = onA ? [a, b, k] : [b, a, k - a.normals.length];
  return clipped(faced, face, holder, margin).map((point) => ({
    piece: onA ? face : FIXED_POINT,
    otherPiece: onA ? FIXED_POINT : face,
    hint: holder.toLocal(point),
    point,
  }));
}

/** The corners of the holder's face that looks most at the other's, cut down to the part that lies over that. */
function clipped(faced: Placed, face: number, holder: Placed, margin: number): Vec3[] {
  const normal = faced.normals[face];
  const facing = holder.normals.map((other) => dot(other, normal));
  let points = holder.shape.faces[facing.indexOf(Math.min(...facing))].corners.map(
    (corner) => holder.corners[corner],
  );
  const rim = faced.shape.faces[face].corners.map((corner) => faced.corners[corner]);
  rim.forEach((from, place) => {
    const along = normalised(subtract(rim[(place + 1) % rim.length], from));
    const inwards = rim.length === 2 ? along : cross(normal, along);
    const roomOf = (point: Vec3): number => dot(subtract(point, from), inwards) + SLOP * margin;
    const kept: Vec3[] = [];
    points.forEach((point, i) => {
      const next = points[(i + 1) % points.length];
      const room = roomOf(point);
      const nextRoom = roomOf(next);
      if (room >= 0) kept.push(point);
      if (room * nextRoom < 0) kept.push(addScaled(point, subtract(next, point), room / (room - nextRoom)));
    });
    points = kept;
  });
  return points.filter((point, i) =>
    points.slice(0, i).every((other) => magnitude(subtract(point, other)) > SAME_POINT * margin),
  );
}

const nearest = new Nearest();
const ends = Array.from({ length: 4 }, () => new Vector());

/** Where two segments come nearest, and whether that is between the ends of each. */
function nearestOf(...points: [Vec3, Vec3, Vec3, Vec3]): { onA: Vec3; onB: Vec3; s: number; t: number } {
  points.forEach((point, place) => ends[place].read(point));
  const { s, t } = nearest.find(ends[0], ends[1], ends[2], ends[3]);
  const [fromA, toA, fromB, toB] = points;
  return {
    onA: addScaled(fromA, subtract(toA, fromA), s),
    onB: addScaled(fromB, subtract(toB, fromB), t),
    s,
    t,
  };
}

function meetEdges(a: Placed, b: Placed, directionA: number, directionB: number, normal: Vec3): Meeting {
  const foremost = (box: Placed, direction: number, sign: number): [piece: number, from: Vec3, to: Vec3] => {
    const first = box.corners.length + 4 * direction;
    const edges = box.shape.pieces
      .slice(first, first + 4)
      .map(({ from, to = from }) => [box.toWorld(from), box.toWorld(to)]);
    const levels = edges.map(([from]) => sign * dot(from, normal));
    const place = levels.indexOf(Math.max(...levels));
    return [first + place, edges[place][0], edges[place][1]];
  };
  const [[piece, ...edgeA], [otherPiece, ...edgeB]] = [
    foremost(a, directionA, -1),
    foremost(b, directionB, 1),
  ];
  return { piece, otherPiece, hint: normal, point: nearestOf(...edgeA, ...edgeB).onA };
}

/**
 * The corners and edges of a hull that lie against a segment between its ends, each with its normal towards the segment.
 * The ends themselves meet the hull as balls.
 */
export function meetSegment(
  from: Vec3,
  to: Vec3,
  radius: number,
  hull: Placed,
  margin: number,
): { piece: number; normal: Vec3 }[] {
  const { shape, corners, normals } = hull;
  const along = subtract(to, from);
  const isFlat = shape.pieces.length === corners.length;
  const overlapAlong = (n: Vec3): number =>
    hull.reachAlong(n, 1) + radius - Math.min(dot(from, n), dot(to, n));
  let least = Math.min(...normals.map(overlapAlong));
  if (least < -margin) return [];

  const found = shape.pieces.flatMap((own, piece) => {
    const [first, last] = own.to
      ? [hull.toWorld(own.from), hull.toWorld(own.to)]
      : [corners[piece], corners[piece]];
    const { onA, onB, s, t } = nearestOf(from, to, first, last);
    if (s <= 0 || s >= 1 || (own.to ? t <= 0 || t >= 1 : !isFlat && radius === 0)) return [];
    const across = normalised(
      own.to ? cross(along, subtract(last, first)) : isFlat ? cross(along, [0, 0, 1]) : subtract(onA, onB),
    );
    if (magnitude(across) === 0) return [];
    const normal = dot(subtract(onA, hull.middle), across) < 0 ? scaled(across, -1) : across;
    const overlap = overlapAlong(normal);
    least = Math.min(least, overlap);
    return { piece, normal, overlap, depth: radius - dot(subtract(onA, onB), normal) };
  });
  // A piece that is much deeper than the two overlap is on the hull's far side.
  const deepest = 2 * Math.max(least, 0) + ROUNDING * shape.reach;
  return found.filter(
    ({ overlap, depth }) => depth >= -margin && depth <= deepest && overlap <= Math.max(least, 0) + margin,
  );
}

const ROUNDING = 1e-9;
