// The library's public types. Users' code depends on them: members may be added, never changed.
import type { StateName } from "../constraints/system";

export interface LoadOptions {
  /** `"pwe"` for a joint file. Defaults to `"json"`. */
  readonly format?: "json" | "pwe";
  /** The text of each file that the scene names, by its path as written. */
  readonly files?: Readonly<Record<string, string>>;
}

/** A remark on a scene. Lines and columns count from 1. For an object, the message starts with the key's path. */
export interface Problem {
  readonly message: string;
  readonly line: number;
  readonly column: number;
}

/** Vectors have 2 numbers in a 2D scene and 3 in a 3D one. */
export interface ParticleReading {
  readonly id: string;
  readonly position: number[];
  readonly velocity: number[];
}

export interface BodyReading extends ParticleReading {
  /** A quaternion: x, y, z, w. */
  readonly orientation: number[];
  /** In a flat scene: how it is turned, in degrees from -180 to 180. */
  readonly angle?: number;
  /** In radians per second, about the world's axes. It has 3 numbers in a flat scene too. */
  readonly angularVelocity: number[];
}

export interface ConstraintReading {
  readonly id: string;
  readonly type: string;
  readonly state: StateName;
  /** A length, or radians for an `angle`. */
  readonly error: number;
  /** Tension is positive. An `angle` has a torque. */
  readonly force: number;
  /** The error as a share of the length, without what compliance allows. 0 for a spring or a slack rope. */
  readonly strain: number;
  /** For a spring. */
  readonly forceOnA?: number[];
  /** For a joint with a motor: the torque or force that the motor gives `b`, about or along the axis. */
  readonly motorForce?: number;
}

/** What `tautline run --json` prints. */
export interface SceneReading {
  /** In seconds, with each slow frame at its own length. 0 in a still solve. */
  readonly time: number;
  readonly residual: { readonly max: number; readonly rms: number };
  readonly particles: readonly ParticleReading[];
  readonly bodies: readonly BodyReading[];
  readonly constraints: readonly ConstraintReading[];
}

/** A constraint as a scene file writes it, with its ends given by id. The commonest keys are listed. */
export interface ConstraintKeys {
  /** Defaults to `"rod"`. */
  readonly type?: string;
  readonly id?: string;
  readonly a?: string;
  readonly b?: string;
  readonly anchorA?: readonly number[];
  readonly anchorB?: readonly number[];
  readonly particles?: readonly string[];
  readonly length?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly stiffness?: number;
  readonly compliance?: number;
  readonly damping?: number;
  readonly axis?: readonly number[];
  readonly limit?: readonly number[];
  readonly motor?: { readonly speed: number; readonly maxForce?: number };
  readonly breakForce?: number;
  readonly [key: string]: unknown;
}

/** Stands for one added constraint of one simulation, until that is removed. */
export interface ConstraintHandle {
  readonly id: string;
}

/** A running scene. Every reading is a copy, and every failure is a `TautlineError`. */
export interface Simulation {
  readonly warnings: readonly Problem[];
  /** Runs frames, or in a still solve passes. One by default. */
  step(count?: number): void;

  state(): SceneReading;
  particle(id: string): ParticleReading;
  body(id: string): BodyReading;
  constraint(which: ConstraintHandle | string): ConstraintReading;

  /** A length or an anchor that is left out is taken from how the ends stand now. */
  addConstraint(keys: ConstraintKeys): ConstraintHandle;
  /** Takes a handle, or the id of one of the scene's own constraints. */
  removeConstraint(which: ConstraintHandle | string): void;
  /** `at` is a point in a body's own frame, and defaults to its centre. */
  applyImpulse(id: string, impulse: ArrayLike<number>, at?: ArrayLike<number>): void;
}
