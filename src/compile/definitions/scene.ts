import * as z from "zod";
import { key } from "../../constraints/keys";
import { LIMITS, VERSION } from "../../model/limits";
import { solver, world } from "./settings";
import type { Role } from "./shape";

/** A section's entries are checked one by one as they are read, so that the work can be sliced. */
const section = (role: Role): z.ZodOptional<z.ZodArray> => z.array(z.unknown().meta({ role })).optional();
const overrides = z.looseObject({}).meta({ role: "overrides" }).optional();
/** A JSON string cannot wrap, so a long one may be written as its lines. */
const prose = z.union([z.string(), z.array(z.string())]).optional();

export const variant = z.object({
  title: key(z.string().optional(), "Its name in the view.", "name"),
  solver: key(overrides, "Keys of `solver` to override."),
  world: key(overrides, "Keys of `world` to override."),
  set: key(overrides, 'Keys to override, by id: `{ "tether": { "enabled": false } }`. `null` removes a key.'),
});

/** Text in the language of Watch. It is checked once the scene's ids are known. */
export const expression = z.string().meta({ role: "expression" });

const tick = z.number().int().min(1).max(LIMITS.frame).optional().meta({ added: true });

export const expectation = z.union([
  expression,
  z.object({
    that: key(expression.meta({ added: true }), "What must be true, such as `strain < 0.05`."),
    from: key(
      tick,
      "The first frame at whose end it must hold. Defaults to 1. In a still solve it counts passes, and defaults to `solver.passes`.",
    ),
    to: key(tick, "The last frame, or pass, at whose end it must hold. Defaults to the last that is run."),
  }),
]);

export const plot = z.union([
  expression,
  z.object({
    y: key(expression.meta({ added: true }), "What to plot, such as `chain.link[0].force` or `energy`."),
    title: key(z.string().optional().meta({ added: true }), "Its name in the view. Defaults to `y`.", "name"),
  }),
]);

export const scene = z.object({
  $schema: key(z.string().optional(), "Ignored: the editor knows the schema."),
  version: key(z.number().int().min(1).optional(), `The version of the scene format: ${VERSION}.`),
  title: key(z.string().optional(), "Its name in the view.", "name"),
  description: key(prose, "What it shows, after its title in the view. A list of lines is joined by spaces."),
  question: key(
    prose.meta({ added: true }),
    "What to predict or look for, under the description. A list of lines is joined by spaces.",
  ),
  dimension: key(
    z.literal([2, 3]).optional().meta({ added: true }),
    "2 keeps a scene with bodies flat: they have an `angle`, and are boxes, circles or polygons. Without it, a scene with a body, a z or a 3D builder is 3D.",
  ),
  yDown: key(
    z.boolean().optional(),
    "True if y points down, as in pixels. Defaults to whether gravity's y is positive.",
  ),
  solver: key(solver.optional(), "How the constraints are solved."),
  world: key(world.optional(), "Makes the scene move. Without it there is no time, only passes."),
  builders: key(section("builder"), "Chains, cloths and more, whose particles and constraints come first."),
  particles: key(
    section("entry"),
    "Points with a mass. An id defaults to `P0`, `P1`, ...",
    "points",
    "nodes",
  ),
  bodies: key(
    section("entry"),
    "Rigid bodies, which also turn. An id defaults to `B0`, `B1`, ...",
    "rigidBodies",
  ),
  constraints: key(
    section("constraint"),
    "Solved in this order, by default. An id defaults to `c0`, `c1`, ...",
    "sticks",
    "joints",
    "links",
  ),
  events: key(section("entry"), "What happens at given frames."),
  compare: key(
    z
      .array(z.unknown().meta({ role: "entry" }))
      .max(LIMITS.variants)
      .optional(),
    "Variants to run beside the scene.",
  ),
  expect: key(
    section("entry").meta({ added: true }),
    'What must be true at the end of every frame, such as `"strain < 0.05"`. The Test Explorer and `tautline test` check it.',
  ),
  plots: key(
    section("entry").meta({ added: true }),
    'Expressions to plot against frames or passes, such as `"chain.link[0].force"`. Each compared run gets a line.',
  ),
});

export type SceneKeys = z.output<typeof scene>;
