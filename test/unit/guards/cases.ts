import { readdirSync, readFileSync } from "node:fs";
import { parse } from "jsonc-parser";

// The lists are written out, as a hash stands for one fixed case. A test checks that they leave nothing out.
const METHODS = ["gauss-seidel", "jacobi", "jacobi-averaged"];
const ORDERS = ["input", "reverse", "alternating", "random", "colored", "from-pins"];
const MISTAKES = [
  "equal-split",
  "no-zero-check",
  "rope-as-rod",
  "single-pass",
  "stale-positions",
  "lost-updates",
  "explicit-euler",
  "reset-multiplier",
  "no-velocity-update",
  "no-spring-damping",
];

const FOLDER = "test/frozen/scenes";
const read = (name) => readFileSync(`${FOLDER}/${name}`, "utf8");
const frozen = (name) => parse(read(`${name}.scene.json`));
export const FILES = { "sheet.obj": read("sheet.obj") };

/** Linked particles that touch each other, a pin and the ground from the first frame on. */
const heap = {
  solver: { substeps: 2, passes: 3 },
  world: { collisions: true, ground: { y: 0, friction: 0.4, restitution: 0.5 } },
  particles: [
    { position: [0, 0.31], radius: 0.3, velocity: [1, -3] },
    { position: [1, 0.33], radius: 0.3, velocity: [0, -2], mass: 3 },
    { position: [0.45, 0.75], radius: 0.3, velocity: [0.2, -4], mass: 0.7 },
    { position: [1.55, 0.5], radius: 0.3, pinned: true },
    { position: [0.5, 1.4], radius: 0.35, velocity: [0, -6] },
  ],
  constraints: [
    { a: 0, b: 1, length: 0.9 },
    { a: 1, b: 4, compliance: 0.001, damping: 0.1 },
    { type: "rope", a: 2, b: 3, length: 1.1 },
    { type: "spring", a: 0, b: 4, stiffness: 40, damping: 0.6 },
  ],
};

/** Jointed bodies that land, one of which starts sunk in the ground. */
const landing = {
  solver: { substeps: 2, passes: 2 },
  world: { ground: { y: 0, friction: 0.6, restitution: 0.3 } },
  bodies: [
    { position: [0, 0.5, 0], shape: { box: [1, 1, 1] }, orientation: [0.1, 0.2, 0.05, 1], mass: 3 },
    { position: [1.5, 0.52, 0.1], shape: { sphere: 0.5 }, velocity: [1, -3, 0.5], mass: 0.7 },
    {
      position: [0, 1.2, 2],
      shape: { box: [0.6, 1, 0.7] },
      velocity: [0, -9, 0],
      angularVelocity: [1, 3, 2],
    },
  ],
  constraints: [
    { type: "ball", a: "B0", b: "B1", anchorA: [0.7, 0, 0] },
    { type: "rope", a: "B0", b: "B2", anchorB: [0, 0.3, 0], length: 1.9 },
    { type: "rod", a: "B1", b: "B2", compliance: 0.002, damping: 0.2, breakForce: 60 },
  ],
};

/** Every joint between bodies, with the limits that they have reached. */
const wrenched = frozen("body-joints");
wrenched.solver = { substeps: 2, passes: 2 };
wrenched.bodies.slice(1).forEach((body, place) => {
  body.mass = 0.7 + 0.6 * place;
  body.velocity = [9 - 4 * place, -14, 3];
  body.angularVelocity = [25, 7 * place, -30];
});
wrenched.constraints.at(-1).length = 3.5;

const coincident = {
  world: {},
  particles: [{ position: [0, 0], mass: 3 }, { position: [0, 0] }, { position: [1, 0] }],
  constraints: [
    { a: 0, b: 1, length: 1 },
    { a: 1, b: 2, length: 0.7 },
  ],
};

const MOVING = {
  links: frozen("links"),
  joints: frozen("joints"),
  "soft-plane": frozen("soft-plane"),
  "soft-cube": frozen("soft-cube"),
  wrenched,
  heap,
  landing,
};

/** With no world, and out of shape, so that the passes have work to do. */
function still({ world: _, ...scene }) {
  const push = (node, place) => ({
    ...node,
    position: node.position.map((value, axis) => value + ((7 * place + 3 * axis) % 5) / 10),
  });
  const lengths = (link) => (/rod|distance/.test(link.type ?? "rod") ? { length: 1.3, ...link } : link);
  return {
    ...scene,
    particles: scene.particles?.map(push),
    bodies: scene.bodies?.map(push),
    constraints: scene.constraints.map(lengths),
  };
}

const STILL = ["links", "joints", "soft-plane", "wrenched"].map((name) => [
  `still ${name}`,
  still(MOVING[name]),
]);
const SCENES = { ...MOVING, ...Object.fromEntries(STILL), events: frozen("events"), coincident };

export interface Case {
  name: string;
  text: string;
  format: "json" | "pwe";
  /** Frames, or the passes of a still solve. */
  ticks: number;
}

function caseOf(name, scene, solver, ticks): Case {
  const text = JSON.stringify({ ...scene, solver: { ...scene.solver, ...solver } });
  return { name: [name, ...Object.values(solver)].join(", "), text, format: "json", ticks };
}

const vary = (names, settings) =>
  names.flatMap((name) =>
    settings.map((each) => caseOf(name, SCENES[name], each, name === "events" ? 22 : 4)),
  );

/** Every factor differs from 1 and from a power of 2, so that the order of a product shows in its rounding. */
function softened(name, label, keys): Case {
  const { particles, constraints } = SCENES[name];
  const soften = ({ stiffness, compliance: _, ...rest }) =>
    rest.type === "spring" || rest.type === "shapeMatch" || rest.frequency
      ? { ...rest, stiffness }
      : { ...rest, ...keys };
  const scene = {
    ...SCENES[name],
    particles: particles.map(({ inverseMass: _, ...rest }, place) => ({ ...rest, mass: 0.7 + 0.6 * place })),
    constraints: constraints.map(soften),
  };
  return caseOf(`${name} with ${label}`, scene, { omega: 1.1 }, 4);
}

const RODS_AND_ROPES = {
  world: { drag: 0.4 },
  builders: [{ type: "chain", id: "it", from: [0, 0], to: [3, 0.5], links: 3, endMass: 7 }],
  particles: [{ id: "bob", position: [3.2, -0.4], velocity: [1, -6], mass: 0.7 }],
  constraints: [
    { type: "rope", a: "it[3]", b: "bob", length: 1 },
    { type: "rod", a: "it[1]", b: "bob", compliance: 3e-3, damping: 0.1 },
    { type: "spring", a: "it[2]", b: "bob", stiffness: 13 },
  ],
};

/** Hashed after every work item. */
export const CASES: Case[] = [
  ...readdirSync(FOLDER)
    .filter((name) => /\.(scene\.json|pwe)$/.test(name))
    .map((name): Case => ({
      name,
      text: read(name),
      format: name.endsWith(".pwe") ? "pwe" : "json",
      ticks: 3,
    })),
  ...vary(
    Object.keys(SCENES),
    METHODS.map((method) => ({ method })),
  ),
  ...vary(
    ["heap", "wrenched", "soft-plane", "still joints"],
    METHODS.map((method) => ({ method, omega: 0.7 })),
  ),
  ...vary(
    ["links", "events", "heap", "still wrenched"],
    ORDERS.map((order) => ({ order })),
  ),
  ...vary(
    ["links"],
    ORDERS.map((order) => ({ order, method: "jacobi" })),
  ),
  ...vary(
    ["links", "joints", "soft-plane", "wrenched", "heap", "still links"],
    MISTAKES.map((mistake) => ({ mistakes: [mistake] })),
  ),
  ...vary(
    ["heap"],
    MISTAKES.map((mistake) => ({ method: "jacobi-averaged", mistakes: [mistake] })),
  ),
  ...["links", "joints", "soft-plane", "wrenched", "heap"].flatMap((name) => [
    softened(name, "stiffness", { stiffness: 0.6 }),
    softened(name, "compliance", { compliance: 3e-4 }),
  ]),
  ...[{}, { warmStart: 0.6, baumgarte: 0.3, omega: 0.9, order: "random" }].map((settings) =>
    caseOf("rods and ropes", RODS_AND_ROPES, { method: "impulses", ...settings }, 6),
  ),
  ...["impulses", "soft-step"].flatMap((method) => [
    caseOf("wrenched", SCENES.wrenched, { method, passes: 2 }, 3),
    caseOf("landing", landing, { method, passes: 2 }, 6),
  ]),
  caseOf("rods and ropes", RODS_AND_ROPES, { method: "soft-step", hertz: 11, warmStart: 0.6, omega: 0.9 }, 6),
  ...[
    { method: "direct" },
    { method: "avbd" },
    { warmStart: 0.5 },
    { method: "jacobi-averaged", chebyshev: "auto", passes: 4 },
  ].flatMap((solver) => [
    caseOf("rods and ropes", RODS_AND_ROPES, solver, 6),
    caseOf("wrenched", SCENES.wrenched, { passes: 2, ...solver }, 3),
    caseOf("landing", landing, { passes: 2, ...solver }, 6),
  ]),
  ...["impulses", "soft-step", "direct", "avbd", "jacobi-averaged"].flatMap((method) =>
    ["bends-and-drives", "collisions-all"].map((name) => caseOf(name, frozen(name), { method }, 4)),
  ),
  caseOf("collisions-all", frozen("collisions-all"), { contactOrder: "first" }, 4),
  ...vary(["links"], [{ mistakes: ["half-at-pin"] }]),
  ...vary(["coincident"], [{ mistakes: ["no-zero-check"] }]),
  caseOf("links with all mistakes", { ...SCENES.links, solver: { mistakes: MISTAKES } }, {}, 4),
];

const cloth = (keys) => [{ type: "cloth", id: "it", columns: 8, rows: 8, pin: "top", shear: true, ...keys }];
const chain = (link) => [{ type: "chain", id: "it", from: [0, 0], to: [9, 1], links: 120, length: 7, link }];

/** Large enough for the kernel, and hashed after every frame. */
export const LARGE_CASES = [
  caseOf("cloth", { world: { gravity: [3, -9] }, builders: cloth({}) }, { passes: 10 }, 16),
  caseOf(
    "soft cloth",
    { world: {}, builders: cloth({ link: { compliance: 1e-4 } }) },
    { order: "colored" },
    16,
  ),
  caseOf(
    "heavy cloth",
    { world: {}, builders: cloth({ mass: 0.7, link: { stiffness: 0.6 } }) },
    { omega: 1.1 },
    16,
  ),
  caseOf("long rope", { world: {}, builders: chain({ type: "rope" }) }, { omega: 1.3, passes: 12 }, 16),
];
