import type * as Rapier from "@dimforge/rapier3d-compat";
import { ZERO, add, addScaled, cross, perpendicular, rotated, subtract, type Vec3 } from "../math/vec3";
import type { Outline } from "../model/model";
import type { Mix, Surface } from "./engine";

type Members<Type> = Omit<Type, "type" | "flags">;
type AnyShape = Members<Rapier.RoundCuboid> &
  Members<Rapier.Capsule> &
  Members<Rapier.Triangle> &
  Members<Rapier.HalfSpace> &
  Members<Rapier.Compound> &
  Members<Rapier.Heightfield> &
  Pick<Rapier.TriMesh, "vertices" | "indices"> & { readonly type: number };

type Place = (point: Vec3) => Vec3;

const SIDES = 16;
/** How far a half-space is drawn each way. */
const HORIZON = 1000;

/** Older versions cannot be asked where a collider is on its body. */
const madePlaces = new WeakMap<Rapier.Collider, readonly [at: Vec3, rotation: number[]]>();

export function notePlace(collider: Rapier.Collider, { translation, rotation }: Rapier.ColliderDesc): void {
  madePlaces.set(collider, [vectorOf(translation), quaternionOf(rotation)]);
}

function placeOnBody(collider: Rapier.Collider): readonly [at: Vec3, rotation: number[]] {
  return (collider as Partial<Rapier.Collider>).translationWrtParent
    ? [vectorOf(collider.translationWrtParent()), quaternionOf(collider.rotationWrtParent())]
    : (madePlaces.get(collider) ?? [ZERO, quaternionOf()]);
}

export function vectorOf(vector?: { x: number; y: number; z?: number } | null): Vec3 {
  return vector ? [vector.x, vector.y, vector.z ?? 0] : ZERO;
}

/** In 2D Rapier gives an angle. */
export function quaternionOf(rotation?: Rapier.Rotation | number | null): number[] {
  if (typeof rotation === "number") return [0, 0, Math.sin(rotation / 2), Math.cos(rotation / 2)];
  return rotation ? [rotation.x, rotation.y, rotation.z, rotation.w] : [0, 0, 0, 1];
}

/** By the numbers of `CoefficientCombineRule`. */
const MIXES: readonly Mix[] = ["mean", "min", "product", "max"];

/** What some colliders make of a body. */
export function partsOf(
  library: typeof Rapier,
  colliders: readonly Rapier.Collider[],
  centre: Vec3 | null,
  isFlat: boolean,
): { outlines: Outline[]; surfaces: (Surface | null)[]; leftOut: string[] } {
  const parts = colliders.flatMap((collider) => {
    const surface = surfaceOf(collider);
    return outlinesOf(library, collider, centre, isFlat).map((outline) => ({ outline, surface }));
  });
  const isRounded = colliders.some(({ shape }) => library.ShapeType[shape.type].startsWith("Round"));
  return {
    outlines: parts.map(({ outline }) => outline),
    surfaces: parts.map(({ surface }) => surface),
    leftOut: isRounded ? ["a rounded border"] : [],
  };
}

/** Older versions cannot be asked all of it. */
function surfaceOf(collider: Rapier.Collider): Surface | null {
  const newer = collider as Partial<Rapier.Collider>;
  if (collider.isSensor() || newer.isEnabled?.() === false) return null;
  return {
    friction: { value: collider.friction(), mix: MIXES[newer.frictionCombineRule?.() ?? 0] ?? "mean" },
    restitution: {
      value: newer.restitution?.() ?? 0,
      mix: MIXES[newer.restitutionCombineRule?.() ?? 0] ?? "mean",
    },
    group: 0,
    layers: [collider.collisionGroups(), collider.solverGroups()].map((bits) => [bits >>> 16, bits & 0xffff]),
  };
}

/** Seen from its body's centre of mass, or with none from itself. A round shape's border is left out. */
function outlinesOf(
  library: typeof Rapier,
  collider: Rapier.Collider,
  centre: Vec3 | null,
  isFlat: boolean,
): Outline[] {
  const placing =
    (at: Vec3, rotation: number[]): Place =>
    (point) =>
      add(at, rotated(point, rotation, 0));
  const pointsOf = (numbers: Float32Array): Vec3[] =>
    groupsOf(numbers, isFlat ? 2 : 3).map(([x, y, z = 0]) => [x, y, z]);

  function trace(shape: AnyShape, place: Place, hull: Pick<AnyShape, "vertices" | "indices">): Outline[] {
    const polygon = (points: Vec3[]): Outline => ({ polygon: points.map(place) });
    const line = (points: Vec3[], radius = 0): Outline => ({ line: points.map(place), radius });
    const solid = (corners: Vec3[], faces: number[][]): Outline[] =>
      isFlat
        ? faces.map((face) => polygon(face.map((corner) => corners[corner])))
        : [{ corners: corners.map(place), faces }];
    const { radius, halfHeight } = shape;
    switch (library.ShapeType[shape.type].replace("Round", "")) {
      case "Ball":
        return [{ ball: radius, at: place(ZERO) }];
      case "Capsule":
        return [
          line(
            [
              [0, -halfHeight, 0],
              [0, halfHeight, 0],
            ],
            radius,
          ),
        ];
      case "Segment":
        return [line([shape.a, shape.b].map(vectorOf))];
      case "Triangle":
        return solid([shape.a, shape.b, shape.c].map(vectorOf), [[0, 1, 2]]);
      case "Cuboid": {
        const [x, y, z] = vectorOf(shape.halfExtents);
        const ring = (up: number): Vec3[] => [
          [x, up, z],
          [x, up, -z],
          [-x, up, -z],
          [-x, up, z],
        ];
        return isFlat
          ? [
              polygon([
                [-x, -y, 0],
                [x, -y, 0],
                [x, y, 0],
                [-x, y, 0],
              ]),
            ]
          : solid(...prism(ring(-y), ring(y)));
      }
      case "Cylinder":
        return solid(...prism(circle(radius, -halfHeight), circle(radius, halfHeight)));
      case "Cone":
        return solid(...prism(circle(radius, -halfHeight), circle(0, halfHeight)));
      case "ConvexPolygon":
        return [polygon(pointsOf(hull.vertices))];
      case "ConvexPolyhedron":
      case "TriMesh":
        return solid(pointsOf(hull.vertices), groupsOf(hull.indices ?? [], 3));
      case "Polyline": {
        const points = pointsOf(shape.vertices);
        return shape.indices?.length
          ? groupsOf(shape.indices, 2).map(([a, b]) => line([points[a], points[b]]))
          : [line(points)];
      }
      case "HeightField": {
        const { heights, nrows, ncols, scale } = shape;
        if (isFlat)
          return [
            line([...heights].map((y, i) => [(i / (heights.length - 1) - 0.5) * scale.x, y * scale.y, 0])),
          ];
        // Column by column.
        const corners = [...heights].map((y, i): Vec3 => {
          const [column, row] = [Math.floor(i / (nrows + 1)), i % (nrows + 1)];
          return [(column / ncols - 0.5) * scale.x, y * scale.y, (row / nrows - 0.5) * scale.z];
        });
        const cells = corners.flatMap((_, i) =>
          i % (nrows + 1) < nrows && i < ncols * (nrows + 1) ? [i] : [],
        );
        return solid(
          corners,
          cells.map((i) => [i, i + 1, i + nrows + 2, i + nrows + 1]),
        );
      }
      case "HalfSpace": {
        const normal = vectorOf(shape.normal);
        const along = perpendicular(normal);
        const corner = (u: number, v: number): Vec3 =>
          addScaled(addScaled(ZERO, along, u * HORIZON), cross(normal, along), v * HORIZON);
        return isFlat
          ? [line([corner(-1, 0), corner(1, 0)])]
          : solid([corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)], [[0, 1, 2, 3]]);
      }
      case "Compound":
        return shape.shapes.flatMap((part, i) => {
          const inner = placing(vectorOf(shape.positions[i]), quaternionOf(shape.rotations[i]));
          return trace(
            part as unknown as AnyShape,
            (point) => place(inner(point)),
            part as unknown as AnyShape,
          );
        });
      default:
        return [];
    }
  }

  const shape = collider.shape as unknown as AnyShape;
  const [at, rotation] = placeOnBody(collider);
  const place = centre ? placing(subtract(at, centre), rotation) : (point: Vec3): Vec3 => point;
  // A hull's own vertices are the points that it was wrapped around.
  const isHull = library.ShapeType[shape.type].includes("Convex");
  return trace(
    shape,
    place,
    isHull ? { vertices: collider.vertices(), indices: collider.indices() as Uint32Array } : shape,
  );
}

function groupsOf(numbers: ArrayLike<number>, size: number): number[][] {
  return Array.from({ length: numbers.length / size }, (_, group) =>
    Array.from({ length: size }, (_, place) => numbers[size * group + place]),
  );
}

/** Anticlockwise from above. */
function circle(radius: number, y: number): Vec3[] {
  return Array.from({ length: SIDES }, (_, side) => {
    const angle = (2 * Math.PI * side) / SIDES;
    return [radius * Math.cos(angle), y, -radius * Math.sin(angle)];
  });
}

/** Between two rings that run anticlockwise from above. */
function prism(lower: Vec3[], upper: Vec3[]): [corners: Vec3[], faces: number[][]] {
  const { length } = lower;
  const sides = lower.map((_, i) => [i, (i + 1) % length, length + ((i + 1) % length), length + i]);
  return [
    [...lower, ...upper],
    [...sides, lower.map((_, i) => length - 1 - i), upper.map((_, i) => length + i)],
  ];
}
