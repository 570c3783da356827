// What Tautline asks of another engine. All of this runs in the game's own process, on the user's copy of the engine.
import { ModuleError } from "../base/user-module";
import { angle } from "../constraints/angle";
import { LOW } from "../constraints/joints/joint";
import type { Kind } from "../constraints/kind";
import type { Keys } from "../formats/document";
import type { Vec3 } from "../math/vec3";
import type { Body, EngineInfo, Outline } from "../model/model";
import type { Role } from "../solver/cursor";
import type { StageInfo } from "../solver/stage";

/** A game's `settings`, with the defaults filled in. */
export type Settings = Readonly<Keys> & { readonly dt: number; readonly substeps: number };

/** What a user's module exports. */
export interface GameModule {
  createWorld(settings: Settings): unknown;
  readonly settings?: Readonly<Keys>;
  beforeFrame?(world: unknown, frame: number): void;
  describe?(world: unknown): unknown;
  step?(world: unknown, settings: Settings): void;
  readonly expect?: unknown;
  readonly plots?: unknown;
  readonly knobs?: Readonly<Record<string, readonly unknown[]>>;
}

export interface Engine {
  readonly name: string;
  /** Of a game's `settings`. */
  readonly defaults?: Readonly<Keys>;
  /** Whether a module's exports are this engine. */
  isLibrary(exports: unknown): boolean;
  /** Before `createWorld`: has `made` called with each body and joint, while the user's line is on the stack. */
  traceCreation?(library: unknown, made: (thing: object) => void): void;
  /** Null if the world is not this engine's. `libraries` are the copies of the engine that the game has loaded. */
  drive(world: unknown, game: GameModule, settings: Settings, libraries: readonly unknown[]): Driver | null;
}

/** One world. A node or a joint is any object that stays the same from frame to frame. */
export interface Driver<Node extends object = object, Joint extends object = object> {
  readonly about: WorldInfo;
  /** Those that the world has now. An anchor on nothing is a node too: a pinned particle. */
  list(): { readonly nodes: readonly Node[]; readonly joints: readonly Joint[] };
  describeNode(node: Node): NodeSpec;
  describeJoint(joint: Joint): JointSpec<Node>;
  /** Writes its numbers, as `FLAT` or `SPATIAL` lays them out. */
  readNode(node: Node, out: Float64Array, at: number): void;
  /** Writes those of `JOINT`'s numbers that the engine has. The rest stay NaN. */
  readJoint?(joint: Joint, out: Float64Array, at: number): void;
  /** What `traceCreation` told of, where that is not the node or joint itself. */
  madeAs?(thing: Node | Joint): object;
  /** One of the engine's own steps, of `dt / substeps` seconds. */
  step(): void;
  /** The same step to the bit, with each piece of its work reported. Missing if its insides cannot be seen. */
  watchStep?(observer: Observer<Node, Joint>): void;
}

export interface WorldInfo {
  readonly engine: EngineInfo;
  readonly dimension: 2 | 3;
  /** Which layout its nodes' numbers have. */
  readonly layout: "flat" | "spatial";
  /** How many of `JOINT`'s numbers its joints have, from the first on. All, if it can be watched. */
  readonly jointLength: number;
  readonly yDown: boolean;
  /** In the world's lengths per second squared. */
  readonly gravity: Vec3;
  /** How many of the driver's steps make a frame. */
  readonly substeps: number;
  /** Whether the passes of its solve stage change only velocities. */
  readonly solvesVelocities?: boolean;
  /** For `import`: the scene's `solver` that follows it best. `world` is a description's. */
  readonly nearest: {
    readonly solver: Readonly<Keys>;
    readonly world?: Readonly<Keys>;
    /** What a scene lacks of the way that this engine's bodies touch. */
    readonly contactsLack?: readonly string[];
  };
  /** Sentences on what cannot be shown of this world. */
  readonly caveats?: readonly string[];
  /** Of one step: prepare first and finish last, and only solve and stabilise have passes. Empty without `watchStep`. */
  readonly stages: readonly StageInfo[];
}

/** The work that a step does, in any order of stages. What is left at its end is put down to the finish stage. */
export interface Observer<Node, Joint> {
  /**
   * Some work has just been done, on a joint or as a `Task` says. `pass` counts from 0 in its own stage. `read` is for
   * an engine that works on copies of its bodies. Tasks outside the passes are joined into one for each stage.
   */
  did(
    role: Role,
    pass: number,
    work: Joint | Task,
    changed: readonly Node[] | "all",
    read?: (node: Node, out: Float64Array, at: number) => void,
  ): void;
}

/** For a game that does not keep its side of the contract. It is reported at the export that it names. */
export class ContractError extends ModuleError {
  constructor(
    readonly exported: keyof GameModule,
    message: string,
  ) {
    super(message, "");
  }
}

/** Work that is not on one joint. The note says what it does, in a sentence. */
export class Task {
  constructor(
    readonly name: string,
    readonly note: string,
  ) {}
}

/** Where a node's numbers stand. They are the engine's own: its origin, radians, and its own unit of speed. */
export const FLAT = { position: 0, angle: 2, velocity: 3, spin: 5, inverseMass: 6, length: 7 } as const;
export const SPATIAL = {
  position: 0,
  rotation: 3,
  velocity: 7,
  spin: 10,
  inverseMass: 13,
  length: 14,
} as const;
export function nodeLength({ layout }: WorldInfo): number {
  return layout === "flat" ? FLAT.length : SPATIAL.length;
}

/**
 * What may change in a joint from frame to frame. Its anchors are flat, and its limits in radians or lengths.
 * At a frame's end a joint has only `WorldInfo.jointLength` of these numbers.
 */
export const JOINT = { restLength: 0, force: 1, anchorA: 2, anchorB: 4, limit: 6, most: 8 } as const;

/** Where the two limits stand among the parameters of a kind that has any. */
export function limitAt(kind: Kind): number {
  return kind === angle ? 2 : kind.measureJoint ? LOW : 3;
}

/** A particle or body, as it was first seen. */
export interface NodeSpec {
  /** The user's name for it, if it has one. */
  readonly label?: string;
  readonly mass: number;
  readonly color?: string;
  /** A particle's. */
  readonly radius?: number;
  /** If it was described as a scene's: its `friction`, `restitution` and `group`. */
  readonly described?: Readonly<Keys>;
  /** Missing for a particle. */
  readonly body?: {
    readonly motion: Body["motion"];
    /** Its centre of mass, from its origin and in its own frame. Outlines and anchors are measured from there. */
    readonly centre: Vec3;
    /** About its own axes. Infinity where it cannot turn. */
    readonly inertia: Vec3;
    readonly outlines: readonly Outline[];
    /** One for each outline. A sensor's is null. */
    readonly surfaces?: readonly (Surface | null)[];
    /** In place of outlines, for a body that was described as a scene's. */
    readonly shape?: Body["shape"];
    /** Per second. */
    readonly drag: number;
    readonly angularDrag: number;
    /** What it has that a scene's body cannot, such as "a gravity scale". */
    readonly leftOut?: readonly string[];
  };
}

/** How a part of a body meets others. */
export interface Surface {
  readonly friction: Coefficient;
  readonly restitution: Coefficient;
  /** Two of one group always collide if it is positive, and never if it is negative. */
  readonly group: number;
  /** Otherwise, in each layer, each must have a bit that the other hits. */
  readonly layers: readonly (readonly [is: number, hits: number])[];
}

/** How an engine makes a pair's value of its two. */
export type Mix = "mean" | "min" | "product" | "max" | "geometric";

export interface Coefficient {
  readonly value: number;
  readonly mix: Mix;
}

export interface JointSpec<Node> {
  readonly label?: string;
  /** What the engine calls it, such as "revolute-joint". */
  readonly type: string;
  readonly ends: readonly Node[];
  /** A scene's constraint that has the same error, without its ends. Null if there is none, and then it is not measured. */
  readonly keys: Readonly<Keys> | null;
  /** In place of compiling `keys`: a place in the registry of kinds, and that kind's parameters. */
  readonly compiled?: { readonly kind: number; readonly params: readonly number[] };
  /** What it has that those keys do not say, such as "a motor". */
  readonly leftOut?: readonly string[];
  /** A scene's `motor` for that motor, if there is one. It is for `import`, as a motor has no error to measure. */
  readonly motor?: { readonly speed: number; readonly maxForce?: number };
  /** Whether the bodies that it joins may still collide. */
  readonly endsCollide?: boolean;
}

/** The name in a thing's user data: a string, or an object's `label`, `name` or `id`. */
export function labelIn(userData: unknown): string | undefined {
  const { label, name, id } = Object(userData) as Keys;
  return [userData, label, name, id].find((each): each is string => typeof each === "string" && each !== "");
}

/** Has `after` called with the result and the arguments of each call of a method. Returns what undoes that. */
export function afterEach<Owner extends object, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  after: Owner[Key] extends (...args: infer Args) => infer Result
    ? (result: Result, args: Args, self: Owner) => void
    : never,
): () => void {
  const method = owner[key] as (...args: unknown[]) => unknown;
  owner[key] = function (this: Owner, ...args: unknown[]) {
    const result = method.apply(this, args);
    after(result, args, this);
    return result;
  } as Owner[Key];
  return () => (owner[key] = method as Owner[Key]);
}

/** The stiffness in N/m at which two masses, given as their inverses, swing at ω radians a second. */
export function stiffnessAt(omega: number, inverseMassA: number, inverseMassB: number): number {
  return inverseMassA + inverseMassB > 0 ? (omega * omega) / (inverseMassA + inverseMassB) : 0;
}
