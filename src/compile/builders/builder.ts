import * as z from "zod";
import type { Sliced } from "../../base/slices";
import { key } from "../../constraints/keys";
import type { Keys, Path } from "../../formats/document";
import { surfaceKeys } from "../definitions/entries";
import { color, link } from "../definitions/values";

export const builderKeys = {
  type: key(z.string(), "What it builds.", "kind"),
  id: key(
    z.string().optional(),
    "The prefix of the ids that it makes: `id[0]`, `id.link[0]`. Defaults to its type.",
    "name",
  ),
  ...surfaceKeys,
  color,
};

export const mass = key(z.number().min(0).default(1), "The mass of each particle.");
export const radius = key(
  z.number().min(0).default(0),
  "The radius of each particle, against the ground and in collisions.",
);
export const linkKey = key(link.optional(), 'Any keys of a constraint, for each link: `{ "type": "rope" }`.');

/** Links that are made on request. */
export const extraLinks = z.union([z.boolean(), link]).default(false);

/** What a builder knows of the scene around it. Paths start at the builder's own keys. */
export interface Site {
  /** The y of a unit step downwards: -1, or 1 with `yDown`. */
  readonly down: 1 | -1;
  /** Call it before allocating. False, after an error at `path`, if the scene would be too large. */
  admit(path: Path, particles: number, constraints: number): boolean;
  /** Null, after an error at `path`, if it cannot be read. */
  readFile(name: string, path: Path): string | null;
  /** A `fix` sets keys of the builder. */
  report(
    severity: "error" | "warning",
    path: Path,
    message: string,
    fix?: { title: string; set: Keys },
  ): void;
}

/** Constraints between pairs of a builder's particles, named `id.name[0]` on. */
export interface Links {
  readonly name: string;
  /** The builder's key that holds their keys, if it is an object. */
  readonly key: string;
  readonly pairs: Int32Array;
  /** Set if `pairs` holds three ends for each, of an angle. */
  readonly areAngles?: true;
  /** Their length, unless the keys give one. Otherwise it is the starting distance. */
  readonly length?: number;
  /** One for each, in place of `length`. */
  readonly lengths?: Float64Array;
}

/** One constraint over a builder's particles, named `id.name`. */
export interface Whole {
  readonly name: string;
  /** Its keys, as they would be written. */
  keys(idOf: (particle: number) => string): Keys;
}

/** The ends that each of these has. */
export function endsEach({ areAngles }: Links): number {
  return areAngles ? 3 : 2;
}

export function countLinks(links: Links): number {
  return links.pairs.length / endsEach(links);
}

export function isLinks(made: Links | Whole): made is Links {
  return "pairs" in made;
}

/** What a builder makes. Its particles count from 0. */
export interface Product {
  /** x, y, z of each particle. */
  readonly positions: Float64Array;
  readonly velocities?: Float64Array;
  readonly pinned: "all" | readonly number[];
  readonly mass: number;
  /** The mass of the last particle, if it is another. */
  readonly lastMass?: number;
  readonly radius: number;
  readonly color?: string;
  /** In the order of a pass. */
  readonly constraints: readonly (Links | Whole)[];
  /** True if it makes the scene 3D. */
  readonly solid?: boolean;
  /** True if it turns `collisions` on by default. */
  readonly collides?: boolean;
}

/** One type of builder. */
export interface Builder<Definition extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  /** Other engines' words for it: accepted, with a hint. */
  readonly aliases?: readonly string[];
  readonly help: string;
  readonly keys: Definition;
  /** Null after an error. */
  build(spec: z.output<Definition>, site: Site): Sliced<Product | null>;
}
