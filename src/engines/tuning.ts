// What Explain may change in another engine. A remedy is source text: the lines that are run are the lines that are offered.
import type { Keys } from "../formats/document";
import { formatNumber } from "../math/format";
import type { Engine, GameModule, Settings } from "./engine";

export interface TunedEngine extends Engine {
  readonly tuning: Tuning;
}

export interface Tuning<World = unknown> {
  /** The variable that holds the world, in the remedies' code. */
  readonly variable: string;
  /** What that code calls the engine, and how it is imported. */
  readonly library?: { readonly name: string; readonly clause: string };
  /** Degrees by which the engine leaves a joint past its limit on purpose. */
  readonly limitSlop?: number;
  /** What was taken for a spring and what for a link, where the engine has no type for either. */
  notes?(world: World): string[];
  /** For a world that has been run. Their lines run in this order, and the likeliest way to spend more work is last. */
  levers(world: World, rigging: Rigging, game: GameModule): Lever[];
  /** The code that steps one frame. Without it, `settings` are the game's own to read. */
  loop?(settings: Settings): string;
  /** Takes away all speed, to find the pose at rest. */
  halt?(world: World): void;
  /** Whether a force has been applied that the next step will clear. */
  isPushed?(world: World): boolean;
  /** Puts back what one game leaves behind in the library for the next. */
  reset?(library: unknown): void;
  /** Gives back memory that no collector would. */
  free?(world: World): void;
}

/** What a run of the game has shown. */
export interface Rigging {
  readonly settings: Settings;
  /** Whether `beforeFrame` applies forces. */
  readonly isPushed: boolean;
  /** Masses that the light jointed bodies might be raised to, the least first. */
  readonly floors: readonly { readonly mass: number; readonly fact: string }[];
  readonly tether: Tether | null;
}

/** A rope from a joint on a pin to a joint on the load. Each is a place in the driver's list, and 0 or 1 for its end. */
export interface Tether {
  readonly pin: { readonly joint: number; readonly end: number };
  readonly load: { readonly joint: number; readonly end: number; readonly name: string };
  readonly length: number;
}

/** `effort` is more of the solver's work, and `knob` a setting of which nothing is known. */
export type Family = "effort" | "knob" | "stiffness" | "masses" | "inertia" | "rope" | "order";

export interface Remedy {
  readonly title: string;
  /** What it changes, and what to weigh against it. */
  readonly detail: string;
  /** What is so of the game without it, for a cause to open with. */
  readonly fact?: string;
  /** The solver's work, over that without it. Null if that is not known. */
  readonly cost: number | null;
  /** To run once the world is built. */
  readonly lines?: string;
  readonly settings?: Readonly<Keys>;
}

/** One thing to change, by a few amounts, the mildest first. */
export interface Lever {
  readonly family: Family;
  readonly steps: readonly Remedy[];
  /** Why it must not be offered, however well it might do. */
  readonly refusal?: string;
}

export function effort(remedy: (factor: number) => Omit<Remedy, "cost">): Lever {
  return { family: "effort", steps: [2, 4, 8, 16, 32, 64].map((cost) => ({ ...remedy(cost), cost })) };
}

export function evenerMasses({ floors }: Rigging, lines: (mass: number) => string): Lever {
  const steps = floors.map(({ mass, fact }) => ({
    title: `A mass of at least ${formatNumber(mass)} for jointed bodies`,
    detail: "The light ones get heavier, so they pull harder, and a force or a blow moves them less.",
    fact,
    cost: 1,
    lines: lines(mass),
  }));
  return { family: "masses", steps };
}

export function moreInertia(lines: (factor: number) => string): Lever {
  const step = {
    title: "10 times the inertia for jointed bodies",
    detail: "Their masses stay, but they are slower to turn, and so are any wheels among them.",
    fact: "Thin, light bodies turn so easily that a joint spins them in place of pulling them.",
    cost: 1,
    lines: lines(10),
  };
  return { family: "inertia", steps: [step] };
}

/** `lines` go into a block, so that their names cannot clash with the game's. */
export function rope({ tether }: Rigging, lines: (tether: Tether) => string): Lever {
  const steps = (tether ? [tether] : []).map((one) => ({
    title: `A rope from the pin to ${one.load.name}`,
    detail:
      "It is as long as the links between them, and takes the load once they are straight. Remove it if they are cut. The code finds the two joints by their places: use your own variables for them.",
    cost: 1,
    lines: `{\n${lines(one).replace(/^/gm, "  ")}\n}`,
  }));
  return { family: "rope", steps };
}

/** "1 / 60", where that is the same number. */
export function secondsCode(seconds: number, unit = 1): string {
  const rate = Math.round(1 / seconds);
  return 1 / rate === seconds ? `${unit} / ${rate}` : String(unit * seconds);
}

export function repeated(times: number, statement: string): string {
  return times === 1 ? statement : `for (let i = 0; i < ${times}; i++) ${statement}`;
}
