import * as z from "zod";
import { key, quaternion, reference, vector } from "../../constraints/keys";
import { LIMITS } from "../../model/limits";
import { choice, color, count, id } from "./values";

const position = key(vector, "Where it starts: `[x, y]` or `[x, y, z]`.", "pos");
const velocity = key(vector.optional(), "Its velocity at the start. Defaults to 0.", "vel", "linearVelocity");

const addedNumber = (schema: z.ZodNumber): z.ZodOptional<z.ZodNumber> =>
  schema.optional().meta({ added: true });

/** How a particle or a body meets others. */
export const surfaceKeys = {
  friction: key(
    addedNumber(z.number().min(0)),
    "The coefficient of friction. A contact uses the larger of its two values. Defaults to 0.",
  ),
  restitution: key(
    addedNumber(z.number().min(0).max(1)),
    "The share of the approach speed that bounces back. A contact uses the larger of its two values. Defaults to 0.",
  ),
  group: key(
    addedNumber(z.number().int()),
    "Things with the same group pass through each other, unless it is 0, the default.",
  ),
};

const collides = key(
  z.boolean().optional().meta({ added: true }),
  "False lets it pass through everything, the ground too, as an anchor or a sensor does.",
);

export const particle = z.object({
  id,
  position,
  velocity,
  mass: key(z.number().min(0).optional(), "Defaults to 1. A mass of 0 pins it."),
  inverseMass: key(
    z.number().min(0).optional(),
    "w = 1 / mass, in place of `mass`. 0 pins it.",
    "invMass",
    "w",
  ),
  pinned: key(
    z.boolean().optional(),
    "True if the solver never moves it.",
    "static",
    "isStatic",
    "fixed",
    "locked",
    "pin",
  ),
  radius: key(z.number().min(0).optional(), "Its size against the ground and in collisions. Defaults to 0."),
  ...surfaceKeys,
  collides,
  color,
});

const [FLAT, SOLID] = [{ onlyIn: 2 }, { onlyIn: 3 }];

export const bodyShape = z.object({
  box: key(
    z.array(z.number().positive()).min(2).max(3).meta({ role: "vector" }).optional(),
    "Its full edge lengths: 3 of them, or in a flat scene `[width, height]`.",
  ),
  sphere: key(z.number().positive().optional().meta(SOLID), "Its radius."),
  capsule: key(
    z.tuple([z.number().positive(), z.number().min(0)]).optional(),
    "`[radius, length]`. It lies along its own y axis. `length` leaves out the round ends.",
  ),
  circle: key(z.number().positive().optional().meta(FLAT), "In a flat scene: the radius of a disc."),
  polygon: key(
    z.array(vector).min(3).max(LIMITS.corners).optional().meta(FLAT),
    "In a flat scene: its corners in order, each `[x, y]` from its centre of mass.",
  ),
});

/** Beside a `box` or a `sphere`, version 1 ignored the other shapes. */
const lenientShape = bodyShape.extend({
  capsule: bodyShape.shape.capsule.meta({ added: true }),
  circle: bodyShape.shape.circle.meta({ added: true }),
  polygon: bodyShape.shape.polygon.meta({ added: true }),
});

const motion = choice(
  ["dynamic", "static", "kinematic"],
  {
    dynamic: "Moved by gravity and by constraints.",
    static: "Never moves.",
    kinematic: "Keeps its velocity, whatever pulls on it.",
  },
  { fixed: "static" },
);

export const body = z.object({
  id,
  position,
  orientation: key(
    quaternion.default([0, 0, 0, 1]).meta(SOLID),
    "A quaternion: `[x, y, z, w]`.",
    "rotation",
    "quaternion",
  ),
  angle: key(
    z
      .number()
      .optional()
      .meta({ ...FLAT, added: true }),
    "In a flat scene: how it is turned, in degrees from x towards y. Defaults to 0.",
  ),
  velocity,
  angularVelocity: key(
    z.union([vector, z.number()]).optional(),
    "In radians per second, about the world's axes. In a flat scene, one number. Defaults to 0.",
  ),
  mass: key(
    z.number().min(0).default(1),
    "Its inertia is that of the solid shape. A mass of 0 makes it static.",
  ),
  inertia: key(
    z
      .number()
      .min(0)
      .optional()
      .meta({ ...FLAT, added: true }),
    "In a flat scene: its moment of inertia about its centre. Defaults to that of the solid shape. With 0 nothing can turn it.",
  ),
  shape: key(
    lenientShape.default({ box: [2, 2, 2] }),
    "A box, a sphere or a capsule, or in a flat scene a box, a circle, a capsule or a polygon. The default box has its faces at ±1.",
  ),
  motion: key(motion.default("dynamic"), "What moves it.", "motionType"),
  angularDrag: key(z.number().min(0).default(0), "Slows its spin, per second.", "angularDamping"),
  ...surfaceKeys,
  collides,
  color,
});

/** Beside an action of its own, version 1 ignored these. */
export const driveKeys = z.object({
  oscillate: key(reference.optional(), "The pin or kinematic body to carry to and fro."),
  amplitude: key(vector.optional(), "How far `oscillate` carries it, each way."),
  period: key(
    z.number().positive().optional(),
    "The seconds that one swing of `oscillate` takes, there and back.",
  ),
  phase: key(
    z.number().optional(),
    "Where in its swing `oscillate` starts, in degrees. At 90 it starts from rest, at the far end. Defaults to 0.",
  ),
  dt: key(z.number().min(LIMITS.leastDt).optional(), "Makes this a slow frame: it lasts this many seconds."),
});

export const event = z.object({
  frame: key(count(1, LIMITS.frame), "It acts before this frame. The first is 1."),
  impulse: key(vector.optional(), "The momentum to give to `on`."),
  on: key(reference.optional(), "The particle or body that takes the impulse."),
  at: key(vector.optional(), "Where the impulse strikes, in the body's own frame. Defaults to its centre."),
  remove: key(
    z.string().optional(),
    "The constraint to remove. For a particle or body, all constraints on it.",
  ),
  enable: key(z.string().optional(), "The constraint to switch on."),
  move: key(reference.optional(), "The particle to carry, pinned or not."),
  to: key(vector.optional(), "Where `move` carries it."),
  frames: key(
    count(1, LIMITS.frame).optional(),
    "How many frames `move` takes or `dt` lasts: 1 by default. `oscillate` goes on for ever by default.",
  ),
  ...driveKeys.shape,
});

export const olderEvent = event.extend(
  Object.fromEntries(
    Object.entries(driveKeys.shape).map(([name, keys]) => [name, keys.meta({ added: true })]),
  ),
) as unknown as typeof event;
