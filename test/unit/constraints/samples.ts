import { SeededRandom } from "../../../src/math/random";

const TETRAHEDRON = [
  [0, 1, 2],
  [0, 3, 1],
  [1, 3, 2],
  [0, 2, 3],
];

/**
 * For each kind, keys that leave it far from satisfied. Every kind in the registry needs at least one sample
 * here: `every-kind.test.ts` then holds it to the laws that they all share.
 */
export const SAMPLES = [
  ...["particles", "bodies", "mixed"].flatMap((between) => {
    const anchors = (random) => ({ anchorA: random.vector(), anchorB: random.vector() });
    const offsets = between === "particles" ? () => ({}) : anchors;
    return [
      [between, "rod", (random) => ({ ...offsets(random), length: 1, damping: 0.3 })],
      [between, "rope", (random) => ({ ...offsets(random), length: 0.01 })],
      [between, "rope", (random) => ({ ...offsets(random), length: 0.01, compliance: 1e-3 })],
      [between, "spring", (random) => ({ ...offsets(random), length: 1, stiffness: 9, damping: 0.4 })],
      [between, "ball", anchors],
      [between, "ball", (random) => ({ ...anchors(random), compliance: 1e-3 })],
      [between, "weld", (random) => ({ ...anchors(random), stiffness: 0.7 })],
      [between, "hinge", anchors],
      [between, "slider", (random) => ({ ...anchors(random), axis: random.vector() })],
      [between, "slider", (random) => ({ ...anchors(random), axis: random.vector(), limit: [-0.2, 0.3] })],
    ];
  }),
  ...[
    ["weld", { compliance: 1e-3 }],
    ["hinge", { axis: [1, 2, 3], limit: [-10, 20] }],
    ["hinge", { limit: [30, 30] }],
    ["slider", { axis: [0, 0, 1], limit: [1, 1] }],
    ["cone", { axis: [3, 1, 2], angle: 5 }],
  ].map(([type, keys]) => [
    "bodies",
    type,
    (random) => ({ anchorA: random.vector(), restOrientation: random.quaternion(), ...keys }),
  ]),
  ["bodies", "ball", () => ({ anchorA: [9, 7, 8], anchorB: [-8, 9, 1], compliance: 1e-5 })],
  ...[false, true].map((rotation) => [
    "group",
    "shapeMatch",
    (random) => ({ particles: [0, 1, 2, 3, 4], rotation, rest: [0, 1, 2, 3, 4].map(() => random.vector()) }),
  ]),
  [
    "group",
    "shapeMatch",
    () => ({
      particles: [0, 1, 2],
      rotation: true,
      rest: [
        [0, 0],
        [1, 1],
        [3, 3],
      ],
    }),
  ],
  ["group", "volume", () => ({ particles: [0, 1, 2, 3, 4], pressure: 1.2, compliance: 1e-4 })],
  ["solid", "volume", () => ({ triangles: TETRAHEDRON, pressure: 0.8 })],
  ...[
    { minLength: 0.01, maxLength: 0.02, damping: 0.3 },
    { minLength: 9, compliance: 1e-3 },
  ].flatMap((range) => [
    ["particles", "rod", () => range],
    ["bodies", "rod", (random) => ({ anchorA: random.vector(), ...range })],
  ]),
  ...[
    { angle: 180 },
    { angle: 180, compliance: 1e-3 },
    { angle: 70 },
    { limit: [172, 175] },
    { limit: [3, 5], compliance: 1e-3 },
  ].map((keys) => ["group", "angle", () => ({ particles: [0, 1, 2], ...keys })]),
  ...["hinge", "slider"].map((type) => [
    "bodies",
    type,
    (random) => ({ anchorA: random.vector(), axis: random.vector(), motor: { speed: 2, maxForce: 5 } }),
  ]),
].map(([ends, type, keys], place) => ({ ends, type, keys, title: `${type} on ${ends} (${place})` }));

/** A scene of one sample among random nodes. With `pinned`, the solver may not move its first end. */
export function sceneOf({ ends, type, keys }, seed, { pinned = false, ...more } = {}) {
  const generator = new SeededRandom(seed);
  const number = () => 2 * generator.next() - 1;
  const dimension = (ends === "particles" || ends === "group") && seed % 2 === 0 ? 2 : 3;
  const random = {
    vector: () => Array.from({ length: dimension }, number),
    quaternion: () => Array.from({ length: 4 }, number),
  };
  const node = () => ({
    position: random.vector().map((part) => 2 * part),
    velocity: random.vector(),
    mass: 2 + number(),
  });
  const body = () => ({
    ...node(),
    orientation: random.quaternion(),
    angularVelocity: random.vector(),
    shape: { box: random.vector().map((part) => 2 + part) },
  });
  const particles = Array.from({ length: { particles: 2, bodies: 0, mixed: 1 }[ends] ?? 5 }, node);
  const bodies = Array.from({ length: { bodies: 2, mixed: 1 }[ends] ?? 0 }, body);
  if (pinned) Object.assign(particles[0] ?? bodies[0], particles[0] ? { pinned } : { motion: "static" });
  const pair = { particles: { a: 0, b: 1 }, bodies: { a: "B0", b: "B1" }, mixed: { a: 0, b: "B0" } }[ends];
  return {
    particles,
    ...(bodies.length > 0 && { bodies }),
    constraints: [{ type, ...pair, ...keys(random) }],
    ...more,
  };
}
