// For each cause that shows in motion or in a shape: scenes that earn it, each with a near twin that does not.
import { chain, free, pin } from "./scenes";

const link = (a, b, keys = {}) => ({ a, b, ...keys });
const FINE = { passes: 2, substeps: 20 };

const yanked = (frames) => ({
  ...chain({ to: [0, -2], mass: 0.05 }, { passes: 30 }, { drag: 1 }),
  events: [{ frame: 30, move: "chain[0]", to: [10, 0], frames }],
});
const struck = (impulse) => ({
  ...chain({ to: [0, -3], links: 6 }, {}, { drag: 1 }),
  events: [{ frame: 20, impulse: [impulse, 0], on: "chain[6]" }],
});
const swung = (to) => chain({ to, links: 4, endMass: 3 }, {}, { drag: 0.1 });
const triangle = (height) => ({
  solver: { passes: 2 },
  world: { drag: 0.3, ground: { friction: 0.8 } },
  particles: [free(0, height), free(1, height + 0.2), free(0.5, height + 0.9)],
  constraints: [link(0, 1), link(1, 2), link(2, 0)],
});

const launched = (y) => ({
  world: { drag: 0.3 },
  particles: [pin(0, 0), free(0.1, y)],
  constraints: [link(0, 1, { type: "rope", length: 1 })],
});
const buried = (y) => chain({ to: [0.5, -2], links: 5 }, FINE, { drag: 0.3, ground: { y } });

const draped = (keys, world = {}) => ({
  ...chain(
    { from: [-2.25, 1], to: [2.25, 1], links: 9, pin: "none", radius: 0.3, ...keys },
    { passes: 4, substeps: 4 },
    { drag: 0.5, collisions: true, ...world },
  ),
  particles: [{ id: "post", ...pin(0, 0), radius: 0.15 }],
});
const overBlock = (world) => ({
  ...chain(
    { from: [1.2, 1], to: [2.8, 1], radius: 0.05, pin: "none" },
    {},
    { drag: 0.5, collisions: true, ...world },
  ),
  bodies: [{ id: "block", position: [2, 0, 0], motion: "static", shape: { box: [2, 0.5, 2] } }],
});
const netted = (radius, speed = 0) => ({
  ...chain(
    { to: [3, 0], length: 3.2, pin: "both", radius },
    { passes: 10 },
    { drag: 0.5, collisions: true, ground: { y: -3 } },
  ),
  particles: [{ id: "ball", ...free(1.35, 1.1, { radius: 0.08, velocity: [0, -speed] }) }],
});
const walled = (speed) => ({
  world: { ground: { friction: 0.5 }, collisions: true, drag: 0.5 },
  particles: [
    ...[0, 1, 2].map((i) => ({ ...pin(2, 0.1 + 0.2 * i), radius: 0.1 })),
    free(0, 0.12, { radius: 0.1, velocity: [speed, 0] }),
  ],
});
const piled = (collisions) => ({
  world: { ground: {}, collisions },
  particles: [free(0, 0.25, { radius: 0.25 }), free(0, 0.75, { radius: 0.25 })],
});
const brittle = (breakForce, passes) =>
  chain({ to: [0, -3], link: { breakForce } }, { passes }, { drag: 0.3, ground: { y: -8, friction: 0.6 } });
const sloped = (friction) => ({
  world: { gravity: [3, -9], ground: { friction } },
  particles: [free(0, 0.5, { radius: 0.5 })],
});

const beads = (radius) =>
  chain(
    { to: [50, 0], links: 5, radius, pin: "none" },
    { passes: 2 },
    { gravity: [0, 0], collisions: true, drag: 0.6 },
  );

const pendulum = (substeps) => ({
  solver: { passes: 2, substeps },
  world: { gravity: [0, 1000] },
  particles: [pin(0, 0), free(-200, 300)],
  constraints: [link(0, 1)],
});
const shaken = (passes) => ({
  solver: { passes },
  world: {},
  builders: [{ type: "cloth", columns: 8, rows: 8, spacing: 0.001, shear: true }],
});

const tug = (method) => ({
  solver: { passes: 2, method },
  world: { gravity: [0, 0] },
  particles: [pin(0, 0), free(200, 0), pin(400, 0)],
  constraints: [link(0, 1, { length: 100, stiffness: 0.5 }), link(1, 2, { length: 100, stiffness: 0.5 })],
});
const tetrahedron = (substeps) => ({
  solver: { passes: 1, substeps },
  world: { drag: 0.6, ground: {} },
  particles: [
    [0, 0.5, 0],
    [1, 0.7, 0],
    [0.4, 0.6, 0.9],
    [0.5, 1.4, 0.3],
  ].map((position) => ({ position })),
  constraints: [link(1, 0), link(2, 0), link(2, 1), link(3, 0), link(3, 1), link(3, 2)],
});

const block = (shear) => ({
  solver: { passes: 2, substeps: 4 },
  world: { ground: { friction: 0.5 }, drag: 0.3 },
  builders: [{ type: "lattice", nx: 2, ny: 2, nz: 2, spacing: 0.5, origin: [0, 1, 0], shear }],
  events: [{ frame: 1, impulse: [0.4, 0, 0.2], on: "lattice[7]" }],
});
const square = (...diagonals) => ({
  solver: { passes: 4, substeps: 4 },
  world: { gravity: [0, 800], drag: 0.2, ground: { y: 400, friction: 0.3 } },
  particles: [free(100, 200), free(180, 210), free(170, 290), free(90, 280)],
  constraints: [link(0, 1), link(1, 2), link(2, 3), link(3, 0), ...diagonals],
});
/** Each particle is tied to the next two. With a `depth`, every other one is that much lower, which makes a truss. */
const beam = (depth) => ({
  solver: FINE,
  world: { drag: 1 },
  particles: [0, 1, 2, 3, 4].map((i) => (i < 2 ? pin : free)(i / 10, -depth * (i % 2))),
  constraints: [link(1, 2), link(2, 3), link(3, 4), link(0, 2), link(1, 3), link(2, 4)],
});

const arm = (substeps) => ({
  solver: { passes: 1, substeps },
  world: { drag: 2 },
  bodies: [0, 1, 2, 3].map((i) => ({
    id: `b${i}`,
    position: [0.3 * i, 0, 0],
    shape: { box: [0.3, 0.12, 0.12] },
    motion: i === 0 ? "static" : "dynamic",
  })),
  constraints: [0, 1, 2].map((i) =>
    link(`b${i}`, `b${i + 1}`, { type: "hinge", anchorA: [0.15, 0, 0], limit: [-10, 10] }),
  ),
});
const rail = (mass) => ({
  solver: { passes: 4 },
  world: { drag: 1 },
  particles: [pin(0, 0), free(0, -0.6), free(0, -1.6, { mass })],
  constraints: [link(0, 1, { type: "slider", axis: [0, -1], limit: [0, 0.6] }), link(1, 2)],
});
const stack = (mass, passes = 8) => ({
  solver: { passes },
  world: { ground: {}, collisions: true },
  particles: [free(0, 0.1, { radius: 0.1 }), free(0, 0.3, { radius: 0.1, mass })],
});
const tower = (passes) => ({
  solver: { passes },
  world: { ground: {}, collisions: true, drag: 1 },
  particles: [0, 1, 2, 3, 4, 5].map((i) => free(0, 0.05 + 0.1 * i, { radius: 0.05 })),
});

/** The cause that the report opens with, a name, words that the report must have, the scene and its twin. */
export const TROUBLES = [
  ["motion", "a yanked pin", /he moving pin chain\[0\] loads/, yanked(10), yanked(400)],
  ["motion", "a blow", /he impulse on chain\[6\] loads/, struck(150), struck(5)],
  ["motion", "a swing", /A swing loads/, swung([0.1, 0.8]), swung([0.2, -0.8])],
  ["motion", "a landing", /A landing loads/, triangle(12), triangle(0.05)],
  ["start-error", "a rope that starts too long", /c0 is 50.3% too long/, launched(-1.5), launched(-0.99)],
  ["start-error", "a chain that starts in the ground", /1 deep in the ground/, buried(-1), buried(-2.2)],
  [
    "unheld",
    "no pin",
    /Nothing holds chain\[0\] and 10 others/,
    chain({ pin: "none" }, FINE),
    chain({}, FINE),
  ],
  [
    "unheld",
    "a rope off its post",
    /slip off post/,
    draped({ endMass: 9 }),
    draped({ endMass: 9 }, { ground: { y: -3 } }),
  ],
  [
    "unheld",
    "a post between two beads",
    /post slips between chain\[4\] and chain\[5\]/,
    draped({ radius: 0.03 }, { ground: { y: -3 } }),
    draped({}, { ground: { y: -3 } }),
  ],
  [
    "unheld",
    "a rope through a box",
    /a body touches only the ground/,
    overBlock({}),
    overBlock({ ground: { y: 0.25 } }),
  ],
  [
    "unheld",
    "a ball through a net",
    /ball goes between chain\[4\] and chain\[5\]/,
    netted(0.04),
    netted(0.19),
  ],
  ["unheld", "a fast ball", /meet too fast/, netted(0.19, 150), netted(0.19, 1)],
  ["unheld", "a ball through a wall", /P3 goes through P0/, walled(50), walled(6)],
  ["unheld", "a pile without collisions", /"collisions" is off/, piled(false), piled(true)],
  [
    "unheld",
    "a chain too weak for its weight",
    /would bear 98.1, and its "breakForce" is 90/,
    brittle(90, 16),
    brittle(130, 16),
  ],
  [
    "too-few-passes",
    "a chain that only the solver breaks",
    /With 16 passes nothing breaks/,
    brittle(130, 4),
    brittle(130, 16),
  ],
  ["unheld", "a slope", /P0 slides for ever/, sloped(0.1), sloped(0.9)],
  ["contact-conflict", "fat beads", /need 30 between their centres.* reach only 20/, beads(15), beads(9)],
  [
    "energy-loss",
    "a pendulum",
    /Only 58.9% of the motion's energy is left after 10 s/,
    pendulum(1),
    pendulum(20),
  ],
  ["energy-gain", "a fine cloth", /blows up|gains energy/, shaken(1), shaken(2)],
  [
    "order-bias",
    "a tug of war",
    /\(233.3, 0\), and at \(166.7, 0\)/,
    tug("gauss-seidel"),
    tug("jacobi-averaged"),
  ],
  ["order-bias", "a tetrahedron", /turns 7\.\d+° in 90 s, and -7\.\d+°/, tetrahedron(1), tetrahedron(8)],
  ["floppy", "a block", /0% of its volume/, block(false), block(true)],
  ["floppy", "a square", /0% of its area/, square(), square(link(0, 2), link(1, 3))],
  ["floppy", "a beam", /skip a particle/, beam(0), beam(0.15)],
  ["limit", "hinges", /c0 stands at -31° against a limit of -10°/, arm(1), arm(16)],
  ["limit", "a slider", /c0 stands at 0\.6\d+ against a limit of 0\.6/, rail(40), rail(0.5)],
  ["mass-ratio", "a stack", /P1 is 1000 times as heavy as P0/, stack(1000), stack(1)],
  ["too-few-passes", "a tower", /deep in/, tower(1), tower(60)],
];
