import { writeScene } from "../formats/json/write";

/** A small scene that tests one thing. */
export interface Probe {
  readonly name: string;
  readonly title: string;
  /** What a right solver does. */
  readonly rule: string;
  readonly scene: string;
}

function probe(name: string, title: string, rule: string, scene: Record<string, unknown>): Probe {
  return { name, title, rule, scene: writeScene({ title, description: rule, ...scene }) };
}

const ONE_PASS = { passes: 1 };
const link = (type: string, a: number, b: number, length: number): object => ({
  type,
  a: `P${a}`,
  b: `P${b}`,
  length,
});

/** In the order in which a first solver is best built up. All are flat, so that a 2D solver can pass. */
export const PROBES: readonly Probe[] = [
  probe("rod", "Two free rods", "A stretched rod pulls its ends in and a squeezed one pushes them out.", {
    solver: ONE_PASS,
    particles: [{ position: [0, 0] }, { position: [3, 4] }, { position: [5, 1] }, { position: [5, 2] }],
    constraints: [link("rod", 0, 1, 3), link("rod", 2, 3, 2)],
  }),
  probe("pin", "A pin", "A pin has w = 0 and stays put, so the other end takes the whole correction.", {
    solver: ONE_PASS,
    particles: [
      { position: [0, 0], pinned: true },
      { position: [3, -4] },
      { position: [5, -2] },
      { position: [5, 0], pinned: true },
    ],
    constraints: [link("rod", 0, 1, 2.5), link("rod", 2, 3, 1.5)],
  }),
  probe("masses", "Unequal masses", "Each end takes the share w / (wA + wB): the light end moves further.", {
    solver: ONE_PASS,
    particles: [
      { position: [0, 0], mass: 4 },
      { position: [6, 8], mass: 1 },
    ],
    constraints: [link("rod", 0, 1, 5)],
  }),
  probe("two-pins", "Two pins", "With both ends pinned, nothing can move: the rod is skipped.", {
    solver: ONE_PASS,
    particles: [
      { position: [0, 0], pinned: true },
      { position: [3, 0], pinned: true },
      { position: [0, -1] },
      { position: [3, -1] },
    ],
    constraints: [link("rod", 0, 1, 2), link("rod", 2, 3, 2)],
  }),
  probe("coincident", "Coincident points", "Ends in one place give no direction: the rod is skipped.", {
    solver: ONE_PASS,
    particles: [{ position: [1, 1] }, { position: [1, 1] }, { position: [0, 0] }, { position: [2, 0] }],
    constraints: [link("rod", 0, 1, 1), link("rod", 2, 3, 1)],
  }),
  probe("rope", "A slack rope", "A slack rope does nothing, and a taut one pulls like a rod.", {
    solver: ONE_PASS,
    particles: [{ position: [0, 0] }, { position: [1, 0] }, { position: [0, -1] }, { position: [4, -1] }],
    constraints: [link("rope", 0, 1, 2), link("rope", 2, 3, 2)],
  }),
  probe("chain", "A chain", "In input order, each rod sees the corrections of the rods before it.", {
    solver: { passes: 4 },
    particles: [
      [0, 0],
      [2, 0],
      [4, 1],
      [5, 3],
      [7, 3],
      [9, 2],
    ].map((position) => ({ position })),
    constraints: [0, 1, 2, 3, 4].map((a) => link("rod", a, a + 1, 1)),
  }),
  probe("spring", "A damped spring", "The force on a lies along the spring: Hooke's law plus damping.", {
    world: { gravity: [0, 0] },
    particles: [
      { position: [0, 0], velocity: [-1, 0] },
      { position: [3, 4], velocity: [2, 1], mass: 2 },
    ],
    constraints: [{ ...link("spring", 0, 1, 4), stiffness: 10, damping: 2 }],
  }),
  probe("flat-spring", "A spring squeezed flat", "Ends in one place give no direction: the force is zero.", {
    particles: [{ position: [1, 1] }, { position: [1, 1] }, { position: [0, 0] }, { position: [2, 0] }],
    constraints: [0, 2].map((a) => ({ ...link("spring", a, a + 1, 1), stiffness: 10 })),
  }),
];
