import * as z from "zod";
import { key, vector } from "../../constraints/keys";
import { MISTAKES, ORDERS } from "../../model/choices";
import { LIMITS } from "../../model/limits";
import { METHODS, ownersOf } from "../../solver/methods/registry";
import { choice, count } from "./values";

const order = choice(
  ORDERS,
  {
    input: "As written.",
    reverse: "From the last to the first.",
    alternating: "As written, then reversed on every second pass.",
    random: "A fresh shuffle from `seed` in each pass.",
    colored: "Colour by colour, where constraints of one colour share no particle: red-black on a chain.",
    "from-pins": "Breadth first from the pinned particles.",
  },
  {
    forward: "input",
    reversed: "reverse",
    symmetric: "alternating",
    coloured: "colored",
    "red-black": "colored",
  },
);

const method = choice(
  METHODS.map(({ name }) => name) as [string, ...string[]],
  Object.fromEntries(METHODS.map(({ name, help }) => [name, help])),
  Object.fromEntries(METHODS.flatMap(({ name, aliases = [] }) => aliases.map((alias) => [alias, name]))),
);

/** Every method's own keys. Version 1 ignored them, so a value that does not fit is only a warning. */
export const METHOD_KEYS: Record<string, z.ZodType> = Object.fromEntries(
  METHODS.flatMap(({ settings = {} }) =>
    Object.entries(settings).map(([word, { least, most, whole, words, isSwitch }]) => {
      const number = (whole ? z.number().int() : z.number()).min(least).max(most);
      const other = words ? z.enum(words) : isSwitch && z.literal(false);
      const value = other ? z.union([number, other]) : number;
      return [word, key(value.optional().meta({ added: true }), helpOf(word))];
    }),
  ),
);

/** Methods may share a key, each with its own meaning and default. */
function helpOf(word: string): string {
  const owners = ownersOf(word).map(({ name, settings = {} }) => ({ name, ...settings[word] }));
  const alike = (one: (typeof owners)[number]): typeof owners =>
    owners.filter(({ help, default: usual }) => help === one.help && usual === one.default);
  return owners
    .filter((one) => alike(one)[0] === one)
    .map((one) => {
      const names = alike(one).map(({ name }) => `"${name}"`);
      return `${one.help} For ${names.join(", ")}, where it defaults to ${one.default}.`;
    })
    .join(" ");
}

const mistake = choice(MISTAKES, {
  "equal-split": "Each end takes half, whatever its mass, so pins move.",
  "half-at-pin": "A pin's share of a correction is dropped, so its neighbour gets only half.",
  "no-zero-check": "Divides by a distance of zero.",
  "rope-as-rod": "Ropes push as well as pull.",
  "single-pass": "Only the first pass runs.",
  "stale-positions": "Every projection reads the positions at the start of the pass: Jacobi by accident.",
  "lost-updates": "Every projection reads the positions at the start of the pass, and overwrites the others.",
  "explicit-euler": "Moves with the old velocity, so an undamped swing grows.",
  "reset-multiplier": "λ is set to zero in every pass.",
  "no-velocity-update": "Velocities stay as predicted.",
  "no-spring-damping": "Springs ignore their damping.",
});

export const solver = z.object({
  passes: key(
    count(1, LIMITS.passes).default(8),
    "Solver iterations: how often each substep solves every constraint. With no `world`, how many make the whole solve.",
    "iterations",
    "constraintIterations",
    "solverIterations",
    "numIterations",
  ),
  substeps: key(
    count(1, LIMITS.substeps).default(1),
    "How many time steps each frame is cut into.",
    "numSubsteps",
  ),
  order: key(
    z.union([order, z.array(z.string())]).default("input"),
    "The order in which constraints are solved: a name, or a list of ids. Any not listed come last.",
  ),
  method: key(method.default(METHODS[0].name), "How the constraints are solved."),
  omega: key(
    z.number().positive().default(1),
    "Scales every correction. Above 1 it over-relaxes.",
    "relaxation",
    "sor",
  ),
  contactOrder: key(
    choice(["last", "first"], {
      last: "After the constraints, so that contacts have the last word and links stretch.",
      first: "Before the constraints, so that links have the last word and things sink in.",
    })
      .optional()
      .meta({ added: true }),
    'Where the contacts come in each pass. Defaults to `"last"`.',
  ),
  seed: key(z.number().int().default(1), "The seed of the `random` order."),
  mistakes: key(z.array(mistake).default([]), "Classic bugs to switch on, to see what they do."),
  ...(METHOD_KEYS as object),
});

const ground = z.object({
  y: key(z.number().default(0), "The height of the ground.", "height"),
  friction: key(z.number().min(0).default(0), "The coefficient of friction."),
  restitution: key(
    z.number().min(0).max(1).default(0),
    "The share of the approach speed that bounces back.",
    "bounce",
  ),
});

export const world = z.object({
  gravity: key(
    vector.default([0, -9.81]),
    "The acceleration of everything unpinned. A positive y turns `yDown` on.",
  ),
  dt: key(
    z
      .number()
      .min(LIMITS.leastDt)
      .default(1 / 60),
    "The length of a frame, in seconds.",
    "timeStep",
    "deltaTime",
  ),
  drag: key(
    z.number().min(0).default(0),
    "Slows all that moves: each substep of h seconds divides velocities by 1 + drag × h.",
    "linearDamping",
  ),
  ground: key(ground.optional().meta({ chiefKey: "y" }), "A level plane that particles and bodies rest on."),
  collisions: key(
    z
      .union([
        z.boolean(),
        choice(["all"], {
          all: "Particles, bodies, rods and ropes all collide, and friction holds without creep.",
        }),
      ])
      .optional(),
    'With `"all"`, particles, bodies, rods and ropes collide. With true, only particles with a `radius` do. True by default with a `floor` or `softCube` builder.',
  ),
});
