import { readScene } from "../../../src/compile/read-scene";
import { KINDS } from "../../../src/constraints/registry";
import { endsOf } from "../../../src/constraints/system";
import { explain } from "../../../src/explain/explain";
import { gatherFacts } from "../../../src/explain/facts";
import { assess } from "../../../src/explain/trials/assess";
import { Meter, WORK_LIMITS } from "../../../src/explain/work";
import { distanceBetween } from "../../../src/math/vec3";
import { startOfFrame } from "../../../src/solver/cursor";
import { Solver } from "../../../src/solver/solver";

export const G = 9.81;
export const H = 1 / 60;

export function sceneOf(source, format = "json") {
  const text = typeof source === "string" ? source : JSON.stringify(source, null, 1);
  const { scene, diagnostics } = readScene(text, { format });
  if (!scene) throw new Error(diagnostics.map(({ message }) => message).join("\n"));
  return scene;
}

const explained = new Map();

/** Several tests ask about the same scenes. */
export function explanationOf(source) {
  const key = JSON.stringify(source);
  if (!explained.has(key)) explained.set(key, explain(sceneOf(source)));
  return explained.get(key);
}

/** All but the remedies, which are most of the work. */
export function factsOf(source, limits = WORK_LIMITS) {
  const meter = new Meter();
  return gatherFacts(assess(sceneOf(source), { limits, meter }), limits, meter);
}

export const codesOf = (source) => explanationOf(source).causes.map(({ code }) => code);

/** Ten links of 0.1 hanging straight down, unless `keys` say otherwise. A `world` of null makes it still. */
export function chain(keys = {}, solver = {}, world = {}) {
  const builder = { type: "chain", id: "chain", from: [0, 0], to: [0, -1], links: 10, ...keys };
  return { solver, ...(world && { world }), builders: [builder] };
}

export const bridge = (keys = {}, solver = {}, world = {}) =>
  chain({ to: [10, 0], pin: "both", ...keys }, solver, world);

export const pin = (x, y) => ({ position: [x, y], pinned: true });
export const free = (x, y, keys = {}) => ({ position: [x, y], ...keys });

/** The oracle for a sag: the plain solver under a fixed drag, for a long time. The pins are at y = 0. */
export function depthAfterLongRun(source) {
  const { model } = sceneOf(source);
  const solver = new Solver({ ...model, world: { ...model.world, drag: 3 } });
  solver.advance(startOfFrame(1200));
  return -Math.min(...solver.system.pose.filter((_, i) => i % 3 === 1));
}

/**
 * The depth of an even number of equal links between level pins. Link i from the middle carries i + 1/2
 * weights and the horizontal pull, which is found by bisection.
 */
export function catenaryDepth(links, length, span) {
  const slopes = (pull) => Array.from({ length: links / 2 }, (_, i) => Math.atan((i + 0.5) / pull));
  const sum = (angles, part) => angles.reduce((total, angle) => total + (part(angle) * length) / links, 0);
  let [low, high] = [1e-9, 1e9];
  for (let round = 0; round < 200; round++) {
    const pull = Math.sqrt(low * high);
    if (2 * sum(slopes(pull), Math.cos) < span) low = pull;
    else high = pull;
  }
  return sum(slopes(low), Math.sin);
}

/** The oracle for a peak: the plain solver for 1200 frames, and each link or joint measured here. */
export function strainsByRunning(source) {
  const { model } = sceneOf(source);
  const solver = new Solver(model);
  const { system } = solver;
  const apart = (pose, c) => distanceBetween(pose, ...endsOf(system, c));
  let worst = { peak: 0, frame: 0, link: -1 };
  for (let frame = 1; frame <= 1200; frame++) {
    solver.advance(startOfFrame(frame));
    system.kind.forEach((kind, link) => {
      const { length, compliance, oneSided } = KINDS[kind].traits(system, link);
      const error = length ? apart(system.pose, link) - length : KINDS[kind].measureJoint(system, link).gap;
      const peak = compliance
        ? 0
        : (oneSided ? error : Math.abs(error)) / (length ?? apart(model.nodes.pose, link));
      if (peak > worst.peak) worst = { peak, frame, link };
    });
  }
  return worst;
}
