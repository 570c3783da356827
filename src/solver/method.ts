import type { Kind } from "../constraints/kind";
import type { System } from "../constraints/system";
import type { Model } from "../model/model";
import type { Stage, Sweep } from "./stage";
import type { State } from "./state";

/**
 * One way to solve a scene. Whatever it does, it leaves in `system.multipliers` each constraint's λ as XPBD has it,
 * force times h², from which the kinds measure forces. They outlast a substep unless the method clears them.
 */
export interface Method<Setting extends string = never, Worded extends string = never> {
  /** What `solver.method` says. */
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly title: string;
  readonly help: string;
  /** Its own keys in `solver`. */
  readonly settings?: Readonly<Record<Setting | Worded, MethodSetting> & Record<string, MethodSetting>>;
  /** A scene that has one of these is refused, at the key. */
  readonly lacks?: readonly Feature[];
  /** What of constraint c it does not take, such as "a hinge", if there is something. */
  refuses?(system: System, c: number): string | undefined;
  /** If a scene is too large for it, its limit: "more than 10 links". It must answer quickly. */
  tooLarge?(model: Model): string | undefined;
  /** For a key's value that it cannot follow with a substep of h: the most that it can, and the substep that would do. */
  heldTo?(key: string, value: number, h: number): { most: number; h: number } | undefined;
  /** Set if a pass is the kinds' own projections and no more, at its settings' defaults. Verify needs that. */
  readonly projection?: Projection;
  /** How many numbers it keeps in `state.carried`, besides λ. They start at 0, and rewind with the run. */
  carried?(model: Model): number;
  /**
   * How many numbers it keeps for each row of a constraint or a contact, λ first: see `ItemRows`. They start at 0,
   * last from substep to substep, and rewind with the run.
   */
  readonly perRow?: number;
  /** Set if its passes solve the contacts' friction rows. The end of a substep then only adds the bounces. */
  readonly solvesFriction?: boolean;
  readonly advice?: Advice<Settings<Setting, Worded>>;
  /** Of one substep, after the events and the springs' forces. A still solve repeats the one that solves. */
  stages(rules: Rules, settings: Settings<Setting, Worded>): Stage[];
}

type Settings<Setting extends string, Worded extends string> = Readonly<
  Record<Setting, number> & Record<Worded, number | string>
>;
export type SolverKeys = Readonly<Record<string, number | string>>;

/** What Explain says of a method, and tries with it. What is left out is as for projections. */
export interface Advice<Own> {
  /** Why its passes leave an error, to be followed by "and the solver stops after 10 passes". */
  readonly slowness?: string;
  /** A sentence on why an error stays that more passes do not mend. */
  softness?(settings: Own, h: number, ofContacts: boolean): string;
  /** A pass in a game loop, and the lines of a substep around the one that repeats it. */
  readonly pass?: string;
  substep?(passes: string, settings: Own): string[];
  /** Its keys that must change for a substep of h to do any good. */
  keysAt?(h: number, settings: Own, model: Model): SolverKeys;
  /** Changes to its own keys that may leave less error. */
  tunings?(settings: Own): { title: string; detail: string; code: string; keys: SolverKeys }[];
  /** Set if it is worth a change of method. The detail says what to weigh. */
  readonly offer?: { readonly passes: number; readonly detail: string };
}

/** A pass's sweeps, with that of the contacts in its place. */
export function withContacts({ contactsFirst }: Rules, sweeps: readonly Sweep[], contacts: Sweep): Sweep[] {
  return contactsFirst ? [contacts, ...sweeps] : [...sweeps, contacts];
}

/** A line of a game loop. */
export function repeating(count: number, statement: string): string {
  return `${count === 1 ? "" : `for (let i = 0; i < ${count}; i++) `}${statement}`;
}

const HAS_FEATURE = {
  "still solves": ({ world }) => world === null,
  contacts: ({ world }) => Boolean(world?.ground ?? world?.collisions),
  "contacts first": ({ solver }) => solver.contactsFirst === true,
  bodies: ({ nodes }) => nodes.bodies.length > 0,
  mistakes: ({ solver }) => solver.mistakes.length > 0,
} satisfies Record<string, (model: Model) => boolean>;

export type Feature = keyof typeof HAS_FEATURE;

/** What a scene has that a method does not take. */
export function lackedBy({ lacks = [] }: Method, model: Model): Feature[] {
  return lacks.filter((feature) => HAS_FEATURE[feature](model));
}

export interface Projection {
  /** Each at once, or all at the end of the pass. */
  readonly corrections: "immediate" | "summed" | "averaged";
  /** The factor on constraint c's correction, if it is not omega. */
  scaleOf?(state: State, c: number): number;
}

export interface MethodSetting {
  readonly default: number;
  readonly least: number;
  readonly most: number;
  readonly whole?: boolean;
  /** What may be written in place of a number. The method lists such a key as `Worded`. */
  readonly words?: readonly string[];
  /** Set if `false` may be written for 0. */
  readonly isSwitch?: boolean;
  /** Unless it is at its default, a still solve refuses it. */
  readonly needsWorld?: boolean;
  /** Unless it is at its default, a method without it refuses it. Otherwise that is only a warning. */
  readonly exclusive?: boolean;
  /** A variant that Compare offers. */
  readonly worthTrying?: { readonly title: string; readonly value: number | string };
  readonly help: string;
}

/** The parts of a method that a mistake, or a user's own code, takes the place of. */
export interface Rules {
  readonly method: Method;
  /** In the registry's order. */
  readonly kinds: readonly Kind[];
  readonly passes: number;
  readonly contactsFirst: boolean;
  /** With their formulas, as the view prints them. */
  readonly predict: { run(state: State): void; readonly formulas: readonly string[] };
  readonly deriveVelocities: { run(state: State): void; readonly formula: string } | null;
  beforePass?(state: State): void;
  /** False keeps the passes out of WebAssembly, which gives the same bits sooner. */
  readonly kernel: boolean;
}
