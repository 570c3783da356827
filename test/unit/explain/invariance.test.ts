import { expect, it } from "vitest";
import { drain } from "../../../src/base/slices";
import { sceneAtMomentSliced } from "../../../src/edits/scene-at-moment";
import { SeededRandom } from "../../../src/math/random";
import { Solver } from "../../../src/solver/solver";
import { bridge, chain, explanationOf, sceneOf } from "./scenes";
import { TROUBLES } from "./troubles";

/** With its builders written out, and everything named by its id. */
function writtenOut(source) {
  const scene = sceneOf(source);
  const { system, life } = new Solver(scene.model);
  const written = JSON.parse(drain(sceneAtMomentSliced(scene, { ...system, life, frame: 0 })));
  return {
    ...written,
    world: { ...written.world, gravity: scene.model.world.gravity.slice(0, scene.model.dimension) },
  };
}

/** The same scene in other units, somewhere else, in a mirror, under other names and in another order of particles. */
function disguised(scene, random) {
  const scale = 10 ** (6 * random.next() - 3);
  const shift = [0, 1, 2].map(() => scale * 1e4 * (random.next() - 0.5));
  const direction = (vector) => vector.map((part, axis) => (axis === 0 ? -part : part));
  const vector = (parts) => direction(parts).map((part) => scale * part);
  const place = (parts) => vector(parts).map((part, axis) => part + shift[axis]);
  const length = (value) => scale * value;
  const name = (id) => `x${[...id].reverse().join("").replace(/\W/g, "_")}`;
  const converters = {
    ...{ position: place, to: place, y: (y) => scale * y + shift[1] },
    ...{ gravity: vector, velocity: vector, impulse: vector, anchorA: vector, anchorB: vector },
    ...{ length, radius: length, breakForce: length, box: (edges) => edges.map(length), axis: direction },
    ...{ id: name, a: name, b: name, on: name, move: name },
  };
  const { ground } = scene.world;
  const whole = { ...scene, world: { ...scene.world, ground: ground && { y: 0, ...ground } } };
  const copy = JSON.parse(JSON.stringify(whole), (key, value) => converters[key]?.(value) ?? value);
  for (const slider of (copy.constraints ?? []).filter(({ type }) => type === "slider"))
    slider.limit = slider.limit.map(length);
  const order = Int32Array.from((copy.particles ?? []).keys());
  random.shuffle(order);
  return { ...copy, particles: Array.from(order, (particle) => copy.particles[particle]) };
}

const SCENES = [
  ...TROUBLES.filter(([code]) => code !== "energy-gain").flatMap(([code, name, , scene, twin]) => [
    [`${code} in ${name}`, scene],
    [`the twin of ${name}`, twin],
  ]),
  ["a taut line", bridge({ links: 4 }, { passes: 2 }, { drag: 1 })],
  ["a slack line", bridge({ links: 4, length: 12 }, {}, { drag: 1 })],
  ["a heavy end", chain({ links: 4, endMass: 50 }, {}, { drag: 1 })],
];

it.each(SCENES.map((row, seed) => [...row, seed]))("%s is judged alike in disguise", (_, source, seed) => {
  const judged = (scene) => {
    const { verdict, why, causes } = explanationOf(scene);
    return [verdict, causes[why]?.code];
  };
  expect(judged(disguised(writtenOut(source), new SeededRandom(seed + 1)))).toEqual(judged(source));
});
