/** The most that a scene may ask for. Past one of these the reader refuses before it allocates. */
export const LIMITS = {
  /** Of a scene, a joint file or a mesh. */
  characters: 100_000_000,
  nesting: 64,
  particles: 5_000_000,
  constraints: 10_000_000,
  /** Of pairs that touch in one substep. Only a run can count them. */
  contacts: 100_000_000,
  /** Of particles, bodies and constraints together under `"collisions": "all"`, so that a contact's id fits a double. */
  colliders: 2_000_000,
  passes: 1_000_000,
  substeps: 100_000,
  frame: 1_000_000_000,
  /** Of a vector's component: beyond it a double cannot resolve a length of 1. */
  coordinate: 1e15,
  /** The solver divides by the square of a substep's length, which must not round to 0. */
  leastDt: 1e-15,
  /** Of a polygon. */
  corners: 256,
  variants: 4,
  plots: 16,
  /** Of each severity. The rest are counted. */
  diagnostics: 200,
} as const;

/** The newest version of the scene format that this reader knows. */
export const VERSION = 1;
