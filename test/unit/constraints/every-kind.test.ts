import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { KINDS } from "../../../src/constraints/registry";
import { orientationAt } from "../../../src/constraints/system";
import { displace } from "../../../src/solver/displace";
import {
  METHODS,
  expectNear,
  momentumOf,
  positionOf,
  measurementOf,
  run,
  runTo,
  solverOf,
  stepOnce,
  workingOf,
} from "../solver/support";
import { SAMPLES, sceneOf } from "./samples";

const forSeeds = (numRuns, check) =>
  fc.assert(
    fc.property(fc.noBias(fc.nat()), (seed) => void check(seed)),
    { seed: 7, numRuns, endOnFailure: true },
  );
const kindOf = ({ system }) => KINDS[system.kind[0]];

function rowsOf(solver) {
  const rows = [];
  kindOf(solver).jacobian(solver.system, 0, {
    row: (value, _, oneSided) =>
      rows.push({ value, oneSided, gradient: solver.system.velocity.map(() => 0) }),
    derivative: (freedom, value) => (rows.at(-1).gradient[freedom] += value),
  });
  return rows;
}

it("has a sample of every kind", () => {
  const sampled = new Set(SAMPLES.map((sample) => kindOf(solverOf(sceneOf(sample, 1)))));
  expect(KINDS.filter((kind) => !sampled.has(kind)).map(({ name }) => name)).toEqual([]);
});

describe.each(SAMPLES)("$title", (sample) => {
  it("never moves a pin, and keeps the momentum of free nodes, under every method", () =>
    forSeeds(2, (seed) => {
      for (const method of METHODS) {
        const settings = { solver: { method, passes: 3 }, world: { gravity: [0, 0] } };
        const held = run(sceneOf(sample, seed, { ...settings, pinned: true }), 3);
        const { pose } = held.model.nodes;
        expect(positionOf(held, 0)).toEqual([...pose.subarray(0, 3)]);
        const at = orientationAt(held.system, 0);
        if (sample.ends === "bodies")
          expect(held.system.pose.slice(at, at + 4)).toEqual(pose.slice(at, at + 4));

        const free = solverOf(sceneOf(sample, seed, settings));
        const before = momentumOf(free).linear;
        expectNear(momentumOf(runTo(free, 3)).linear, before);
      }
    }));

  it("has the derivatives that finite differences give", () =>
    forSeeds(4, (seed) => {
      const solver = solverOf(sceneOf(sample, seed));
      const { system } = solver;
      const rows = rowsOf(solver);
      const valuesAt = (freedom, distance) => {
        displace(
          system,
          system.velocity.map((_, place) => (place === freedom ? distance : 0)),
        );
        const values = rowsOf(solver).map(({ value }) => value);
        system.pose.set(solver.model.nodes.pose);
        return values;
      };
      system.velocity.forEach((_, freedom) => {
        if (system.dimension === 2 && freedom % 3 === 2) return;
        const [ahead, behind] = [valuesAt(freedom, 1e-6), valuesAt(freedom, -1e-6)];
        const differences = rows.map((_, row) => (ahead[row] - behind[row]) / 2e-6);
        // A straight line's two rows are along directions that turn with it, so only the sum of their squares is smooth.
        const checked = (slopes) =>
          rows.length > 1 && solver.system.params[2] === Math.PI && sample.type === "angle"
            ? [slopes[0] * rows[0].value + slopes[1] * rows[1].value]
            : slopes;
        expectNear(checked(rows.map(({ gradient }) => gradient[freedom])), checked(differences), 1e-6);
      });
    }));

  it("shows arithmetic that names only earlier terms, and tries just what it then does", () =>
    forSeeds(2, (seed) => {
      const solver = solverOf(sceneOf(sample, seed));
      const before = solver.arena.slice();
      const { trial, lines, terms } = workingOf(solver);
      expect(solver.arena).toEqual(before);
      expectNear(terms.error, measurementOf(solver).error, 1e-12);
      expect(Object.keys(terms)).toHaveLength(lines.length);
      lines.forEach(({ formula }, place) => {
        const earlier = lines.slice(0, place).map(({ name }) => name);
        for (const [, name] of formula?.matchAll(/\{(.*?)\}/g) ?? []) expect(earlier).toContain(name);
      });

      const predicted = solverOf(sceneOf(sample, seed)).system;
      const freedoms = predicted.velocity.map(() => 0);
      for (const { node, delta, turn } of trial.moves) {
        freedoms.set(delta, 3 * node);
        if (turn) freedoms.set(turn, 3 * (predicted.nodeCount + node - predicted.particleCount));
      }
      displace(predicted, freedoms);
      expect(solver.tryConstraint(0)).toEqual(trial);
      stepOnce(solver);
      expectNear(solver.system.pose, predicted.pose, 1e-12);
    }));

  it("keeps its parameters when its starting keys are written out and the nodes are moved", () => {
    const scene = sceneOf(sample, 3);
    const [written] = scene.constraints;
    for (const name of ["length", "rest", "anchorB", "restOrientation"]) delete written[name];
    const solver = solverOf(scene);
    Object.assign(written, kindOf(solver).startingKeys(solver.system, 0));
    [...scene.particles, ...(scene.bodies ?? [])].forEach(
      (node) => (node.position = node.position.map((part) => 1.5 * part)),
    );
    if (scene.bodies) scene.bodies[0].orientation = [0, 1, 0, 0];
    expectNear(solverOf(scene).system.params.map(Math.atan), solver.system.params.map(Math.atan), 1e-12);
  });

  if (sample.type === "spring") return;
  it("converges, to where its equations hold if it is rigid", () =>
    forSeeds(2, (seed) => {
      const solver = run(sceneOf(sample, seed), 400);
      expectNear(measurementOf(solver).residual, 0, 1e-7);
      if (kindOf(solver).traits(solver.system, 0).compliance > 0) return;
      for (const { value, oneSided } of rowsOf(solver))
        expect(oneSided ? value : Math.abs(value)).toBeLessThan(1e-6);
    }));
});
