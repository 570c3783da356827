// What a particle or a body is made of, for contacts. All is in its own frame.
import { windingOf } from "../../math/polygon";
import { AXES, ZERO, dot, magnitude, normalised, scaled, subtract, type Vec3 } from "../../math/vec3";
import type { Body, Nodes } from "../../model/model";

/** A point, or with `to` a segment, that is rounded by its shape's radius. */
export interface Piece {
  readonly from: Vec3;
  readonly to?: Vec3;
}

/** In a flat scene it is an edge. */
export interface Face {
  readonly normal: Vec3;
  readonly offset: number;
  /** Anticlockwise from outside. */
  readonly corners: readonly number[];
}

export interface Shape {
  /** A sphere's centre. A capsule's two ends, and its middle. A hull's corners, and in 3D then its edges. */
  readonly pieces: readonly Piece[];
  /** The first pieces, which are points. */
  readonly corners: readonly Vec3[];
  /** Only a hull has any: a box or a polygon. */
  readonly faces: readonly Face[];
  /** Beyond the node's own, which a particle or a sphere has. */
  readonly radius: number;
  /** How far its pieces reach from its centre, and half of how thick it is at its thinnest. */
  readonly reach: number;
  readonly thickness: number;
}

const BALL: Shape = {
  pieces: [{ from: ZERO }],
  corners: [ZERO],
  faces: [],
  radius: 0,
  reach: 0,
  thickness: 0,
};

const known = new WeakMap<Nodes["bodies"], readonly Shape[]>();

export function shapesOf({ bodies, particleCount }: Nodes): (node: number) => Shape {
  const shapes = known.get(bodies) ?? bodies.map(shapeOf);
  known.set(bodies, shapes);
  return (node) => (node < particleCount ? BALL : shapes[node - particleCount]);
}

function shapeOf({ shape, outlines: [part] = [] }: Body): Shape {
  if ("sphere" in shape) return BALL;
  if (part && "line" in part) {
    const { line: corners, radius } = part;
    const pieces = [...corners.map((from) => ({ from })), { from: corners[0], to: corners[1] }];
    return { pieces, corners, faces: [], radius, reach: magnitude(corners[0]), thickness: radius };
  }
  if (part && "polygon" in part) {
    const order = [...part.polygon.keys()];
    return flatHull(part.polygon, windingOf(part.polygon) > 0 ? order : order.toReversed());
  }
  // The three bits of a corner's number choose its sides.
  const [x, y, z] = shape.box;
  const corner = (i: number): Vec3 => [((i & 1) - 0.5) * x, (((i >> 1) & 1) - 0.5) * y, ((i >> 2) - 0.5) * z];
  if (z === 0) return flatHull([0, 1, 2, 3].map(corner), [0, 1, 3, 2]);
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(corner);
  const faces = AXES.flatMap((axis, i) => {
    const [own, next, last] = [0, 1, 2].map((turn) => 1 << ((i + turn) % 3));
    const around = [0, next, next + last, last];
    const offset = shape.box[i] / 2;
    return [
      { normal: scaled(axis, -1), offset, corners: around.toReversed() },
      { normal: axis, offset, corners: around.map((bits) => bits + own) },
    ];
  });
  const edges = [1, 2, 4].flatMap((bit) =>
    corners.flatMap((from, i) => (i & bit ? [] : { from, to: corners[i + bit] })),
  );
  return hull(corners, faces, edges);
}

function flatHull(corners: readonly Vec3[], anticlockwise: readonly number[]): Shape {
  const faces = anticlockwise.map((first, place): Face => {
    const second = anticlockwise[(place + 1) % corners.length];
    const [x, y] = normalised(subtract(corners[second], corners[first]));
    return { normal: [y, -x, 0], offset: dot([y, -x, 0], corners[first]), corners: [first, second] };
  });
  return hull(corners, faces, []);
}

function hull(corners: readonly Vec3[], faces: readonly Face[], edges: readonly Piece[]): Shape {
  const widthAcross = ({ normal, offset }: Face): number =>
    offset - Math.min(...corners.map((corner) => dot(corner, normal)));
  return {
    pieces: [...corners.map((from) => ({ from })), ...edges],
    corners,
    faces,
    radius: 0,
    reach: Math.max(...corners.map(magnitude)),
    thickness: Math.min(...faces.map(widthAcross)) / 2,
  };
}
