import * as z from "zod";
import type { Vec3 } from "../math/vec3";

/** What the reader may know about a key besides its type. Read it with `schema.meta()`. */
export interface KeyMeta {
  /** Hover help, in Markdown. */
  description?: string;
  /** Other engines' words for this key. */
  aliases?: readonly string[];
  /** Values that the reader treats specially: see `vector`, `quaternion` and `reference`. */
  role?: "vector" | "quaternion" | "reference";
  /** A key that an earlier release ignored. Files that it opened must still open, so a slip here is only a warning. */
  added?: boolean;
  /** Ends the message about a value that does not fit. */
  hint?: string;
  /** Of an object: the key that a bare number in its place was meant for. */
  chiefKey?: string;
}

/** Adds help to a key. */
export function key<Schema extends z.ZodType>(
  schema: Schema,
  description: string,
  ...aliases: string[]
): Schema {
  return schema.meta({ description, ...(aliases.length > 0 && { aliases }) } satisfies KeyMeta);
}

/** 2 or 3 numbers. One with 3 makes the scene 3D. */
export const vector = z
  .array(z.number())
  .min(2)
  .max(3)
  .meta({ role: "vector" } satisfies KeyMeta);

/** x, y, z, w. */
export const quaternion = z
  .array(z.number())
  .length(4)
  .meta({ role: "quaternion" } satisfies KeyMeta);

/** A particle's or body's id, or a place in the written `particles`. */
export const reference = z
  .union([z.string(), z.number().int().min(0)])
  .meta({ role: "reference" } satisfies KeyMeta);
export type Reference = z.output<typeof reference>;

/** Where a value stands inside a constraint's object, such as `["particles", 2]`. */
export type KeyPath = readonly (string | number)[];
/** One end of a constraint as it is written, and where. */
export type WrittenEnd = { path: KeyPath; reference: Reference };

export function toVec3(written: readonly number[]): Vec3 {
  return [written[0], written[1], written[2] ?? 0];
}

export const pairKeys = {
  a: key(reference, "One end: an id, or an index into `particles`, counted from 0.", "bodyA", "p1"),
  b: key(reference, "The other end: an id, or an index into `particles`, counted from 0.", "bodyB", "p2"),
};

export const anchorKeys = {
  anchorA: key(
    vector.optional(),
    "Where it holds `a`: an offset from a particle, or a point in a body's own frame. Defaults to the centre.",
    "pointA",
    "localAnchorA",
    "pivotA",
  ),
  anchorB: key(
    vector.optional(),
    "Where it holds `b`, like `anchorA`. Defaults to the centre, but in a joint with a body to where A's anchor stands at the start.",
    "pointB",
    "localAnchorB",
    "pivotB",
  ),
};

const PATHS = { a: ["a"], b: ["b"] } as const;

export function pairEnds(spec: { a: Reference; b: Reference }): WrittenEnd[] {
  return [
    { path: PATHS.a, reference: spec.a },
    { path: PATHS.b, reference: spec.b },
  ];
}

/** The ends that a key lists. */
export function listedEnds(name: string, references: readonly Reference[]): WrittenEnd[] {
  return references.map((reference, place) => ({ path: [name, place], reference }));
}
