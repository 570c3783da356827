import { expect } from "vitest";
import { readScene } from "../../../src/compile/read-scene";
import { angularAt, orientationAt, STATE_NAMES } from "../../../src/constraints/system";
import { scaled, vectorAt, ZERO, add, cross, rotated } from "../../../src/math/vec3";
import { ORIGIN, startOfFrame, startOfPass } from "../../../src/solver/cursor";
import { measure } from "../../../src/solver/measure";
import { METHODS as ALL_METHODS } from "../../../src/solver/methods/registry";
import { Solver } from "../../../src/solver/solver";

export const textOf = (scene) => (typeof scene === "string" ? scene : JSON.stringify(scene));

export function solverOf(scene) {
  const { scene: read, diagnostics } = readScene(textOf(scene));
  if (!read) throw new Error(diagnostics.map(({ message }) => message).join("\n"));
  return new Solver(read.model);
}

/** Goes on to the end of a frame, or in a still solve of a pass. */
export function runTo(solver, count) {
  solver.advance(solver.system.moving ? startOfFrame(count) : startOfPass(ORIGIN, count));
  return solver;
}

/** A still solve runs its budget by default. */
export const run = (scene, count = scene.solver?.passes ?? 8) => runTo(solverOf(scene), count);

export const stepOnce = (solver) => solver.advance(startOfFrame(Infinity), Infinity, () => true);

function nodeOf(solver, id) {
  const node = typeof id === "number" ? id : solver.model.nodes.names.indexOf(id);
  if (node < 0) throw new Error(`no node ${id}`);
  return node;
}

export const positionOf = (solver, id) => vectorAt(solver.system.pose, nodeOf(solver, id));
export const velocityOf = (solver, id) => vectorAt(solver.system.velocity, nodeOf(solver, id));
export const spinOf = ({ system }, node) => vectorAt(system.velocity, angularAt(system, node) / 3);

/** A direction of a body's own frame, in the world. */
export const directionOf = ({ system }, node, local) =>
  rotated(local, system.pose, orientationAt(system, node));

export function measurementOf(solver, c = 0) {
  const reading = measure(solver, c);
  return { ...reading, state: STATE_NAMES[reading.state] };
}

export function expectNear(actual, expected, tolerance = 1e-9) {
  const [got, wanted] = [actual, expected].map((value) => (typeof value === "number" ? [value] : [...value]));
  const worst = Math.max(...wanted.map((part, place) => Math.abs(part - got[place])));
  expect(worst, `${got} against ${wanted}`).toBeLessThanOrEqual(tolerance);
}

/** Linear, and angular about the origin, of all that the solver moves. */
export function momentumOf(solver) {
  const { system, model } = solver;
  let [linear, angular] = [ZERO, ZERO];
  for (let node = 0; node < system.nodeCount; node++) {
    if (system.inverseMass[node] === 0) continue;
    const own = scaled(velocityOf(solver, node), model.nodes.mass[node]);
    linear = add(linear, own);
    angular = add(angular, cross(positionOf(solver, node), own));
    if (node < system.particleCount) continue;
    const at = orientationAt(system, node);
    const [x, y, z, w] = system.pose.subarray(at, at + 4);
    const inverse = vectorAt(system.inverseInertia, node - system.particleCount);
    const local = rotated(spinOf(solver, node), [x, y, z, -w], 0).map((part, axis) => part / inverse[axis]);
    angular = add(angular, directionOf(solver, node, local));
  }
  return { linear, angular };
}

/** The next projection's trial, with its terms in order and by name. */
export function workingOf(solver) {
  const lines = [];
  const trial = solver.tryNext({ term: (name, value, formula) => lines.push({ name, value, formula }) });
  return { trial, lines, terms: Object.fromEntries(lines.map(({ name, value }) => [name, value])) };
}

/** Each diagnostic, with the text that it marks. */
export function diagnosticsOf(scene) {
  const text = textOf(scene);
  return readScene(text).diagnostics.map((found) => ({
    ...found,
    marked: text.slice(found.start, found.end),
  }));
}

export const pin = (position, more = {}) => ({ position, pinned: true, ...more });

/** The methods that take every scene. */
export const METHODS = ALL_METHODS.filter(({ projection }) => projection).map(({ name }) => name);
