import type { ConstraintTable, System } from "../constraints/system";
import type { Vec3 } from "../math/vec3";
import type { Mistake, OrderName } from "./choices";
import type { Names } from "./names";

/** A scene ready to solve. It never changes: all that does is in the solver's state. */
export interface Model {
  readonly title: string;
  readonly description: string;
  readonly question?: string;
  readonly dimension: 2 | 3;
  readonly yDown: boolean;
  /** The larger of 1 and the longest side of the starting positions' bounding box. */
  readonly size: number;
  readonly solver: SolverSettings;
  /** Null in a still solve. */
  readonly world: World | null;
  readonly nodes: Nodes;
  readonly constraints: Constraints;
  /** Sorted by frame. */
  readonly events: readonly SceneEvent[];
  /** For a game: the engine that runs it, in place of our solver. */
  readonly engine?: EngineInfo;
  /** For a game: what some joints' gaps are a share of, in place of the distance between their ends' centres. */
  readonly spans?: ReadonlyMap<number, number>;
}

export interface EngineInfo {
  /** Such as "matter-js 0.20.0". */
  readonly title: string;
  /** Turns its velocities into lengths a second. */
  readonly speedScale: number;
  /** Whether it tells the force in a joint. */
  readonly hasForces: boolean;
  /** If it is stepped by whole frames, why, in a sentence. */
  readonly wholeFrames?: string;
}

export interface SolverSettings {
  readonly passes: number;
  readonly substeps: number;
  /** A name, or the constraints that go first. */
  readonly order: OrderName | readonly number[];
  /** A name in the registry of methods, and those of its own keys that are written. */
  readonly method: string;
  readonly settings: Readonly<Record<string, number | string>>;
  readonly omega: number;
  readonly seed: number;
  readonly mistakes: readonly Mistake[];
  /** Set if a pass takes its contacts before its constraints. */
  readonly contactsFirst?: true;
}

export interface World {
  readonly gravity: Vec3;
  readonly dt: number;
  readonly drag: number;
  readonly ground: Ground | null;
  /** True is for particles with a radius alone. */
  readonly collisions: boolean | "all";
}

export interface Ground {
  readonly y: number;
  readonly friction: number;
  readonly restitution: number;
}

/** Particles, then bodies. `System` gives the layout of `pose` and `velocity`. */
export interface Nodes {
  readonly count: number;
  readonly particleCount: number;
  readonly names: Names;
  readonly pose: Float64Array;
  /** Zero for pins and static bodies, whatever was written. */
  readonly velocity: Float64Array;
  /** As stated, for pins too. */
  readonly mass: Float64Array;
  readonly inverseMass: Float64Array;
  /** 3 numbers for each body, along its own axes; zero unless it is dynamic. */
  readonly inverseInertia: Float64Array;
  /** A particle's or a sphere's; 0 for a box. */
  readonly radius: Float64Array;
  readonly friction: Float64Array;
  readonly restitution: Float64Array;
  /** Two with the same group pass through each other, unless it is 0. */
  readonly group: Float64Array;
  /** Those that touch nothing, as they have `"collides": false`. */
  readonly ghosts: ReadonlySet<number>;
  /** CSS colours, for the nodes that have one. */
  readonly colors: ReadonlyMap<number, string>;
  /** Node `particleCount + i` is `bodies[i]`. */
  readonly bodies: readonly Body[];
}

export interface Body {
  /** In a flat scene a box has no depth, and a sphere is a disc. */
  readonly shape: { readonly box: Vec3 } | { readonly sphere: number };
  readonly motion: "dynamic" | "static" | "kinematic";
  readonly angularDrag: number;
  /** What a polygon, a capsule or a game's body is made of. They are drawn in place of `shape`, which only bounds them. */
  readonly outlines?: readonly Outline[];
}

/** One part of a body, in its own frame and from its centre of mass. */
export type Outline =
  /** A circle in a flat world. */
  | { readonly ball: number; readonly at: Vec3 }
  /** Closed, in the plane z = 0. */
  | { readonly polygon: readonly Vec3[] }
  /** An edge or a chain of them, and with a radius a capsule. */
  | { readonly line: readonly Vec3[]; readonly radius: number }
  /** Each face lists its corners anticlockwise from outside. */
  | { readonly corners: readonly Vec3[]; readonly faces: readonly (readonly number[])[] };

export interface Constraints extends ConstraintTable {
  readonly names: Names;
  readonly enabled: Uint8Array;
  /** Infinity where there is none. */
  readonly breakForce: Float64Array;
  /** 1 for a rod or a rope that things hit under `"collisions": "all"`. */
  readonly collides: Uint8Array;
}

/** Acts before the frame that it names. The first frame is 1. */
export type SceneEvent = { readonly frame: number } & (
  | { readonly type: "impulse"; readonly node: number; readonly impulse: Vec3; readonly at: Vec3 }
  /** Retimed for another `dt`, it may take a fraction of its last frame. */
  | { readonly type: "move"; readonly node: number; readonly to: Vec3; readonly frames: number }
  /** Adds amplitude sin(2π t / period + phase) to where the node stands. t is in seconds from the event, and `frames` may be Infinity. */
  | {
      readonly type: "oscillate";
      readonly node: number;
      readonly amplitude: Vec3;
      readonly period: number;
      readonly phase: number;
      readonly frames: number;
    }
  /** Slow frames: so many last `dt` seconds each, in place of the world's. No two of these overlap. */
  | { readonly type: "dt"; readonly dt: number; readonly frames: number }
  | { readonly type: "remove" | "enable"; readonly constraint: number }
  /** A `remove` that names a particle or body: the constraints on it go. */
  | { readonly type: "detach"; readonly node: number }
);

/** A particle or body, or a constraint, by its index in a model. */
export interface Item {
  readonly sort: "node" | "constraint";
  readonly index: number;
}

/** What a body's shape is called: "box", "circle". */
export function shapeName({ shape, outlines }: Body, dimension: 2 | 3): string {
  const round = dimension === 2 ? "circle" : "sphere";
  if (!outlines) return "box" in shape ? "box" : round;
  if (outlines.length !== 1) return "body";
  const [part] = outlines;
  if ("line" in part) return part.radius > 0 && part.line.length === 2 ? "capsule" : "body";
  return "ball" in part ? round : "polygon" in part ? "polygon" : "body";
}

const STILL_SUBSTEP = 1 / 60;

/** h, in seconds, outside slow frames. */
export function substepLength({ world, solver }: Pick<Model, "world" | "solver">): number {
  return world ? world.dt / solver.substeps : STILL_SUBSTEP;
}

/** The model at its start, for asking kinds about their constraints. Nothing may be projected on it. */
export function startingSystem(model: Model): System {
  const { nodes, constraints, dimension, world } = model;
  const multipliers = new Float64Array(constraints.multiplierStart[constraints.count]);
  return {
    ...nodes,
    ...constraints,
    nodeCount: nodes.count,
    dimension,
    moving: world !== null,
    h: substepLength(model),
    multipliers,
    goals: new Float64Array(0),
  };
}

/** The frame after the last in which an event changes something. One that never ends counts by its start. */
export function endOfEvents(events: readonly SceneEvent[]): number {
  const lengthOf = (event: SceneEvent): number =>
    "frames" in event && event.frames < Infinity ? event.frames : 0;
  return events.reduce((last, event) => Math.max(last, Math.ceil(event.frame + lengthOf(event))), 0);
}

/** All that ids need of a model. */
export type Named = Readonly<
  Record<"nodes" | "constraints", { readonly count: number; readonly names: Names }>
>;

export function nameOf(model: Named, item: Item): string {
  return (item.sort === "node" ? model.nodes : model.constraints).names.at(item.index);
}

export function findItem(model: Named, id: string): Item | null {
  const node = model.nodes.names.indexOf(id);
  if (node >= 0) return { sort: "node", index: node };
  const constraint = model.constraints.names.indexOf(id);
  return constraint >= 0 ? { sort: "constraint", index: constraint } : null;
}
