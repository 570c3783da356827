import { inFreshProcess } from "../lib/fresh-process.mjs";
import { collect, inTurn, megabytes, milliseconds, repeat } from "../lib/measure.mjs";
import { atMost, table } from "../lib/report.mjs";
import { modelOf, product } from "../lib/scenes.mjs";

const { Solver, startOfFrame } = product;
const ALL = { collisions: "all" };

const cloth =
  (solver, world = {}, pin = "top") =>
  (count) => {
    const side = Math.round(Math.sqrt(count));
    return {
      solver,
      world,
      builders: [{ type: "cloth", columns: side, rows: side, pin, radius: 0.3 }],
    };
  };
const chain = (solver) => (count) => ({
  solver,
  world: {},
  builders: [{ type: "chain", from: [0, 0], to: [count, 0], links: count }],
});

/** Columns of two things each, on the ground or on one slab that is as wide as them all. */
const yard = (shape, onSlab) => (count) => {
  const side = Math.ceil(Math.sqrt(count / 2));
  const bodies = Array.from({ length: count }, (_, i) => ({
    position: [1.5 * ((i >> 1) % side), 0.5 + (i % 2), 1.5 * Math.floor((i >> 1) / side)],
    shape,
    friction: 0.5,
  }));
  const slab = {
    position: [0, -2 * side, 0],
    shape: { box: [4 * side, 4 * side, 4 * side] },
    motion: "static",
  };
  return { world: onSlab ? ALL : { ...ALL, ground: {} }, bodies: onSlab ? [...bodies, slab] : bodies };
};

const METHODS = ["gauss-seidel", "jacobi", "jacobi-averaged", "impulses", "soft-step", "avbd"];
/** The title, the scene, its smaller size, and whether only the search for contacts is timed. */
const CASES = [
  ...METHODS.map((method) => [
    `A cloth under ${method}`,
    cloth({ method, omega: method === "jacobi" ? 0.4 : 1 }),
    method === "avbd" ? 1000 : 10_000,
  ]),
  ["A cloth that collides", cloth({}, ALL), 2000],
  ["Boxes that collide", yard({ box: [1, 1, 1] }, false), 400],
  ["Finding the contacts of balls", yard({ sphere: 0.5 }, false), 3000, true],
  ["Finding those of boxes on one huge box", yard({ box: [1, 1, 1] }, true), 500, true],
  ["A chain under direct", chain({ method: "direct", passes: 3 }), 200],
  ["A cloth under direct", cloth({ method: "direct", passes: 3 }, {}, "corners"), 100],
];

/** Makes a case's scene at a multiple of its size, and returns one piece of work on it. */
function workOn(place, factor) {
  const [, sceneOf, count, findsOnly] = CASES[place];
  const solver = new Solver(modelOf(sceneOf(factor * count)));
  return () => {
    if (!findsOnly) return solver.advance(startOfFrame(solver.at.frame + 1));
    // With the last search forgotten, as if everything had moved.
    solver.contacts.pairs = undefined;
    solver.contacts.find(solver.schedule);
  };
}

/** Ten small scenes take turns with one large one, so that all are at the same frame. */
export function measureTime(place) {
  const [small, large] = [Array.from({ length: 10 }, () => workOn(place, 1)), workOn(place, 10)];
  const [ten, one] = inTurn([() => small.forEach((work) => work()), large]);
  return [ten / 10, (10 * one) / ten];
}

export function measureMemory(place, factor) {
  // Small, so that it leaves no room behind for the scene to move into.
  repeat(10, () => repeat(12, workOn(place, 0.1)));
  const before = megabytes();
  const work = workOn(place, factor);
  repeat(3, work);
  const memory = megabytes() - before;
  work();
  return memory;
}

/** A frame's share of the time that it stands for. */
export function measureRope(dimension) {
  const post =
    dimension === 2
      ? { shape: { circle: 0.3 } }
      : { shape: { capsule: [0.3, 2] }, orientation: [1, 0, 0, 1] };
  const solver = new Solver(
    modelOf({
      dimension,
      solver: { passes: 4, substeps: 10 },
      world: { ...ALL, drag: 0.5 },
      builders: [{ type: "chain", from: [0, 0], to: [4, 0], links: 200, radius: 0.01 }],
      bodies: [{ position: [1.1, -0.7], motion: "static", friction: 0.3, ...post }],
    }),
  );
  return milliseconds(() => solver.advance(startOfFrame(300))) / 5000;
}

export default async function growth() {
  const rows = await collect(CASES.length, async (place) => {
    const measure = (name, ...rest) => inFreshProcess(import.meta.url, name, place, ...rest);
    const [small, large] = await collect(2, (i) => measure("measureMemory", 10 ** i));
    return [CASES[place][0], ...(await measure("measureTime")), large / small];
  });
  table([["Work", "ms", "ten times the scene: time", "memory"], ...rows]);
  const linear = rows.filter(([title]) => !title.endsWith("direct"));
  const ropes = await collect(2, (i) => inFreshProcess(import.meta.url, "measureRope", 2 + i));
  return [
    ...["time", "memory"].map((what, i) =>
      atMost(
        `Ten times the scene, at worst: ${what}`,
        Math.max(...linear.map((row) => row[2 + i])),
        12,
        "times",
      ),
    ),
    ...ropes.map((share, i) =>
      atMost(`A rope of 200 links over a post, in ${2 + i}D`, share, 1, "of real time"),
    ),
  ];
}
