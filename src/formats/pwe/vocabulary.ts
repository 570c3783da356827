export type Words = Readonly<Record<string, string>>;

export const FREE_ITERATIONS =
  "The passes in each frame. Only Tautline reads it here: the PWE engine takes `iterations` in each joint and soft system.";
const ownIterations =
  "Its passes, up to 64 in the PWE engine. Tautline uses the file's largest, or a free-standing `iterations`.";
const color = "Its colour in the view, such as `0x66ccff`.";

/** By the blocks that they stand in: the help of each block, and of each key. */
export const PWE_HELP = new Map(
  Object.entries<{ blocks?: Words; keys: Words }>({
    "": {
      blocks: { world: "Declares the entities and soft bodies.", systems: "What moves and holds them." },
      keys: { iterations: FREE_ITERATIONS },
    },
    world: {
      blocks: { entity: "A particle: `entity NAME { }`.", soft: "A grid of particles: `soft NAME { }`." },
      keys: {
        title: "Its name in the view.",
        gravity: "`(x, y, z)`, for a `gravity` system that has no `gravity_y`.",
        iterations: FREE_ITERATIONS,
      },
    },
    "world entity": {
      keys: {
        position: "Where it starts: `(x, y, z)`. Defaults to the origin.",
        velocity: "Its velocity at the start. Defaults to 0.",
        mass: "Defaults to 1. To pin it, write `dynamic = false`.",
        dynamic: "`false` pins it: the solver never moves it.",
        size: "Its radius against the ground. Defaults to 0.",
        color,
      },
    },
    "world soft": {
      keys: {
        origin: "Where its first particle starts: `(x, y, z)`.",
        nx: "How many particles it has along x. Defaults to 8.",
        ny: "How many particles it has along y. Defaults to 8.",
        nz: "How many particles it has along z. Defaults to 1.",
        spacing: "The distance between neighbours. Defaults to 1.",
        mass: "The mass of each particle. Defaults to 1.",
        size: "The radius of each particle against the ground. Defaults to 0.",
        color,
      },
    },
    systems: {
      blocks: {
        joint: "A constraint between two entities.",
        soft: "Holds a soft body together with structural, shear and bend links.",
        gravity: "Accelerates everything unpinned. It needs `integrate`.",
        integrate: "Makes the scene move. Without it there is no time, only passes.",
        damping: "Slows all that moves.",
        ground_contact: "A ground at y = 0.",
      },
      keys: { iterations: FREE_ITERATIONS },
    },
    "systems joint": {
      keys: {
        on: "The entity at one end.",
        other: "The entity at the other end.",
        type: "The kind of joint. Defaults to `distance`.",
        length: "The distance to keep. Defaults to the starting distance here, and to 0 in the engine.",
        stiffness:
          "The share of the error that a projection removes. Defaults to 1. On a `spring`, 2 or more is read as N/m.",
        damping:
          "The share of the ends' separating speed that each frame removes, from 0 to 1. If `stiffness` is in N/m, this is in N s/m.",
        axis: "The direction in which a slider is free. Defaults to `(0, 0, 1)`.",
        limit: "`(lo, hi)`: how far a slider goes along its axis.",
        anchor: "Added to both ends, so it cancels here. The engine adds it to one end only.",
        iterations: ownIterations,
      },
    },
    "systems soft": {
      keys: {
        body: "The soft body to hold together.",
        stiffness: "The share of a link's error that a projection removes. Defaults to 1.",
        damping: "The share of each link's separating speed that a frame removes, from 0 to 1.",
        iterations: ownIterations,
      },
    },
    "systems gravity": {
      keys: {
        gravity_y: "The acceleration along y, such as -9.81.",
        dt: "The length of a frame, in seconds. The `dt` of `integrate` overrides it.",
      },
    },
    "systems integrate": { keys: { dt: "The length of a frame, in seconds. Defaults to 1 / 60." } },
    "systems damping": {
      keys: { factor: "The share of the velocity that each frame keeps: above 0, at most 1." },
    },
    "systems ground_contact": {
      keys: { restitution: "The share of the approach speed that bounces back. Defaults to 0." },
    },
  }),
);
