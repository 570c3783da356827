export const ORDERS = ["input", "reverse", "alternating", "random", "colored", "from-pins"] as const;
export type OrderName = (typeof ORDERS)[number];

export const MISTAKES = [
  "equal-split",
  "half-at-pin",
  "no-zero-check",
  "rope-as-rod",
  "single-pass",
  "stale-positions",
  "lost-updates",
  "explicit-euler",
  "reset-multiplier",
  "no-velocity-update",
  "no-spring-damping",
] as const;
export type Mistake = (typeof MISTAKES)[number];
