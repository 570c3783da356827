// No mass, length or factor here is 0 or 1, and nothing lies along an axis: a wrong formula must give a wrong value.

const particles = [
  { id: "pin", position: [0.1, 0.3, -0.2], pinned: true },
  { id: "p", position: [1.3, 0.2, 0.4], mass: 0.7, velocity: [2, -1, 3] },
  { id: "q", position: [1.1, 1.6, -0.3], mass: 2.3, velocity: [-3, 2, 1] },
  { id: "r", position: [-0.2, 1.2, 1.5], mass: 1.6, velocity: [1, 4, -2] },
];

const body = (id, position, shape, mass, [x, y, z]) => ({
  id,
  position,
  shape,
  mass,
  orientation: [x / 20, z / 30, y / 40, 1],
  velocity: [y, z, x],
  angularVelocity: [3 * x, 3 * y, 3 * z],
});

const bodies = [
  { id: "wall", position: [-1.5, 0.2, 0.3], orientation: [0.1, 0.3, -0.2, 1], motion: "static" },
  body("box", [0.4, 0.45, 0.2], { box: [0.9, 1.3, 0.7] }, 1.7, [3, -5, 2]),
  body("ball", [1.9, 0.55, -0.4], { sphere: 0.6 }, 0.8, [-4, -2, 6]),
];

const flat = (node) => ({
  ...node,
  position: node.position.slice(0, 2),
  velocity: node.velocity?.slice(0, 2),
});
const between = (pairs, ...constraints) =>
  constraints.flatMap((constraint) => pairs.map(([a, b]) => ({ ...constraint, a, b })));

const anchors = { anchorA: [0.5, 0.2, -0.3], anchorB: [-0.4, 0.3, 0.1] };
const axis = [0.3, 0.9, 0.4];
const ids = particles.map(({ id }) => id);
const outline = ["pin", "p", "q", "r"];
const rest = [
  [0, 0, 0],
  [1.2, 0.1, 0],
  [0.9, 1.1, 0.3],
  [0.2, 0.8, 1.1],
];
const triangles = [
  ["pin", "q", "p"],
  ["pin", "p", "r"],
  ["p", "q", "r"],
  ["q", "pin", "r"],
];

const springs = ["axial", "full"].map((dampingMode) => ({
  type: "spring",
  length: 0.8,
  stiffness: 13,
  damping: 0.6,
  dampingMode,
}));
const links = (soft) => [
  { type: "rod", length: 1.2, ...soft },
  { type: "rope", length: 1.15, ...soft },
  ...springs,
];

/** `soft` holds the keys that make a constraint give way. */
export function scenesWith(soft) {
  const withBodies = (...constraints) => ({
    world: {},
    particles,
    bodies,
    constraints: between(
      [
        ["box", "ball"],
        ["wall", "box"],
        ["ball", "wall"],
        ["p", "box"],
      ],
      ...constraints.map((constraint) => ({ ...anchors, ...constraint })),
    ),
  });
  const ofParticles = between(
    [
      ["pin", "p"],
      ["p", "q"],
    ],
    ...links(soft),
    { type: "ball", ...anchors, ...soft },
    { type: "hinge", ...soft },
    { type: "weld", anchorB: anchors.anchorB, ...soft },
    { type: "slider", axis, ...soft },
    { type: "slider", axis, limit: [0.2, 0.3], ...anchors, ...soft },
  );
  const shapes = (rest) =>
    [false, true].map((rotation) => ({ type: "shapeMatch", particles: ids, rest, rotation, stiffness: 0.3 }));
  const area = { type: "volume", particles: outline, rest: 1.4, pressure: 1.2, ...soft };
  return {
    particles: { world: {}, particles, constraints: ofParticles },
    links: {
      world: {},
      particles,
      constraints: ofParticles.filter(({ type }) => /rod|rope|spring/.test(type)),
    },
    still: { particles, constraints: ofParticles },
    solid: {
      world: {},
      particles,
      constraints: [{ ...area, particles: undefined, triangles }, ...shapes(rest)],
    },
    plane: {
      world: {},
      particles: particles.map(flat),
      constraints: [area, ...shapes(rest.map((point) => point.slice(0, 2)))],
    },
    ...Object.fromEntries(
      [particles, particles.map(flat)].flatMap((nodes, isFlat) =>
        [{ angle: 180 }, { angle: 70 }, { limit: [10, 20] }, { limit: [170, 180] }, { angle: 0 }].map(
          (keys, place) => [
            `angles ${isFlat} ${place}`,
            {
              world: {},
              particles: nodes,
              constraints: [
                ["pin", "p", "q"],
                ["r", "q", "p"],
              ].map((ends) => ({ type: "angle", particles: ends, ...keys, ...soft })),
            },
          ],
        ),
      ),
    ),
    ranges: {
      world: {},
      particles,
      constraints: between(
        [
          ["pin", "p"],
          ["p", "q"],
        ],
        { minLength: 0.2, maxLength: 0.4, ...soft },
        { minLength: 2, ...soft },
      ),
    },
    "body ranges": withBodies({ minLength: 0.2, maxLength: 0.4, ...soft }),
    motors: withBodies(
      ...["hinge", "slider"].flatMap((type) =>
        [{ speed: 3 }, { speed: -2, maxForce: 40 }].map((motor) => ({ type, axis, motor, ...soft })),
      ),
    ),
    "body links": withBodies(...links(soft), { type: "ball", ...soft }),
    hinges: withBodies({ type: "hinge", axis, ...soft }, { type: "hinge", axis, limit: [-1, 2], ...soft }),
    cones: withBodies({ type: "cone", axis, angle: 3, ...soft }, { type: "weld", ...soft }),
    sliders: withBodies(
      { type: "slider", axis, ...soft },
      { type: "slider", axis, limit: [0.2, 0.3], ...soft },
    ),
  };
}

const spheres = (up) => [
  { id: "p", position: [4, 0.4 * up, 0.1], radius: 0.3, mass: 0.7, velocity: [1, -9 * up, 0] },
  { id: "q", position: [4.2, 0.85 * up, 0.2], radius: 0.25, mass: 2.3, velocity: [0, -14 * up, 1] },
];

export const CONTACT_SCENES = {
  contacts: {
    world: { collisions: true, ground: { y: 0.05, friction: 0.4 } },
    particles: spheres(1),
    bodies: bodies.slice(1),
  },
  "contacts with y down": {
    world: { gravity: [0, 9], collisions: true, ground: { y: -0.05 } },
    particles: spheres(-1),
    bodies: [body("box", [0.4, -0.7, 0.2], { box: [0.9, 1.3, 0.7] }, 1.7, [3, -5, 12])],
  },
  "all colliding": {
    world: { collisions: "all", ground: { y: 0.05, friction: 0.4 } },
    particles: [
      ...spheres(1),
      { id: "near", position: [0.4, 1.2, 0.2], radius: 0.2, mass: 1.2, velocity: [0, -3, 0], friction: 0.7 },
      {
        id: "left",
        position: [1.9, 1.15, -1.5],
        radius: 0.1,
        mass: 0.6,
        velocity: [0, -2, 0],
        friction: 0.2,
      },
      { id: "right", position: [1.8, 1.2, 1], radius: 0.1, mass: 0.9, velocity: [0, -2, 0] },
    ],
    bodies: [
      ...bodies.slice(1),
      body("crate", [-0.35, 0.5, 0.1], { box: [0.8, 0.7, 0.9] }, 1.1, [1, 2, -1]),
      body("pill", [3.4, 0.3, 0.1], { capsule: [0.35, 0.8] }, 1.3, [2, 0, 1]),
    ],
    constraints: [{ a: "left", b: "right" }],
  },
  coincident: {
    world: { gravity: [0, 0] },
    particles: ids.map((id, place) => ({ id, position: [place >> 1, 0.3] })),
    constraints: [
      { type: "rod", a: "pin", b: "p", length: 1.2 },
      { ...springs[0], a: "q", b: "r" },
    ],
  },
};

/** Nothing here damps, rubs or breaks, so each phase does only what its formula says. */
export const FLIGHT = {
  world: { gravity: [0.7, -9, 0.4], drag: 0.8 },
  particles,
  constraints: [
    ...between([["pin", "p"]], { type: "rod", length: 1.1 }),
    ...between([["p", "q"]], ...springs),
  ],
};
