export const EXCEPTION_FILTERS = {
  nan: {
    label: "A value turns NaN or infinite",
    description: "Stops before the first operation that does it, and names the likely cause.",
    default: true,
  },
  diverged: {
    label: "The solve diverges",
    description: "Stops before a coordinate goes beyond 1e9 times the scene's size.",
    default: true,
  },
  rope: {
    label: "A rope turns slack or taut",
    description:
      "Stops after the passes of a substep, or a pass of a still solve, that changed a rope's state.",
    default: false,
  },
  degenerate: {
    label: "A constraint is skipped as degenerate",
    description: "Stops before a constraint whose ends are both pinned, or at one point.",
    default: false,
  },
  break: {
    label: "A constraint breaks",
    description: "Stops just after a force has passed its breakForce.",
    default: false,
  },
} as const;

export type ExceptionFilter = keyof typeof EXCEPTION_FILTERS;

export const FILTER_NAMES = Object.keys(EXCEPTION_FILTERS) as ExceptionFilter[];
