import assert from "node:assert/strict";
import { jolt } from "../engines/jolt.mjs";
import { matter, matterBare } from "../engines/matter.mjs";
import { plainLoop } from "../engines/plain-loop.mjs";
import { rapier } from "../engines/rapier.mjs";
import { tautline, withoutKernel } from "../engines/tautline.mjs";
import { inTurn, median, repeat } from "../lib/measure.mjs";
import { atLeast, figure, table } from "../lib/report.mjs";
import { FREE_RUNS, PASSES, modelOf, plainScene } from "../lib/scenes.mjs";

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
    const [[xA, yA], [xB, yB]] = [world.position(a), world.position(b)];
    return Math.hypot(xB - xA, yB - yA) - length;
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

export default function peers() {
  const names = Object.keys(FREE_RUNS);
  const results = Object.values(FREE_RUNS).map(race);
  const cell = (times, i) => figure(times[i]) + (i === 0 ? "" : ` (${figure(times[i] / times[0])}×)`);
  table([
    ["ns per projection", ...names],
    ...ENGINES.map(({ name }, i) => [name, ...results.map((times) => cell(times, i))]),
  ]);
  return [...LEADS].map(([engine, lead]) => {
    const least = Math.min(...results.map((times) => times[ENGINES.indexOf(engine)] / times[0]));
    return atLeast(`Least lead over ${engine.name}`, least, lead, "times");
  });
}
