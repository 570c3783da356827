import type { z } from "zod";
import { toVec3 } from "../constraints/keys";
import type { Keys } from "../formats/document";
import { plateOf } from "../math/polygon";
import { cosine, sine, toRadians } from "../math/trig";
import { ZERO, vectorAt, type Vec3 } from "../math/vec3";
import type { Body, Nodes } from "../model/model";
import type { Names } from "../model/names";
import type { Product } from "./builders/builder";
import type { body, particle } from "./definitions/entries";

export type ParticleKeys = Partial<z.output<typeof particle>>;
export type BodyKeys = Partial<z.output<typeof body>>;

const SURFACE = ["friction", "restitution", "group"] as const;

/** The nodes of a model while they are filled in. */
export class NodeColumns implements Omit<Nodes, "names"> {
  readonly count: number;
  readonly pose: Float64Array;
  readonly velocity: Float64Array;
  readonly mass: Float64Array;
  readonly inverseMass: Float64Array;
  readonly inverseInertia: Float64Array;
  readonly radius: Float64Array;
  readonly friction: Float64Array;
  readonly restitution: Float64Array;
  readonly group: Float64Array;
  readonly ghosts = new Set<number>();
  readonly colors = new Map<number, string>();
  readonly bodies: Body[] = [];

  constructor(
    readonly particleCount: number,
    bodyCount: number,
  ) {
    const count = (this.count = particleCount + bodyCount);
    this.pose = new Float64Array(3 * count + 4 * bodyCount);
    this.velocity = new Float64Array(3 * count + 3 * bodyCount);
    this.mass = new Float64Array(count);
    this.inverseMass = new Float64Array(count);
    this.inverseInertia = new Float64Array(3 * bodyCount);
    this.radius = new Float64Array(count);
    this.friction = new Float64Array(count);
    this.restitution = new Float64Array(count);
    this.group = new Float64Array(count);
  }

  setProduct(first: number, product: Product, keys: ParticleKeys): void {
    const end = first + product.positions.length / 3;
    this.pose.set(product.positions, 3 * first);
    this.mass.fill(product.mass, first, end);
    this.inverseMass.fill(inverseOf(product.mass), first, end);
    this.radius.fill(product.radius, first, end);
    for (const key of SURFACE) if (keys[key]) this[key].fill(keys[key], first, end);
    if (product.velocities && product.mass > 0) this.velocity.set(product.velocities, 3 * first);
    if (product.lastMass !== undefined) {
      this.mass[end - 1] = product.lastMass;
      this.inverseMass[end - 1] = inverseOf(product.lastMass);
    }
    if (product.pinned === "all") this.inverseMass.fill(0, first, end);
    else for (const pin of product.pinned) this.inverseMass[first + pin] = 0;
    if (product.color) for (let node = first; node < end; node++) this.colors.set(node, product.color);
  }

  setParticle(node: number, keys: ParticleKeys): void {
    const mass = keys.mass ?? inverseOf(keys.inverseMass ?? 1);
    const w = keys.pinned ? 0 : (keys.inverseMass ?? inverseOf(mass));
    put(this.pose, node, keys.position ?? ZERO);
    put(this.velocity, node, (w > 0 && keys.velocity) || ZERO);
    this.mass[node] = mass;
    this.inverseMass[node] = w;
    this.radius[node] = keys.radius ?? 0;
    for (const key of SURFACE) if (keys[key] || this[key][node]) this[key][node] = keys[key] ?? 0;
    if (keys.collides === false) this.ghosts.add(node);
    if (keys.color) this.colors.set(node, keys.color);
  }

  addBody(keys: BodyKeys, dimension: 2 | 3 = 3): void {
    const place = this.bodies.length;
    const node = this.particleCount + place;
    const { mass = 1, angularDrag = 0, angularVelocity: spin = ZERO } = keys;
    const motion = mass === 0 && keys.motion === "dynamic" ? "static" : (keys.motion ?? "dynamic");
    const { shape = {} } = keys;
    const { perMass, ...geometry } = shape.capsule
      ? capsuleGeometry(shape.capsule, dimension)
      : (dimension === 2 ? flatGeometry : solidGeometry)(shape);
    this.bodies.push({ ...geometry, motion, angularDrag });

    this.setParticle(node, {
      ...keys,
      mass,
      pinned: motion !== "dynamic",
      radius: "sphere" in geometry.shape ? geometry.shape.sphere : 0,
    });
    this.pose.set(unitQuaternion(orientationOf(keys, dimension)), 3 * this.count + 4 * place);
    if (motion !== "static") {
      put(this.velocity, node, keys.velocity ?? ZERO);
      put(this.velocity, this.count + place, typeof spin === "number" ? [0, 0, spin] : spin);
    }
    if (motion !== "dynamic") return;
    const written = dimension === 2 ? keys.inertia : undefined;
    put(
      this.inverseInertia,
      place,
      perMass.map((inertia) => (written === undefined ? 1 / (mass * inertia) : inverseOf(written))),
    );
  }

  named(names: Names): Nodes {
    return { ...this, names };
  }
}

/** A particle of a model, as it would be written. */
export function particleKeys(nodes: Omit<Nodes, "names">, node: number, dimension: number): Keys {
  const velocity = vectorAt(nodes.velocity, node);
  return {
    position: vectorAt(nodes.pose, node).slice(0, dimension),
    ...(velocity.some((speed) => speed !== 0) && { velocity: velocity.slice(0, dimension) }),
    ...(nodes.mass[node] !== 1 && { mass: nodes.mass[node] }),
    ...(nodes.inverseMass[node] === 0 && nodes.mass[node] > 0 && { pinned: true }),
    ...(nodes.radius[node] > 0 && { radius: nodes.radius[node] }),
    ...Object.fromEntries(SURFACE.flatMap((key) => (nodes[key][node] ? [[key, nodes[key][node]]] : []))),
    ...(nodes.ghosts.has(node) && { collides: false }),
    ...(nodes.colors.has(node) && { color: nodes.colors.get(node) }),
  };
}

/** A body's shape, and its inertia about its own axes for a mass of 1. */
type Geometry = Pick<Body, "shape" | "outlines"> & { readonly perMass: Vec3 };
type ShapeKeys = NonNullable<BodyKeys["shape"]>;

/** A solid box has I = m (y² + z²) / 12 about x, and a solid sphere I = 2 m r² / 5 about any axis. */
function solidGeometry({ sphere, box = [2, 2, 2] }: ShapeKeys): Geometry {
  if (sphere !== undefined) return { shape: { sphere }, perMass: thrice((2 * sphere * sphere) / 5) };
  const [x, y, z] = toVec3(box);
  return {
    shape: { box: [x, y, z] },
    perMass: [(y * y + z * z) / 12, (x * x + z * z) / 12, (x * x + y * y) / 12],
  };
}

/**
 * A rectangle has I = m (w² + h²) / 12, and a disc I = m r² / 2. Nothing turns a flat body about x or y, so it has
 * that inertia about them too, and no gyroscopic term.
 */
function flatGeometry({ circle, polygon, box: [x, y] = [2, 2] }: ShapeKeys): Geometry {
  if (circle !== undefined) return { shape: { sphere: circle }, perMass: thrice((circle * circle) / 2) };
  if (!polygon) return { shape: { box: [x, y, 0] }, perMass: thrice((x * x + y * y) / 12) };
  // A corner that is written twice, as the first often is, would touch the ground twice.
  const corners = polygon
    .filter((corner, i) => String(corner) !== String(polygon[i + 1] ?? polygon[0]))
    .map(toVec3);
  const width = (axis: number): number => 2 * Math.max(...corners.map((corner) => Math.abs(corner[axis])));
  return {
    shape: { box: [width(0), width(1), 0] },
    outlines: [{ polygon: corners }],
    perMass: thrice(plateOf(polygon.map(toVec3)).inertia),
  };
}

/**
 * A cylinder and two half balls, or when flat a rectangle and two half discs. Those have their centres of mass 3 r / 8
 * or 4 r / 3π beyond its ends.
 */
function capsuleGeometry([r, length]: readonly number[], dimension: 2 | 3): Geometry {
  const isFlat = dimension === 2;
  const caps = 1 / (1 + length / (isFlat ? (Math.PI * r) / 2 : (4 * r) / 3));
  const middle = (length * length) / 12 + (r * r) / (isFlat ? 3 : 4);
  const [own, beyond] = isFlat ? [(r * r) / 2, (4 * r) / (3 * Math.PI)] : [(2 * r * r) / 5, (3 * r) / 8];
  const across = (1 - caps) * middle + caps * (own + (length * length) / 4 + length * beyond);
  return {
    shape: { box: [2 * r, length + 2 * r, isFlat ? 0 : 2 * r] },
    outlines: [
      {
        line: [
          [0, -length / 2, 0],
          [0, length / 2, 0],
        ],
        radius: r,
      },
    ],
    perMass: [across, isFlat ? across : ((1 - caps) * r * r) / 2 + caps * own, across],
  };
}

function thrice(value: number): Vec3 {
  return [value, value, value];
}

function orientationOf({ orientation = [0, 0, 0, 1], angle }: BodyKeys, dimension: 2 | 3): readonly number[] {
  if (dimension === 3 || !angle || orientation[2]) return orientation;
  return [0, 0, sine(toRadians(angle % 720) / 2), cosine(toRadians(angle % 720) / 2)];
}

/** One that is of unit length to rounding is kept, so that a saved moment reads back to the same bits. */
function unitQuaternion(quaternion: readonly number[]): readonly number[] {
  const length = Math.sqrt(quaternion.reduce((sum, part) => sum + part * part, 0));
  return Math.abs(length - 1) <= 4 * Number.EPSILON ? quaternion : quaternion.map((part) => part / length);
}

function inverseOf(mass: number): number {
  return mass === 0 ? 0 : 1 / mass;
}

function put(buffer: Float64Array, index: number, vector: readonly number[]): void {
  buffer[3 * index] = vector[0];
  buffer[3 * index + 1] = vector[1];
  buffer[3 * index + 2] = vector.length > 2 ? vector[2] : 0;
}
