// What a matter-js world holds, and which of its constraints are springs.
import { DisjointSets } from "../math/disjoint-sets";

export interface Point {
  x: number;
  y: number;
}

export interface MatterBody {
  readonly label: string;
  readonly position: Point;
  readonly positionPrev: Point;
  readonly velocity: Point;
  readonly angle: number;
  readonly anglePrev: number;
  readonly angularVelocity: number;
  readonly force: Point;
  readonly torque: number;
  /** From 0.19 on. */
  readonly deltaTime: number;
  readonly mass: number;
  readonly inverseMass: number;
  readonly inertia: number;
  readonly frictionAir: number;
  readonly friction: number;
  readonly restitution: number;
  readonly collisionFilter: { readonly group: number; readonly category: number; readonly mask: number };
  readonly isSensor: boolean;
  readonly isStatic: boolean;
  readonly circleRadius?: number | null;
  readonly vertices: readonly Point[];
  /** Itself, and then the parts of a compound. */
  readonly parts: readonly MatterBody[];
}

export interface MatterConstraint {
  readonly label: string;
  readonly bodyA?: MatterBody | null;
  readonly bodyB?: MatterBody | null;
  /** From a body's centre, turned as the body was at `angleA`. With no body, a point of the world. */
  readonly pointA?: Point;
  readonly pointB?: Point;
  readonly angleA?: number;
  readonly angleB?: number;
  readonly length: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly angularStiffness: number;
}

export interface Composite {
  readonly bodies: readonly MatterBody[];
  readonly constraints: readonly MatterConstraint[];
  readonly composites: readonly Composite[];
}

export interface MatterEngine {
  readonly world: Composite;
  readonly gravity?: Point & { readonly scale?: number };
  readonly constraintIterations: number;
}

export const BASE_RATE = 60;
/** The stiffness that matter's manual calls a soft spring. */
export const SPRING = 0.2;
/** So many moving bodies on soft constraints of one stiffness are a rope or a cloth. A car has three. */
const FEWEST_IN_ROPE = 4;

export function allIn<Key extends "bodies" | "constraints">(
  composite: Composite,
  key: Key,
): Composite[Key][number][] {
  return [...composite[key], ...composite.composites.flatMap((each) => allIn(each, key))];
}

/** Whether it is 0.19 or later. Before that a stiffness, a velocity and `frictionAir` were for an update of any length. */
export function scalesWithStep(engine: MatterEngine): boolean {
  return allIn(engine.world, "bodies").some((body) => "deltaTime" in body);
}

const ropeStiffnesses = new WeakMap<MatterEngine, number[]>();

/** Those of the world's soft ropes and cloths, as it was first seen. Their constraints are links, and not springs. */
export function softLinksOf(engine: MatterEngine): number[] {
  const known = ropeStiffnesses.get(engine);
  if (known) return known;
  const soft = new Map<number, [MatterBody, MatterBody][]>();
  for (const { stiffness, bodyA, bodyB } of allIn(engine.world, "constraints")) {
    if (stiffness > 0 && stiffness <= SPRING && bodyA?.isStatic === false && bodyB?.isStatic === false)
      soft
        .set(stiffness, soft.get(stiffness) ?? [])
        .get(stiffness)
        ?.push([bodyA, bodyB]);
  }
  const found = [...soft].flatMap(([stiffness, pairs]) =>
    mostJoined(pairs) >= FEWEST_IN_ROPE ? stiffness : [],
  );
  ropeStiffnesses.set(engine, found);
  return found;
}

function mostJoined(pairs: readonly [MatterBody, MatterBody][]): number {
  const places = new Map([...new Set(pairs.flat())].map((body, place) => [body, place]));
  const [parts, sizes] = [new DisjointSets(places.size), new Int32Array(places.size)];
  for (const [a, b] of pairs) parts.union(places.get(a) ?? 0, places.get(b) ?? 0);
  for (const place of places.values()) sizes[parts.find(place)]++;
  return sizes.reduce((most, size) => Math.max(most, size));
}

export function isSpring(engine: MatterEngine, { stiffness }: MatterConstraint): boolean {
  return stiffness <= SPRING && !softLinksOf(engine).includes(stiffness);
}
