import assert from "node:assert/strict";
import { jolt, joltBoxes } from "../engines/jolt.mjs";
import { matter, matterBare } from "../engines/matter.mjs";
import { plainLoop } from "../engines/plain-loop.mjs";
import { planckChain } from "../engines/planck.mjs";
import { rapier } from "../engines/rapier.mjs";
import { tautline, withoutKernel } from "../engines/tautline.mjs";
import { bytesAllocated, inTurn, median, repeat } from "../lib/measure.mjs";
import { atLeast, atMost, figure, table } from "../lib/report.mjs";
import {
  BOX,
  FREE_RUNS,
  PASSES,
  boxChain,
  chain,
  modelOf,
  plainScene,
  solvedWith,
  unevenCloth,
} from "../lib/scenes.mjs";

const ENGINES = [tautline, withoutKernel, plainLoop, jolt, rapier, matter, matterBare];
const LEADS = new Map([
  [jolt, 2],
  [matter, 15],
  [plainLoop, 1.8],
]);
const PROJECTIONS_PER_TURN = 500_000;

/** An engine that slept, blew up or let go of its rods would be quick for nothing. */
function checkMotion(name, world, { particles, rods }) {
  const drops = particles.map(({ y }, node) => Math.abs(y - world.position(node)[1]));
  const stretches = rods.map(({ a, b, length }) => {
    const [A, B] = [world.position(a), world.position(b)];
    return Math.hypot(...Array.from(A, (part, axis) => B[axis] - part)) - length;
  });
  const pinsHold = particles.every(({ w }, node) => w > 0 || drops[node] < 1e-6);
  assert(pinsHold, `${name} has moved a pin.`);
  const drop = median(drops);
  assert(drop > 1e-3, `${name} has hardly moved.`);
  // In free fall, a rod on a pin would be stretched by the whole drop.
  assert(
    stretches.every((stretch) => stretch < drop / 2),
    `${name} has not held its rods.`,
  );
}

/** Each engine's nanoseconds per projection, with all the rest of a frame's work included. */
function race(source) {
  const model = modelOf(source);
  const scene = plainScene(model);
  const projections = PASSES * scene.rods.length;
  const frames = Math.ceil(PROJECTIONS_PER_TURN / projections);
  const worlds = ENGINES.map((engine) => engine.build(scene, model));
  worlds.forEach((world, i) =>
    assert.equal(world.countProjections(), projections, `${ENGINES[i].name} does other work than the rest.`),
  );
  const times = inTurn(
    worlds.map((world) => () => repeat(frames, world.frame)),
    { rounds: frames > 1 ? 31 : 9 },
  );
  worlds.forEach((world, i) => {
    checkMotion(ENGINES[i].name, world, scene);
    world.verify?.();
    world.free?.();
  });
  return times.map((time) => (1e6 * time) / (frames * projections));
}

const BOXES = boxChain(1000);

/** Scenes off the plainest path, each against one engine. */
const DUELS = [
  {
    name: "A cloth with depth and uneven masses, over jolt-physics",
    source: unevenCloth(100),
    build: jolt.build,
    lead: 1.5,
  },
  {
    name: "1,000 boxes on ball joints, over jolt-physics",
    source: BOXES,
    build: () => joltBoxes(BOXES),
    lead: 2,
  },
  {
    name: "impulses on a 1,000-link chain, over planck",
    source: solvedWith(chain(1000), { method: "impulses", passes: 8, positionPasses: 3 }),
    build: planckChain,
    lead: 3,
  },
];

/** Milliseconds a frame, for Tautline and for the other. */
function duel({ name, source, build }) {
  const model = modelOf(source);
  const scene = plainScene(model);
  // A joint keeps two centres at most this far apart.
  if (source.bodies) for (const rod of scene.rods) rod.length = BOX[0];
  const worlds = [tautline.build(scene, model), build(scene)];
  const times = inTurn(
    worlds.map((world) => world.frame),
    { rounds: 101, warmUp: 30 },
  );
  for (const world of worlds) {
    checkMotion(name, world, scene);
    world.verify?.();
    world.free?.();
  }
  return times;
}

/** What 100 more passes add to a frame's garbage, for each projection. */
function bytesPerProjection(engine) {
  const [few, many] = [PASSES, PASSES + 100].map((passes) => {
    const { frame } = engine.build(null, modelOf(solvedWith(BOXES, { passes })));
    repeat(10, frame);
    return median(Array.from({ length: 5 }, () => bytesAllocated(frame)));
  });
  return Math.max(0, many - few) / (100 * BOXES.constraints.length);
}

export default function peers() {
  const names = Object.keys(FREE_RUNS);
  const results = Object.values(FREE_RUNS).map(race);
  const cell = (times, i) => figure(times[i]) + (i === 0 ? "" : ` (${figure(times[i] / times[0])}×)`);
  table([
    ["ns per projection", ...names],
    ...ENGINES.map(({ name }, i) => [name, ...results.map((times) => cell(times, i))]),
  ]);
  const duels = DUELS.map(duel);
  table([["ms per frame", "Tautline", "the other"], ...DUELS.map(({ name }, i) => [name, ...duels[i]])]);
  return [
    ...[...LEADS].map(([engine, lead]) => {
      const least = Math.min(...results.map((times) => times[ENGINES.indexOf(engine)] / times[0]));
      return atLeast(`Least lead over ${engine.name}`, least, lead, "times");
    }),
    ...DUELS.map(({ name, lead }, i) => atLeast(name, duels[i][1] / duels[i][0], lead, "times")),
    // The smallest object is 16 bytes.
    ...[tautline, withoutKernel].map((engine) =>
      atMost(
        `Allocated in a ball joint's projection, ${engine.name}`,
        bytesPerProjection(engine),
        1,
        "bytes",
      ),
    ),
  ];
}
