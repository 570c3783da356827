import type { z } from "zod";
import type { Vec3 } from "../math/vec3";
import type { Vector } from "../math/vector";
import type { KeyPath, WrittenEnd } from "./keys";
import type { ConstraintState, System } from "./system";

/** The scene at its start, as one constraint sees it while it is compiled. */
export interface InitialState {
  /** This constraint's nodes, in the order that `Kind.ends` gave. */
  readonly ends: readonly number[];
  readonly particleCount: number;
  readonly nodeCount: number;
  readonly dimension: 2 | 3;
  readonly moving: boolean;
  readonly h: number;
  readonly omega: number;
  readonly pose: Float64Array;
  readonly inverseMass: Float64Array;
  readonly inverseInertia: Float64Array;
  /** As stated, for pins too. */
  readonly mass: Float64Array;
  /** True for one that a builder makes, whose ends are not written. */
  readonly isBuilt?: boolean;
  /** Puts a squiggle on the value at `path`, or on the constraint if there is none. */
  report(severity: "error" | "warning" | "hint", path: KeyPath, message: string, fix?: KeyFix): void;
}

/** A quick fix that sets keys of the constraint, and removes those set to undefined. */
export interface KeyFix {
  readonly title: string;
  readonly set: Readonly<Record<string, unknown>>;
}

/** How a constraint stands. Filled in place, so that measuring allocates nothing. */
export interface Measurement {
  state: ConstraintState;
  error: number;
  /** The error, less α λ where the constraint is compliant. 0 for a slack rope. */
  residual: number;
  /** Tension is positive. 0 for a positional constraint in a still solve. */
  force: number;
}

/** A joint's residual in its own units. */
export interface JointMeasurement {
  readonly gap: number;
  /** In radians. */
  readonly angle: number;
  /** Where it stands and the limit that it has passed, if it has. */
  readonly limit: { readonly value: number; readonly bound: number; readonly isAngle: boolean } | null;
}

/** Receives a projection's arithmetic, line by line, as it runs. */
export interface Derivation {
  /**
   * In `formula`, `{x}` stands for the earlier term named x: it is shown once by name and once by value.
   * A term without a formula is an input.
   */
  term(name: string, value: number | Vec3, formula?: string): void;
}

/** Receives a constraint as scalar equations C = 0 (or C <= 0), for exact solves. */
export interface JacobianRows {
  /** Starts an equation whose force is C / compliance. */
  row(value: number, compliance: number, oneSided: boolean): void;
  /** Adds to the current equation's derivative by one freedom (see `System`). */
  derivative(freedom: number, value: number): void;
  /**
   * Says what the current equation's λ is to the two ends: a force or a torque, which A gets along `direction`. A force
   * acts at the ends of the two lever arms.
   */
  acts?(as: "force" | "torque", direction: Vector, armA?: Vector, armB?: Vector): void;
  /** Says that the current equation is a motor's: its value is to change at this speed, by a force of at most `maxForce`. */
  drives?(speed: number, maxForce: number): void;
}

/** A constraint in the terms that the view and the analyses share across kinds. */
export interface Traits {
  /** The distance that it keeps between two ends. */
  readonly length?: number;
  /** For a kind with many ends, what its error is a share of. Infinity if it is meant to deform. */
  readonly size?: number;
  /** The scale on a rigid correction. */
  readonly stiffness?: number;
  /** m/N. For a spring, one over its stiffness. */
  readonly compliance?: number;
  /** A share of the speed for a positional constraint, N s/m for a force. */
  readonly damping?: number;
  /** True if it can go slack, as a rope does. */
  readonly oneSided?: boolean;
}

/**
 * Solves constraint c once. It reads the pose `from` and adds its corrections to `to`, which may be the same
 * buffer. `omega` scales them, and under averaged Jacobi comes divided by the ends' count of constraints.
 */
export type Projection = (
  system: System,
  c: number,
  from: Float64Array,
  to: Float64Array,
  omega: number,
  derivation?: Derivation,
) => ConstraintState;

/** One kind of constraint. It has either `project` (positional) or `force`. */
export interface Kind<Keys extends z.ZodObject = z.ZodObject> {
  /** The `type` that is reported. */
  readonly name: string;
  /** Other types that mean the same. */
  readonly synonyms?: readonly string[];
  /** Other engines' words for it: accepted, with a hint. */
  readonly aliases?: readonly string[];
  /** "bodies" if at least one end is a body. */
  readonly between: "particles" | "bodies";
  readonly help: string;
  /** The view's mark for it. */
  readonly mark: string;
  /** Its keys, but for those that every constraint has. */
  readonly keys: Keys;
  readonly multipliers: number;
  /** Set if it takes the place of an earlier kind with the same name and keys, where some of those are written. */
  readonly refines?: { readonly kind: Kind; when(spec: z.output<Keys>): boolean };

  ends(spec: z.output<Keys>): readonly WrittenEnd[];
  /** Checks what the keys' types cannot, and returns the constraint's parameters. */
  compile(spec: z.output<Keys>, start: InitialState): readonly number[];
  /** The keys that default from the starting positions, with the values that constraint c got. */
  startingKeys(system: System, c: number): Record<string, unknown>;

  traits(system: System, c: number): Traits;
  measure(system: System, c: number, measurement: Measurement): void;
  measureJoint?(system: System, c: number): JointMeasurement;
  /** The length that its error is a share of now, if that changes. */
  gauge?(system: System, c: number): number;
  jacobian(system: System, c: number, rows: JacobianRows): void;
  readonly project?: Projection;
  /** Adds its force to a buffer of freedoms. */
  force?(system: System, c: number, forces: Float64Array, derivation?: Derivation): ConstraintState;
  /** Changes velocities after the passes. Called only where `traits` gives a damping above 0. */
  damp?(system: System, c: number): void;
  readonly motor?: {
    /** Sets its goal between substeps. Unless it `ran` in the last, that is where it stands. */
    aim(system: System, c: number, ran: boolean): void;
    /** In degrees or lengths a second, and in N m or N. `force` is what it gives `b` along or about its axis. */
    read(system: System, c: number): { speed: number; maxForce: number; force: number };
  };
  /**
   * Appends the world-space numbers that its mark needs besides the ends' positions. For a force,
   * they start with the force on A.
   */
  figure?(system: System, c: number, figure: number[]): void;
}
